import * as v from 'valibot'
import { wholeNumber } from './fields.ts'

/** References to files, which may be globs. */
const files = v.optional(v.array(v.string()), [])

/** Which words are real, and which obscene, comes from the lists of the spelling section. */
export const vectorsSection = v.optional(
  v.strictObject({
    /** A file from `nearword distil words`. The build then trains no vectors, and only packs these. */
    trained: v.optional(v.string()),
    /** A file from `nearword distil encoder`, for phrases and sentences. It needs the vectors that it was trained beside. */
    encoder: v.optional(v.string()),
    /** By default, as many as fit in 17 MB. */
    maxWords: v.optional(wholeNumber(1)),
    /** What WordNet says of a word counts this many times its trained vector. */
    wordnetWeight: v.optional(v.pipe(v.number(), v.minValue(0)), 2.8),
    /** Lines of `word: its meaning`, for words that the sources lack or know in another sense. */
    glossary: files,
    /** Words, beside the obscenities, that are not offered as neighbours. */
    withheld: files,
  }),
  {},
)
