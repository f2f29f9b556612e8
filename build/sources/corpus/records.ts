/** The messages of JSON and JSON Lines files. */
import { InputError } from '../../support/error.ts'
import { sameName } from '../table.ts'
import { displayName, faultAt, forEachLine, readJson } from '../text-file.ts'

export interface Columns {
  column?: string
  authorColumn?: string
}
/** `text` is empty for a record that has none. */
export type VisitMessage = (text: string, author?: string) => void
type Fault = (cause: string) => Error

/** Where chat exports and chat models' transcripts keep the text. */
const TEXT_FIELDS = ['text', 'content']
const MESSAGES = 'messages'
const MESSAGES_PATH = /^messages(\.|$)/i

const isObject = (value: unknown): value is Record<string, unknown> => value !== null && typeof value === 'object'

/** A record's field by its name or, failing that, by a path such as `message.text`. */
function fieldOf(record: unknown, name: string): unknown {
  if (!isObject(record)) return undefined
  if (Object.hasOwn(record, name)) return record[name]
  for (const [key, value] of Object.entries(record)) {
    if (sameName(key, name)) return value
    if (sameName(`${key}.`, name.slice(0, key.length + 1))) return fieldOf(value, name.slice(key.length + 1))
  }
}

const textFieldOf = (record: unknown, column?: string) =>
  (column ? [column] : TEXT_FIELDS).map((name) => fieldOf(record, name)).find((value) => value !== undefined)

/** Formatted text comes as a list of parts, each a string or an object with its `text`. */
function joinParts(parts: unknown[]): string {
  return parts.map((part) => (isObject(part) ? (part.text ?? '') : part)).join(' ')
}

/** Reads one file's records. A record may lack a field, but a field that all of them lack was named wrongly. */
class RecordReader {
  readonly #columns: Columns
  readonly #visit: VisitMessage
  /** For each field, the error to give if no record turns out to have it, or `null` once one has. */
  readonly #missing = new Map<'text' | 'author', Error | null>()

  constructor(columns: Columns, visit: VisitMessage) {
    this.#columns = columns
    this.#visit = visit
  }

  /** A record is a message, or a conversation that lists its `messages`. */
  read(record: unknown, fault: Fault) {
    const messages = fieldOf(record, MESSAGES)
    const { column } = this.#columns
    if (Array.isArray(messages) && (MESSAGES_PATH.test(column ?? '') || textFieldOf(record, column) === undefined)) {
      for (const message of messages) this.#readMessage(message, column?.replace(MESSAGES_PATH, ''), record, fault)
    } else {
      this.#readMessage(record, column, undefined, fault)
    }
  }

  #readMessage(message: unknown, column: string | undefined, conversation: unknown, fault: Fault) {
    const note = (field: 'text' | 'author', name: string, value: unknown) => {
      if (value !== undefined) this.#missing.set(field, null)
      if (this.#missing.has(field)) return
      const found = isObject(message) ? Object.keys(message).join(', ') : ''
      this.#missing.set(field, fault(`there is no field "${name}", only: ${found || 'a bare value'}.`))
    }
    const name = column || TEXT_FIELDS[0]
    const value = typeof message === 'string' ? message : textFieldOf(message, column)
    note('text', name, value)
    if (isObject(value) && !Array.isArray(value)) {
      throw fault(`"${name}" holds an object, not text. Name one of its fields, as in "${name}.body".`)
    }
    const text = Array.isArray(value) ? joinParts(value) : String(value ?? '')

    const { authorColumn } = this.#columns
    if (!authorColumn) return this.#visit(text)
    const author = fieldOf(message, authorColumn.replace(MESSAGES_PATH, '')) ?? fieldOf(conversation, authorColumn)
    note('author', authorColumn, author)
    this.#visit(text, isObject(author) ? JSON.stringify(author) : String(author ?? ''))
  }

  finish() {
    for (const error of this.#missing.values()) if (error) throw error
  }
}

export async function readJsonLines(path: string, columns: Columns, visit: VisitMessage) {
  const reader = new RecordReader(columns, visit)
  await forEachLine(path, (line, lineNumber) => {
    if (line.trim() === '') return
    const fault = (cause: string) => faultAt(path, lineNumber, cause)
    let record: unknown
    try {
      record = JSON.parse(line)
    } catch (error) {
      throw fault(`this is not one JSON record (${(error as Error).message}).`)
    }
    reader.read(record, fault)
  })
  reader.finish()
}

/** The file is a list, one record or conversation, or an object that wraps one list, as an API's reply does. */
function recordsOf(path: string, data: unknown, { column }: Columns): unknown[] {
  if (Array.isArray(data)) return data
  if (Array.isArray(fieldOf(data, MESSAGES)) || typeof textFieldOf(data, column) === 'string') return [data]
  const lists = Object.values(isObject(data) ? data : {}).filter(Array.isArray)
  if (lists.length === 1) return lists[0]
  throw new InputError(`${displayName(path)} must hold a list of texts or records, alone or as "${MESSAGES}".`)
}

export async function readJsonList(path: string, columns: Columns, visit: VisitMessage) {
  const reader = new RecordReader(columns, visit)
  for (const [index, record] of recordsOf(path, await readJson(path), columns).entries()) {
    reader.read(record, (cause) => new InputError(`${displayName(path)}, record ${index + 1}: ${cause}`))
  }
  reader.finish()
}
