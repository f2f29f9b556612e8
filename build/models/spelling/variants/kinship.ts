/**
 * Which words are variants of which, by expectation-maximisation. The plain cases teach which edits are regular, which
 * letter sequences are usual and which messages are informal, and those settle more doubtful cases in each round.
 */

import { isStretched, squeeze } from '../../../../functions/engine/spelling/elongation.ts'
import { letterChoices } from '../../../../functions/engine/spelling/variants/choices.ts'
import { skeletonOf, spell } from '../../../../functions/engine/spelling/variants/letters.ts'
import { derivationOdds, fertilityOf } from '../../../../functions/engine/spelling/variants/odds.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import { sum } from '../../../support/arithmetic.ts'
import { ChoiceList, type LearnedChances } from './choice-list.ts'
import type { Contexts } from './contexts.ts'
import { type Evidence, evidenceOfRegister } from './evidence.ts'
import { type Link, linkWords } from './links.ts'
import { registerGaps } from './register.ts'

/** Before the first round, this share of the words is taken for variants, and as many for relatives. */
const FIRST_SHARE = 0.15
/** A derivation may follow no pattern. */
const IRREGULAR_SHARE = 0.05
/**
 * Text is wholly casual when plain variants make this share of it. There, a spelling that looks like any other word
 * gains ground as a variant in each round. In careful text it loses ground, so inflections stay words.
 */
const CASUAL_TEXT_SHARE = 0.04
const CASUAL_BOOST = 2
/** Elongation is a habit where this share of the distinct words is stretched, and not just some Roman numerals. */
const STRETCHED_WORD_SHARE = 0.005
/** Most links are this unlikely after one round, and are dropped. */
const HOPELESS = 1e-4

/** How a corpus's writers make words and derive one from another. */
export interface Customs {
  variantRate: number
  relativeRate: number
  letters: LearnedChances
  variantEdits: LearnedChances
  relativeEdits: LearnedChances
}

export class Kinship {
  /** By word. */
  readonly links: Link[][]
  /** Each word's probability of being a variant. */
  informality: number[]
  customs: Customs
  /** `informality`, averaged over the rounds. Common words that keep each other company would swing without it. */
  #settled: number[]
  readonly #corpus: Corpus
  readonly #letterList = new ChoiceList()
  readonly #editList = new ChoiceList()
  readonly #letters: number[][]
  /** Whether a word looks like a variant in any language: it has no vowel, or a letter three times over. */
  readonly #isPlain: boolean[]
  /** From 0 to 1: how sure it is that the writers elongate words. */
  readonly #stretching: number

  constructor(corpus: Corpus, vowels: string, contexts: Contexts) {
    const { words } = corpus
    this.#corpus = corpus
    this.#letters = words.map((word) => this.#letterList.idsOf(letterChoices(spell(word))))
    this.#isPlain = words.map((word) => isStretched(word) || skeletonOf(word, vowels) === squeeze(word))
    const distinct = [...words, ...corpus.rare.keys()]
    this.#stretching = Math.min(distinct.filter(isStretched).length / distinct.length / STRETCHED_WORD_SHARE, 1)
    this.links = linkWords(corpus, vowels, contexts, this.#editList)
    this.informality = this.#isPlain.map(Number)
    this.#settled = this.informality
    this.customs = this.#learnCustoms(FIRST_SHARE * words.length, FIRST_SHARE * words.length)
  }

  /** One round: judges every word by the customs, and learns the customs again from the verdicts. */
  refine() {
    const { words, counts } = this.#corpus
    const gapOf = registerGaps(this.#corpus, this.#settled, this.links.flat())
    const plainVariants = sum(counts.map((count, word) => (this.#isPlain[word] ? count * this.informality[word] : 0)))
    const casualness = Math.min(plainVariants / sum(counts) / CASUAL_TEXT_SHARE, 1)

    const weigh = (link: Link): Evidence => {
      const [word, source] = [words[link.word], words[link.source]]
      const byRegister = evidenceOfRegister(gapOf(link)) * (this.#isPlain[link.word] ? 1 : CASUAL_BOOST * casualness)
      // Writers who abbreviate nothing elongate too, so an elongation's company is not held against it.
      const habit = isStretched(word) ? this.#stretching : casualness
      return {
        variant: squeeze(word) === source ? Math.max(byRegister, habit) : byRegister,
        relative: isStretched(word) ? 1 - habit : 1,
      }
    }
    this.informality = words.map((_, word) => this.#judge(word, weigh))
    this.#settled = this.#settled.map((earlier, word) => (earlier + this.informality[word]) / 2)
    this.customs = this.#learnCustoms(sum(this.informality), sum(this.links.flat().map(({ relative }) => relative)))
  }

  /** Shares a word out among its links and its being a word of its own. */
  #judge(word: number, weigh: (link: Link) => Evidence): number {
    const { variantRate, relativeRate, letters, variantEdits, relativeEdits } = this.customs
    const links = this.links[word]
    const lettersChance = letters.chanceOf(this.#letters[word])
    let total = 1
    for (const link of links) {
      const oddsBy = (rate: number, edits: LearnedChances) => {
        const editsChance = edits.chanceOf(link.edits) + IRREGULAR_SHARE * link.prior
        return derivationOdds(rate, fertilityOf(this.#corpus.counts[link.source]), editsChance, lettersChance)
      }
      const byInformality = weigh(link)
      link.variant = oddsBy(variantRate, variantEdits) * link.evidence.variant * byInformality.variant
      link.relative = oddsBy(relativeRate, relativeEdits) * link.evidence.relative * byInformality.relative
      total += link.variant + link.relative
    }
    for (const link of links) {
      link.variant /= total
      link.relative /= total
    }
    this.links[word] = links.filter(({ variant, relative }) => variant + relative > HOPELESS)
    return sum(this.links[word].map(({ variant }) => variant))
  }

  #learnCustoms(variants: number, relatives: number): Customs {
    const { words, counts } = this.#corpus
    const ownWords = Math.max(words.length - variants - relatives, 1)
    const fertility = sum(counts.map(fertilityOf))
    const links = this.links.flat()
    return {
      variantRate: variants / ownWords / fertility,
      relativeRate: relatives / ownWords / fertility,
      letters: this.#letterList.learn(this.#letters.map((ids, word) => [ids, 1 - this.informality[word]])),
      variantEdits: this.#editList.learn(links.map(({ edits, variant }) => [edits, variant])),
      relativeEdits: this.#editList.learn(links.map(({ edits, relative }) => [edits, relative])),
    }
  }
}
