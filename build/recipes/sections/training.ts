import * as v from 'valibot'
import { wholeNumber } from './fields.ts'

const ALGORITHMS = ['skipgram', 'cbow'] as const

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1))

/** Settings without a default here get one that suits the corpus: see `models/word2vec/settings.ts`. */
export const trainingSection = v.optional(
  v.strictObject({
    algorithm: v.optional(v.picklist(ALGORITHMS), 'skipgram'),
    /** A file of vectors to start from. */
    start: v.optional(v.string()),
    /** How fast the start vectors learn, where 1 is as fast as new words and 0 keeps them as they are. */
    plasticity: v.optional(share),
    dimensions: v.optional(wholeNumber(1, 2048)),
    /** The most words on each side that count as context. */
    window: v.optional(wholeNumber(1, 100), 5),
    /** How many random words each pair is contrasted with. */
    negative: v.optional(wholeNumber(1, 100), 5),
    epochs: v.optional(wholeNumber(1, 10_000)),
    learningRate: v.optional(v.pipe(share, v.gtValue(0))),
    /** Words with a greater share of the corpus than this are thinned out. 0 keeps them all. */
    subsample: v.optional(share),
    /** Whether a word's vector is composed with those of its character n-grams. */
    subwords: v.optional(v.boolean()),
    /** More are faster, but they race each other, so no two builds then give the same model. */
    threads: v.optional(wholeNumber(1, 256), 1),
    seed: v.optional(wholeNumber(0, 2 ** 31 - 1), 1),
  }),
  {},
)
export type TrainingOptions = v.InferOutput<typeof trainingSection>
