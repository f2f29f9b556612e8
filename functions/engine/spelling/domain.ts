import type { MixedModel } from '../ngrams/language-model.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import type { Candidate } from './candidate.ts'
import type { Word } from './message.ts'
import { FIXED } from './traits.ts'

/** The domain's share for general text, and for a word that comes with no text. */
const SHARES = { least: 0.02, alone: 0.3 }
const PRIOR_LOG_ODDS = -3
/** Neighbouring bigrams overlap, so each counts for less than a whole observation. */
const EVIDENCE_WEIGHT = 0.8
/** A domain's passage may have a word that the domain's corpus lacked. */
const STRAY_WORD_SHARE = 0.1
const ABSENT_LOG_PROB = -20
const TRUST = { weight: 0.6, limit: 10 }

/** Weighs an extending model's own n-grams by how much the passage in hand resembles its corpus. */
export class Domain {
  readonly #model: MixedModel
  readonly #fullShare: number
  /** The probability that the passage in hand is of the domain. */
  #sureness = 0

  constructor(model: MixedModel) {
    this.#model = model
    this.#fullShare = model.domainShare
  }

  /** Whether the passage in hand is probably of the domain. */
  get isAtHome(): boolean {
    return this.#sureness > 0.5
  }

  /** In a passage of the domain, a known word that does not belong there is searched as if it were unknown. */
  adaptTo(words: Word[], start: number, end: number) {
    const { general, domain } = this.#model
    let logOdds = PRIOR_LOG_ODDS
    for (let at = start; at < end; at++) {
      const [previous, id] = [words[at - 1].id, words[at].id]
      if (id === NOT_FOUND) continue
      const ratio = Math.exp(domain.bigram(previous, id) - general.bigram(previous, id))
      logOdds += EVIDENCE_WEIGHT * Math.log(STRAY_WORD_SHARE + (1 - STRAY_WORD_SHARE) * ratio)
    }
    this.#sureness = 1 / (1 + Math.exp(-logOdds))
    this.#model.domainShare = SHARES.least + (this.#fullShare - SHARES.least) * this.#sureness
    for (let at = start; this.isAtHome && at < end; at++) {
      const word = words[at]
      if (word.mayChange && !(word.traits & FIXED))
        word.needsSearch ||= this.#isOutOfPlace(words[at - 1].id, word.id, words[at + 1].id)
    }
  }

  adaptToLoneWord() {
    this.#sureness = 0
    this.#model.domainShare = SHARES.alone
  }

  /** The ranker has learned to doubt a general model's evidence. A domain's own is surer, for and against. */
  extraLogOdds({ ids, evidence }: Candidate): number {
    const trusted = Math.max(-TRUST.limit, Math.min(TRUST.limit, evidence))
    return ids.every((id) => this.#has(id)) ? this.#sureness * TRUST.weight * trusted : 0
  }

  #has(id: number): boolean {
    return id !== NOT_FOUND && this.#model.domain.unigram(id) > ABSENT_LOG_PROB
  }

  /** Whether the domain's corpus lacks the word, or it suits its neighbours worse than chance. */
  #isOutOfPlace(previous: number, id: number, next: number): boolean {
    const model = this.#model
    const nextFit = next === NOT_FOUND ? 0 : model.bigram(id, next) - model.unigram(next)
    return !this.#has(id) || model.bigram(previous, id) - model.unigram(id) + nextFit < 0
  }
}
