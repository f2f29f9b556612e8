import * as v from 'valibot'
import { type TrainingOptions, trainingSection } from '../../recipes/sections/training.ts'
import type { Embeddings } from '../../sources/vectors/embeddings.ts'
import { clamp } from '../../support/arithmetic.ts'
import { InputError } from '../../support/error.ts'

export type Settings = Required<Omit<TrainingOptions, 'start'>>

/** As in word2vec and fastText. */
const DEFAULT_DIMENSIONS = 100
/** A small corpus is read again until about this many words have been seen. */
const WORDS_TO_SEE = 40_000_000
const EPOCHS = { least: 5, most: 30 }
/** From fastText's threshold to word2vec's for a small corpus, which has fewer words to spare. */
const SUBSAMPLE = { least: 1e-4, most: 1e-3 }
/** A word with up to about this many uses keeps them all. */
const UNTHINNED_COUNT = 100
/** Vectors that are good already take smaller steps. */
const LEARNING_RATE = { fromNothing: 0.05, fromStart: 0.01 }
/** Start vectors come from far more text than the corpus, so it only nudges them. */
const DEFAULT_PLASTICITY = 0.1
/** In a smaller corpus most words are too rare to be placed by their contexts alone. */
const SUBWORDS_BELOW_TOKENS = 2_000_000

/** Fills in what `options` leaves open, to suit a corpus of `tokens` words. */
export function chooseSettings(options: Partial<TrainingOptions>, tokens: number, start?: Embeddings): Settings {
  const { start: _, ...given } = v.parse(trainingSection, options)
  const dimensions = given.dimensions ?? start?.dimensions ?? DEFAULT_DIMENSIONS
  if (start && dimensions !== start.dimensions) {
    throw new InputError(`The start vectors have ${start.dimensions} dimensions, so training cannot use ${dimensions}.`)
  }
  return {
    ...given,
    dimensions,
    plasticity: given.plasticity ?? DEFAULT_PLASTICITY,
    epochs: given.epochs ?? clamp(Math.ceil(WORDS_TO_SEE / tokens), EPOCHS.least, EPOCHS.most),
    learningRate: given.learningRate ?? (start ? LEARNING_RATE.fromStart : LEARNING_RATE.fromNothing),
    subsample: given.subsample ?? clamp(UNTHINNED_COUNT / tokens, SUBSAMPLE.least, SUBSAMPLE.most),
    subwords: given.subwords ?? (!start && tokens < SUBWORDS_BELOW_TOKENS),
  }
}
