import * as v from 'valibot'
import { wholeNumber } from './fields.ts'

const CORPUS_FORMATS = ['text', 'csv', 'tsv', 'jsonl', 'json', 'xlsx'] as const

export const corpusSection = v.optional(
  v.strictObject({
    /** Files, folders and globs. `-` is standard input. */
    files: v.optional(v.array(v.pipe(v.string(), v.nonEmpty())), []),
    /** The column of a table, or the field of a JSON record, that holds the text. `text` unless given. */
    column: v.optional(v.pipe(v.string(), v.nonEmpty())),
    /** The column or field that says who wrote the text. With it, all of one writer's messages are one source. */
    authorColumn: v.optional(v.pipe(v.string(), v.nonEmpty())),
    /** Unless given, each file's extension tells. */
    format: v.optional(v.picklist(CORPUS_FORMATS)),
    /** A word or phrase enters a model only if this many sources have it: messages, or writers if they are known. */
    minCount: v.optional(wholeNumber(1), 5),
  }),
  {},
)
export type CorpusSettings = v.InferOutput<typeof corpusSection>
