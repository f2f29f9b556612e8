/** An extending model has n-grams of its own corpus. They count for as much as a passage resembles that corpus. */
import { type LanguageModel, MixedModel } from '../../ngrams/language-model.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import type { Word } from './words.ts'

/** The domain's share for general text, and for a word that comes with no text. */
const SHARES = { least: 0.02, alone: 0.3 }
/** A passage must show that it is of the domain, since a wrong guess would pull general words toward the domain's. */
const PRIOR_LOG_ODDS = -3
/** Neighbouring bigrams overlap, so each counts for less than a whole observation. */
const BIGRAM_WEIGHT = 0.8
/** A domain's passage may have a word that the domain's corpus lacked. */
const STRAY_WORD_SHARE = 0.1
/** Below the probability of any word that a corpus has. */
const ABSENT_LOG_PROB = -20

/** The n-grams by which one passage is judged. */
export interface Register {
  readonly ngrams: LanguageModel
  /** The probability that the passage is of the model's domain; 0 if the model has none. */
  readonly inDomain: number
}

export const isOfDomain = ({ inDomain }: Register) => inDomain > 0.5

export class Domain {
  readonly #general: LanguageModel
  readonly #own: LanguageModel
  readonly #fullShare: number

  constructor(general: LanguageModel, own: LanguageModel, fullShare: number) {
    this.#general = general
    this.#own = own
    this.#fullShare = fullShare
  }

  /** What one bigram adds to the log odds that its passage is of the domain. */
  evidenceOf(previous: number, id: number): number {
    const ratio = Math.exp(this.#own.bigram(previous, id) - this.#general.bigram(previous, id))
    return BIGRAM_WEIGHT * Math.log(STRAY_WORD_SHARE + (1 - STRAY_WORD_SHARE) * ratio)
  }

  registerOf(words: readonly Word[]): Register {
    let logOdds = PRIOR_LOG_ODDS
    for (let at = 1; at < words.length; at++) {
      const [previous, id] = [words[at - 1].id, words[at].id]
      if (id === NOT_FOUND || (words[at].kind === 'stop' && words[at - 1].kind === 'stop')) continue
      logOdds += this.evidenceOf(previous, id)
    }
    const inDomain = 1 / (1 + Math.exp(-logOdds))
    const share = SHARES.least + (this.#fullShare - SHARES.least) * inDomain
    return { ngrams: new MixedModel(this.#general, this.#own, share), inDomain }
  }

  registerOfLoneWord(): Register {
    return { ngrams: new MixedModel(this.#general, this.#own, SHARES.alone), inDomain: 0 }
  }

  /** Whether the domain's corpus has the word. */
  has(id: number): boolean {
    return id !== NOT_FOUND && this.#own.unigram(id) > ABSENT_LOG_PROB
  }
}
