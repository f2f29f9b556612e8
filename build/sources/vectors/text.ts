/** A word and its values on each line: word2vec text and fastText's `.vec`, or GloVe, which has no header. */
import { InputError } from '../../support/error.ts'
import { displayName, faultAt, forEachLine } from '../text-file.ts'
import { type Embeddings, EmbeddingsBuilder } from './embeddings.ts'
import { checkBrokenKeys, checkRowCount, parseHeader } from './header.ts'

const SEPARATOR = /[ \t]+/
const FRACTION = /^-?\d*\.\d+(e[-+]?\d+)?$/i
/** The fewest that bring every 32-bit float back unchanged. */
const DIGITS = 9
/** Without a header, this many lines tell the number of dimensions, since any one key may end in a number. */
const SAMPLE_LINES = 20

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

/** The commonest number of values. Of two that are as common, the longer row has a number in its key. */
function dimensionsOf(sample: string[][]): number {
  const counts = sample.map(countValues)
  const votes = (count: number) => (count > 1 ? counts.filter((other) => other === count).length : 0)
  return counts.toSorted((a, b) => votes(b) - votes(a) || a - b)[0]
}

export async function readTextVectors(path: string): Promise<Embeddings> {
  let header: ReturnType<typeof parseHeader>
  let rows: EmbeddingsBuilder | undefined
  const waiting: { fields: string[]; lineNumber: number }[] = []

  function addWaiting(): EmbeddingsBuilder {
    rows ??= new EmbeddingsBuilder(header?.dimensions ?? dimensionsOf(waiting.map(({ fields }) => fields)))
    for (const { fields, lineNumber } of waiting.splice(0)) {
      const fault = (cause: string) => faultAt(path, lineNumber, cause)
      if (rows.dimensions === 0) throw fault('expected a word and its values, with spaces between them.')
      addRow(rows, fields, fault)
    }
    return rows
  }

  const readLine = (line: string, lineNumber: number) => {
    const fields = line.split(SEPARATOR).filter(Boolean)
    if (fields.length === 0) return
    if (!header && !rows && waiting.length === 0) {
      header = parseHeader(line)
      if (header) return
    }
    if (waiting.push({ fields, lineNumber }) === SAMPLE_LINES) addWaiting()
  }
  await forEachLine(path, readLine, { isLossy: true })
  if (!header && !rows && waiting.length === 0) throw new InputError(`${displayName(path)} holds no vectors.`)
  const all = addWaiting()
  if (header) checkRowCount(path, header.rows, all.added)
  checkBrokenKeys(path, all.brokenKeys, all.added)
  return all.finish()
}

export function encodeTextRow(key: string, row: Float32Array): Uint8Array[] {
  let line = key
  for (const value of row) line += ` ${value.toPrecision(DIGITS)}`
  return [Buffer.from(`${line}\n`)]
}
