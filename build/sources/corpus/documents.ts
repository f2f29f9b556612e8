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
  /** Adds to the current document. A long one comes in several parts, cut at spaces. */
  write(text: string): void
  endDocument(): void
}

type Format = NonNullable<CorpusSettings['format']>
type Reader = (path: string, column: string, sink: DocumentSink) => Promise<void>

const DEFAULT_COLUMN = 'text'
const LONGEST_PART = 1 << 20

async function readPlainText(path: string, _column: string, sink: DocumentSink) {
  let unfinished = ''
  for await (const chunk of readTextChunks(path)) {
    const lines = (unfinished + chunk).split('\n')
    unfinished = lines.pop() ?? ''
    for (const line of lines) addDocument(sink, line)
    if (unfinished.length > LONGEST_PART) {
      const cut = unfinished.lastIndexOf(' ') + 1 || unfinished.length
      sink.write(unfinished.slice(0, cut))
      unfinished = unfinished.slice(cut)
    }
  }
  addDocument(sink, unfinished)
}

export function addDocument(sink: DocumentSink, text: string) {
  sink.write(text)
  sink.endDocument()
}

const readTable: Reader = (path, column, sink) => forEachRow(path, [column], ([text]) => addDocument(sink, text))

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
    addDocument(sink, textOfRecord(record, column, fault))
  })

async function readJsonArray(path: string, column: string, sink: DocumentSink) {
  const records = await readJson(path)
  if (!Array.isArray(records)) throw new InputError(`${displayName(path)} must hold a list of texts or records.`)
  for (const [index, record] of records.entries()) {
    const fault = (cause: string) => new InputError(`${displayName(path)}, record ${index + 1}: ${cause}`)
    addDocument(sink, textOfRecord(record, column, fault))
  }
}

const READERS: Record<Format, Reader> = {
  text: readPlainText,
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
