/**
 * A language model as `nearword count-ngrams` writes it, small enough to commit: gzipped MessagePack. The n-grams of an
 * order are sorted, and each word is stored as its step from the word above it in the same column.
 */
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { Packr } from 'msgpackr'
import * as v from 'valibot'
import { InputError } from '../../support/error.ts'
import { displayName, readByteChunks } from '../text-file.ts'
import type { NgramList, NgramModel } from './ngram-model.ts'

const FORMAT = 1
/** In base 10. The engine keeps a tenth of a nat, so finer steps would be lost. */
const STEP = 0.1 / Math.LN10

const numbers = v.custom<number[]>(Array.isArray)
const order = v.object({ columns: v.array(numbers), logProbs: numbers, backoffs: numbers })
const fileSchema = v.object({
  format: v.literal(FORMAT),
  words: v.array(v.string()),
  orders: v.tuple([order, order, order]),
})
type StoredOrder = v.InferOutput<typeof order>

const packr = new Packr({ useRecords: false })

function encodeOrder({ ids, logProbs, backoffs }: NgramList, width: number): StoredOrder {
  const compare = (a: number, b: number) => {
    let column = 0
    while (column < width - 1 && ids[a * width + column] === ids[b * width + column]) column++
    return ids[a * width + column] - ids[b * width + column]
  }
  const rows = [...logProbs.keys()].sort(compare)
  const columns = Array.from({ length: width }, (): number[] => [])
  rows.forEach((row, place) => {
    // Once one word differs from the row above, those after it start again from 0.
    let isSameSoFar = place > 0
    columns.forEach((column, at) => {
      const step = ids[row * width + at] - (isSameSoFar ? ids[rows[place - 1] * width + at] : 0)
      column.push(step)
      isSameSoFar &&= step === 0
    })
  })
  const inSteps = (values: Float32Array) =>
    values.length > 0 ? rows.map((row) => Math.round(-values[row] / STEP) + 0) : []
  return { columns, logProbs: inSteps(logProbs), backoffs: inSteps(backoffs) }
}

function decodeOrder({ columns, logProbs, backoffs }: StoredOrder): NgramList {
  const width = columns.length
  const ids = new Uint32Array(width * logProbs.length)
  for (let row = 0; row < logProbs.length; row++) {
    for (let at = 0, isSameSoFar = row > 0; at < width; at++) {
      ids[row * width + at] = columns[at][row] + (isSameSoFar ? ids[(row - 1) * width + at] : 0)
      isSameSoFar &&= columns[at][row] === 0
    }
  }
  const fromSteps = (values: number[]) => Float32Array.from(values, (steps) => -steps * STEP)
  return { ids, logProbs: fromSteps(logProbs), backoffs: fromSteps(backoffs) }
}

/** The file records `command`, which made it. */
export const encodeCompactNgrams = ({ words, orders }: NgramModel, command: string) =>
  gzipSync(
    packr.pack({ format: FORMAT, command, words, orders: orders.map((list, at) => encodeOrder(list, at + 1)) }),
    { level: 9 },
  )

export async function readCompactNgrams(path: string): Promise<NgramModel> {
  const bytes = await buffer(readByteChunks(path))
  try {
    const { words, orders } = v.parse(fileSchema, packr.unpack(bytes))
    return { words, orders: [decodeOrder(orders[0]), decodeOrder(orders[1]), decodeOrder(orders[2])] }
  } catch {
    throw new InputError(`${displayName(path)} is not from this version's "nearword count-ngrams", or is damaged.`)
  }
}
