/**
 * Learns which words are variants of which, with no labels. Obvious variants start it off. They teach which edits are
 * regular, which letter sequences are usual and which messages are informal, and that settles more words each time.
 */
import type { Affixes } from '../../../../functions/engine/spelling/variants/affixes.ts'
import {
  derivationOdds,
  fertilityOf,
  letterObservations,
  lettersOf,
} from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { isStretched, squeeze } from '../../../../functions/engine/text/letters.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import { sum } from '../../../support/arithmetic.ts'
import { BackoffTrainer, type TrainedModel } from './backoff-trainer.ts'
import type { Contexts } from './contexts.ts'
import { type Derivation, proposeDerivations } from './derivations.ts'
import { type Evidence, evidenceOfRegister, isObviousVariant } from './evidence.ts'
import { registerGaps } from './register.ts'

/** The first guess at the share of the words that are variants, and that are relatives. Each M-step replaces it. */
const INITIAL_SHARE = 0.15
/** The weight of the untrained edit model beside the trained one, since a derivation may follow no pattern. */
const IRREGULAR_SHARE = 0.05
/** Text counts as wholly casual when obvious variants make this share of its tokens, as they do in social media. */
const CASUAL_TEXT_SHARE = 0.04
/**
 * In wholly casual text, this multiplies the odds of a variant that is spelt like an ordinary word. In careful text
 * the factor falls towards 0, so that words that are merely alike stay words.
 */
const CASUAL_BOOST = 2
/** Writers elongate if this share of the distinct words is stretched. Careful text has only a few, such as `iii`. */
const STRETCHED_WORD_SHARE = 0.005
/** Most derivations have a lower posterior after one iteration, and dropping them makes the later ones quick. */
const PRUNING_THRESHOLD = 1e-4

export interface Parameters {
  variantRate: number
  relativeRate: number
  letters: TrainedModel
  variantEdits: TrainedModel
  relativeEdits: TrainedModel
}

export class VariantLearner {
  /** By word. */
  readonly derivations: Derivation[][]
  /** Each word's probability of being a variant. */
  posteriors: number[]
  parameters: Parameters
  /** A moving average of `posteriors`. Without it, common words that occur together flip each other back and forth. */
  #dampedPosteriors: number[]
  readonly #corpus: Corpus
  readonly #letterTrainer = new BackoffTrainer()
  readonly #editTrainer = new BackoffTrainer()
  readonly #letters: number[][]
  readonly #isObvious: boolean[]
  /** From 0 to 1: how sure it is that the writers elongate words. */
  readonly #elongation: number

  constructor(corpus: Corpus, vowels: string, affixes: Affixes, contexts: Contexts) {
    const { words } = corpus
    this.#corpus = corpus
    this.#letters = words.map((word) => this.#letterTrainer.idsOf(letterObservations(lettersOf(word))))
    this.#isObvious = words.map((word) => isObviousVariant(word, vowels))
    const distinct = [...words, ...corpus.rare.keys()]
    this.#elongation = Math.min(distinct.filter(isStretched).length / distinct.length / STRETCHED_WORD_SHARE, 1)
    this.derivations = proposeDerivations(corpus, vowels, affixes, contexts, this.#editTrainer)
    this.posteriors = this.#isObvious.map(Number)
    this.#dampedPosteriors = this.posteriors
    this.parameters = this.#maximise(INITIAL_SHARE * words.length, INITIAL_SHARE * words.length)
  }

  iterate() {
    const evidenceOfStyle = this.#styleEvidence()
    this.posteriors = this.posteriors.map((_, word) => this.#expect(word, evidenceOfStyle))
    this.#dampedPosteriors = this.#dampedPosteriors.map((earlier, word) => (earlier + this.posteriors[word]) / 2)
    const relatives = sum(this.derivations.flat().map(({ relative }) => relative))
    this.parameters = this.#maximise(sum(this.posteriors), relatives)
  }

  /** The evidence that changes with the posteriors: the register of each word, and how casual the whole text is. */
  #styleEvidence(): (derivation: Derivation) => Evidence {
    const { words, counts } = this.#corpus
    const gapOf = registerGaps(this.#corpus, this.#dampedPosteriors, this.derivations.flat())
    const obviousTokens = sum(counts.map((count, word) => (this.#isObvious[word] ? count * this.posteriors[word] : 0)))
    const casualness = Math.min(obviousTokens / sum(counts) / CASUAL_TEXT_SHARE, 1)

    return (derivation) => {
      const [word, source] = [words[derivation.word], words[derivation.source]]
      const boost = this.#isObvious[derivation.word] ? 1 : CASUAL_BOOST * casualness
      const byRegister = evidenceOfRegister(gapOf(derivation)) * boost
      // Writers who abbreviate nothing also elongate, so an elongation needs no informal messages.
      const elongation = isStretched(word) ? this.#elongation : casualness
      return {
        variant: squeeze(word) === source ? Math.max(byRegister, elongation) : byRegister,
        relative: isStretched(word) ? 1 - elongation : 1,
      }
    }
  }

  /** The E-step for one word. It sets its derivations' posteriors, and returns its probability of being a variant. */
  #expect(word: number, evidenceOfStyle: (derivation: Derivation) => Evidence): number {
    const { variantRate, relativeRate, letters, variantEdits, relativeEdits } = this.parameters
    const derivations = this.derivations[word]
    const lettersProbability = letters.probabilityOf(this.#letters[word])
    let total = 1
    for (const derivation of derivations) {
      const { source, edits, prior, evidence } = derivation
      const oddsBy = (rate: number, model: TrainedModel) => {
        const editsProbability = model.probabilityOf(edits) + IRREGULAR_SHARE * prior
        return derivationOdds(rate, fertilityOf(this.#corpus.counts[source]), editsProbability, lettersProbability)
      }
      const byStyle = evidenceOfStyle(derivation)
      derivation.variant = oddsBy(variantRate, variantEdits) * evidence.variant * byStyle.variant
      derivation.relative = oddsBy(relativeRate, relativeEdits) * evidence.relative * byStyle.relative
      total += derivation.variant + derivation.relative
    }
    for (const derivation of derivations) {
      derivation.variant /= total
      derivation.relative /= total
    }
    this.derivations[word] = derivations.filter(({ variant, relative }) => variant + relative > PRUNING_THRESHOLD)
    return sum(this.derivations[word].map(({ variant }) => variant))
  }

  /** The M-step, given the expected numbers of variants and relatives. */
  #maximise(variants: number, relatives: number): Parameters {
    const { words, counts } = this.#corpus
    const ownWords = Math.max(words.length - variants - relatives, 1)
    const fertility = sum(counts.map(fertilityOf))
    const derivations = this.derivations.flat()
    return {
      variantRate: variants / ownWords / fertility,
      relativeRate: relatives / ownWords / fertility,
      letters: this.#letterTrainer.train(this.#letters.map((ids, word) => [ids, 1 - this.posteriors[word]])),
      variantEdits: this.#editTrainer.train(derivations.map(({ edits, variant }) => [edits, variant])),
      relativeEdits: this.#editTrainer.train(derivations.map(({ edits, relative }) => [edits, relative])),
    }
  }
}
