/** The text of a corpus file, whatever its format. A document is a line of text, a row or a record. */
import { basename } from 'node:path'
import type { CorpusSettings } from '../../recipes/sections/corpus.ts'
import { InputError } from '../../support/error.ts'
import { forEachRow, TEXT_COLUMN } from '../table.ts'
import { displayName, extensionOf, readTextChunks, STANDARD_INPUT } from '../text-file.ts'
import { type Columns, readJsonLines, readJsonList, type VisitMessage } from './records.ts'

export interface DocumentSink {
  /** `author` is given if the corpus names a column for it. */
  add(text: string, author?: string): void
}

type Format = NonNullable<CorpusSettings['format']>
type Reader = (path: string, columns: Columns, visit: VisitMessage) => Promise<void>

/** A longer line is no message, but running text such as a book or a speech. */
const LONGEST_MESSAGE = 20_000
/** Running text is cut into passages of about a paragraph, each a document. */
const PASSAGE_LENGTH = 1000
const UP_TO_LAST_STOP = /^.*[.!?…。！？؟।]\s/s

/** Adds the passages of running text, and gives back its end, which may be shorter than one. */
function addPassages(text: string, sink: DocumentSink): string {
  let start = 0
  while (text.length - start > PASSAGE_LENGTH) {
    const reach = text.slice(start, start + PASSAGE_LENGTH)
    const length = reach.match(UP_TO_LAST_STOP)?.[0].length ?? (reach.lastIndexOf(' ') + 1 || reach.length)
    sink.add(reach.slice(0, length))
    start += length
  }
  return text.slice(start)
}

async function readPlainText(path: string, sink: DocumentSink, isOnlyFile: boolean) {
  const addLine = (line: string, longest = LONGEST_MESSAGE) =>
    sink.add(line.length > longest ? addPassages(line, sink) : line)
  // The last line with any text is held back, until it is known whether it is the only one.
  let held = ''
  let isOnlyLine = isOnlyFile
  for await (const chunk of readTextChunks(path)) {
    const text = held + chunk
    const lastLineStart = text.trimEnd().lastIndexOf('\n') + 1
    for (const line of text.slice(0, lastLineStart).split('\n')) {
      if (line.trim() === '') continue
      addLine(line)
      isOnlyLine = false
    }
    held = text.slice(lastLineStart)
    if (held.length > LONGEST_MESSAGE) held = addPassages(held, sink)
  }
  addLine(held, isOnlyLine ? PASSAGE_LENGTH : LONGEST_MESSAGE)
}

const tableReader =
  (isWorkbook?: boolean): Reader =>
  (path, { column = TEXT_COLUMN, authorColumn }, visit) =>
    forEachRow(
      path,
      authorColumn ? [column, authorColumn] : [column],
      ([text, author]) => visit(text, author),
      isWorkbook,
    )

const RECORD_READERS: Record<Exclude<Format, 'text'>, Reader> = {
  csv: tableReader(),
  tsv: tableReader(),
  xlsx: tableReader(true),
  jsonl: readJsonLines,
  json: readJsonList,
}

/** A table's extension before the name's end, as in a backup: `chats.csv.old`, `chats.csv~`. */
const INNER_EXTENSION = /\.(csv|tsv|xlsx|jsonl?|ndjson)\b/i

/** Read as prose, a table would give the model the words of every column. So a file that may be one is refused. */
function formatOf(path: string, { format, column, authorColumn }: CorpusSettings): Format {
  const extension = extensionOf(path).replace('ndjson', 'jsonl')
  const found = format ?? (Object.hasOwn(RECORD_READERS, extension) ? (extension as Format) : 'text')
  if (found !== 'text') return found
  const named = column ?? authorColumn
  const advice = `${path === STANDARD_INPUT ? 'Give' : 'Leave it out, or give'} its format: csv, tsv, jsonl, json or xlsx.`
  if (named) {
    throw new InputError(
      `The column "${named}" is named, but ${displayName(path)} would be read as plain text. ${advice}`,
    )
  }
  if (!format && INNER_EXTENSION.test(basename(path))) {
    throw new InputError(`${path} looks like a copy of a table, but would be read as plain text. ${advice}`)
  }
  return found
}

/** Streams the documents of each file into `sink`. Gives the number of rows and records that had no text. */
export async function readDocuments(
  files: string[],
  settings: CorpusSettings,
  sink: DocumentSink,
  afterFile?: (share: number) => void,
): Promise<number> {
  const formats = files.map((file) => formatOf(file, settings))
  let skipped = 0
  const visit: VisitMessage = (text, author) => (text.trim() === '' ? skipped++ : sink.add(text, author))
  for (const [index, file] of files.entries()) {
    const format = formats[index]
    if (format === 'text') await readPlainText(file, sink, files.length === 1)
    else await RECORD_READERS[format](file, settings, visit)
    afterFile?.((index + 1) / files.length)
  }
  return skipped
}
