import * as v from 'valibot'
import { wholeNumber } from './fields.ts'

export const DEFAULT_ESTIMATION = { countingMegabytes: 128, maxNgrams: 1_500_000 }

export const learningSection = v.optional(
  v.strictObject({
    /** With `false`, every word of the corpus counts as right. It suits edited text. */
    variants: v.optional(v.boolean(), true),
    /** With `extends`: whether the base's context network is adapted to the corpus, for 5 MB more. */
    network: v.optional(v.boolean(), true),
    /** Words of the corpus that are right, whatever it suggests. */
    keep: v.optional(v.array(v.string()), []),
    /** Memory for counting n-grams. A larger corpus takes more passes, and the counts stay exact. */
    countingMegabytes: v.optional(wholeNumber(1, 4096), DEFAULT_ESTIMATION.countingMegabytes),
    /** The most bigrams and trigrams to keep. It bounds the model's size, and the rarest go first. */
    maxNgrams: v.optional(wholeNumber(0, 10_000_000), DEFAULT_ESTIMATION.maxNgrams),
  }),
  {},
)
