import * as v from 'valibot'
import { wholeNumber } from './fields.ts'

const CORPUS_FORMATS = ['text', 'csv', 'tsv', 'jsonl', 'json'] as const

export const corpusSection = v.optional(
  v.strictObject({
    /** Files, folders and globs. `-` is standard input. */
    files: v.optional(v.array(v.pipe(v.string(), v.nonEmpty())), []),
    /** The column of a table, or the field of a JSON record, that holds the text. `text` unless given. */
    column: v.optional(v.pipe(v.string(), v.nonEmpty())),
    /** Unless given, each file's extension tells. */
    format: v.optional(v.picklist(CORPUS_FORMATS)),
    /** Rarer words never enter a model. */
    minCount: v.optional(wholeNumber(1), 5),
  }),
  {},
)
export type CorpusSettings = v.InferOutput<typeof corpusSection>
