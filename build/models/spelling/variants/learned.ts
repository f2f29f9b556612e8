import type { RespellingData } from '../../../../functions/engine/spelling/variants/format.ts'
import type { Respelling } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import type { NgramModel } from '../../../sources/ngrams/ngram-model.ts'

/** Spellings that stand for a standard one, such as `ppl` for `people`. */
export type Variants = Map<string, Respelling>

/** What a corpus teaches about its own spelling, with no labels. */
export interface Learned {
  /** The words that count as rightly spelt, with their counts. No other corpus word may enter a shard as a word. */
  words: Map<string, number>
  /** Empty for a model that extends another, whose corrector corrects each typo by its context. */
  variants: Variants
  /** How to find the standard spelling of a variant that the corpus lacks. */
  respelling?: RespellingData
  /** Over `words` alone. */
  ngrams: NgramModel
}
