/** A word and its values on each line: word2vec text and fastText's `.vec`, or GloVe, which has no header. */
import { InputError } from '../../support/error.ts'
import { displayName, faultAt, forEachLine } from '../text-file.ts'
import { type Embeddings, EmbeddingsBuilder } from './embeddings.ts'
import { checkRowCount, parseHeader } from './header.ts'

const SEPARATOR = /[ \t]+/
const FRACTION = /^-?\d*\.\d+(e[-+]?\d+)?$/i
/** The fewest that bring every 32-bit float back unchanged. */
const DIGITS = 9

/** The key is whatever precedes the numbers, and has at least one field. */
const countValues = (fields: string[]) =>
  fields.length -
  1 -
  Math.max(
    0,
    fields.findLastIndex((field) => Number.isNaN(Number(field))),
  )

function addRow(rows: EmbeddingsBuilder, fields: string[], fault: (cause: string) => Error) {
  const keyLength = fields.length - rows.dimensions
  if (keyLength < 1 || (keyLength > 1 && FRACTION.test(fields[keyLength - 1]))) {
    throw fault(`expected a word and ${rows.dimensions} values, but found ${countValues(fields)} values.`)
  }
  // A slice would keep the whole of its text in memory.
  const row = rows.add(structuredClone(fields.slice(0, keyLength).join(' ')))
  for (let at = 0; at < row.length; at++) {
    row[at] = Number(fields[keyLength + at])
    if (!Number.isFinite(row[at])) throw fault(`"${fields[keyLength + at]}" is not a finite number.`)
  }
}

export async function readTextVectors(path: string): Promise<Embeddings> {
  let header: ReturnType<typeof parseHeader>
  let rows: EmbeddingsBuilder | undefined
  await forEachLine(path, (line, lineNumber) => {
    const fields = line.split(SEPARATOR).filter(Boolean)
    if (fields.length === 0) return
    const fault = (cause: string) => faultAt(path, lineNumber, cause)
    if (!rows) {
      header = parseHeader(line)
      rows = new EmbeddingsBuilder(header?.dimensions ?? countValues(fields))
      if (rows.dimensions === 0) throw fault('expected a word and its values, with spaces between them.')
      if (header) return
    }
    addRow(rows, fields, fault)
  })
  if (!rows) throw new InputError(`${displayName(path)} holds no vectors.`)
  if (header) checkRowCount(path, header.rows, rows.words.length)
  return rows.finish()
}

export function encodeTextRow(key: string, row: Float32Array): Uint8Array[] {
  let line = key
  for (const value of row) line += ` ${value.toPrecision(DIGITS)}`
  return [Buffer.from(`${line}\n`)]
}
