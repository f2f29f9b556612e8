/** The text of a corpus file, whatever its format. A document is a line of text, a row or a record. */

import type { CorpusSettings } from '../../recipes/sections/corpus.ts'
import { InputError } from '../../support/error.ts'
import { forEachRow, sameName } from '../table.ts'
import {
  displayName,
  extensionOf,
  faultAt,
  forEachLine,
  readJson,
  readTextChunks,
  STANDARD_INPUT,
} from '../text-file.ts'

export interface DocumentSink {
  /** `author` is given if the corpus names a column for it. */
  add(text: string, author?: string): void
}

type Format = NonNullable<CorpusSettings['format']>
type Reader = (path: string, column: string, sink: DocumentSink) => Promise<void>

const DEFAULT_COLUMN = 'text'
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

const readTable: Reader = (path, column, sink) => forEachRow(path, [column], ([text]) => sink.add(text))

/** A record's field by its name or, failing that, by a path such as `message.text`. */
function fieldOf(record: unknown, name: string): unknown {
  if (record === null || typeof record !== 'object') return undefined
  if (Object.hasOwn(record, name)) return (record as Record<string, unknown>)[name]
  for (const [key, value] of Object.entries(record)) {
    if (sameName(key, name)) return value
    if (sameName(`${key}.`, name.slice(0, key.length + 1))) return fieldOf(value, name.slice(key.length + 1))
  }
}

function textOfRecord(record: unknown, column: string, fault: (cause: string) => Error): string {
  const value = typeof record === 'string' ? record : fieldOf(record, column)
  if (value === undefined) {
    throw fault(`there is no field "${column}", only: ${Object.keys(record ?? {}).join(', ') || 'a bare value'}.`)
  }
  if (value !== null && typeof value === 'object') throw fault(`"${column}" holds a list or an object, not text.`)
  return String(value ?? '')
}

const readJsonLines: Reader = (path, column, sink) =>
  forEachLine(path, (line, lineNumber) => {
    if (line.trim() === '') return
    const fault = (cause: string) => faultAt(path, lineNumber, cause)
    let record: unknown
    try {
      record = JSON.parse(line)
    } catch (error) {
      throw fault(`this is not one JSON record (${(error as Error).message}).`)
    }
    sink.add(textOfRecord(record, column, fault))
  })

async function readJsonArray(path: string, column: string, sink: DocumentSink) {
  const records = await readJson(path)
  if (!Array.isArray(records)) throw new InputError(`${displayName(path)} must hold a list of texts or records.`)
  for (const [index, record] of records.entries()) {
    const fault = (cause: string) => new InputError(`${displayName(path)}, record ${index + 1}: ${cause}`)
    sink.add(textOfRecord(record, column, fault))
  }
}

const READERS: Record<Format, Reader> = {
  text: (path, _, sink) => readPlainText(path, sink, true),
  xlsx: readTable,
  csv: readTable,
  tsv: readTable,
  jsonl: readJsonLines,
  json: readJsonArray,
}

function formatOf(path: string, { format, column }: CorpusSettings): Format {
  if (format) return format
  if (path === STANDARD_INPUT && column) {
    throw new InputError(`To read the column "${column}" from standard input, give its format: csv, tsv or jsonl.`)
  }
  const extension = extensionOf(path).replace('ndjson', 'jsonl')
  return Object.hasOwn(READERS, extension) ? (extension as Format) : 'text'
}

/** Streams the documents of each file into `sink`. */
export async function readDocuments(
  files: string[],
  settings: CorpusSettings,
  sink: DocumentSink,
  afterFile?: (share: number) => void,
) {
  const formats = files.map((file) => formatOf(file, settings))
  // Read as prose, a table would give the model the words of every column.
  if (settings.column && formats.every((format) => format === 'text')) {
    throw new InputError(
      `The column "${settings.column}" is named, but the corpus is plain text. Give its format: csv, tsv or jsonl.`,
    )
  }
  for (const [index, file] of files.entries()) {
    await READERS[formats[index]](file, settings.column ?? DEFAULT_COLUMN, sink)
    afterFile?.((index + 1) / files.length)
  }
}
