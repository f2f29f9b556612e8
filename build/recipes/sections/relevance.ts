import * as v from 'valibot'
import { MAX_WORDS } from '../../../functions/engine/relevance/frequencies.ts'
import { wholeNumber } from './fields.ts'

/** Counting keeps a distance in four bits. */
export const MAX_WINDOW = 15

export const relevanceSection = v.optional(
  v.strictObject({
    /** A list of the words of speech, commonest first, to balance a formal corpus. */
    spokenWords: v.optional(v.string()),
    /** Lists of words that are never keywords or collocates. */
    stopWords: v.optional(v.array(v.string()), []),
    /** The corpus's weight against `spokenWords` and the extended model. */
    corpusShare: v.optional(v.pipe(v.number(), v.gtValue(0), v.ltValue(1)), 0.5),
    maxWords: v.optional(wholeNumber(1, MAX_WORDS), 50_000),
    /** Words on each side of a word that count towards its collocations. */
    window: v.optional(wholeNumber(1, MAX_WINDOW), 4),
    /** How often two words must meet to be a collocation. `corpus.minCount` says in how many sources. */
    minCount: v.optional(wholeNumber(1), 3),
    /** Of all words together. */
    maxCollocations: v.optional(wholeNumber(0), 150_000),
  }),
  {},
)
export type RelevanceSection = v.InferOutput<typeof relevanceSection>
