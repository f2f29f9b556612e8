import * as v from 'valibot'
import { corpusSection } from './corpus.ts'

const { files, column, format } = corpusSection.wrapped.entries

/** Names and phrases that are public, such as the titles of products. None needs a minimum count. */
export const catalogueSection = v.optional(v.strictObject({ files, column, format }), {})

/** JSON Lines of `{ "text", "want" }`. */
export const feedbackSection = v.optional(v.strictObject({ files }), {})
