/** A plan for `nearword distil`. Its references are a recipe's: `SOURCE:path`, or a path beside the plan. */
import * as v from 'valibot'
import { recipeSchema } from './schema.ts'
import { wholeNumber } from './sections/fields.ts'
import { vectorsSection } from './sections/vectors.ts'

const { glossary, withheld, wordnetWeight } = vectorsSection.wrapped.entries

/** The encoder numbers the rows of terms and of pairs together in 16 bits. */
const MOST_ROWS = 1 << 15

export const planSchema = v.strictObject({
  /** The recipe whose WordNet and word lists are used. */
  recipe: v.string(),
  sources: recipeSchema.entries.sources,
  /** A sentence transformer in ONNX, and its `tokenizer.json`. */
  teacher: v.strictObject({ model: v.string(), tokenizer: v.string() }),
  words: v.strictObject({
    /** A file of word vectors, commonest first. */
    start: v.string(),
    /** The input embeddings of language models: a safetensors file, the name of the matrix, and a `tokenizer.json`. */
    tables: v.optional(v.array(v.strictObject({ file: v.string(), tensor: v.string(), tokenizer: v.string() })), []),
    dimensions: v.pipe(wholeNumber(16, 512), v.multipleOf(16)),
    maxWords: wholeNumber(1),
    wordnetWeight,
    glossary,
    withheld,
  }),
  encoder: v.strictObject({
    /** How many terms get a row of their own. Any other word is read by its word vector. */
    rows: wholeNumber(16, MOST_ROWS),
    /** How many pairs of neighbouring terms get one. */
    pairs: v.optional(wholeNumber(0, MOST_ROWS), 0),
    /** Patterns of texts that mean the same, and of their opposites. */
    contrasts: v.optional(v.string()),
    textsPerFile: wholeNumber(1),
    /** A file gives this many times as many texts if its name holds the key. The last match holds. */
    weights: v.optional(v.record(v.string(), v.pipe(v.number(), v.gtValue(0))), {}),
    epochs: v.optional(wholeNumber(1, 100), 4),
  }),
})
export type Plan = v.InferOutput<typeof planSchema>
