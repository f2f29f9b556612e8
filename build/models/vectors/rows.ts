import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'

/** Vectors of one length. A zero vector stands for "nothing known". */
export type Rows = Float32Array[]

/** Views of `count` rows that lie one after another. */
export function splitRows(values: Float32Array, count: number): Rows {
  const dimensions = values.length / count
  return Array.from({ length: count }, (_, row) => values.subarray(row * dimensions, (row + 1) * dimensions))
}

export const zeroRows = (count: number, dimensions: number) => splitRows(new Float32Array(count * dimensions), count)

export const isZero = (vector: Float32Array) => vector.every((value) => value === 0)

/** A weighted edge between two sets of rows, such as from a word to one of its synsets. */
export interface Link {
  from: number
  to: number
  weight: number
}

/** For each of `count` starts, the weighted sum of the rows that its links lead to. */
export function gather(links: readonly Link[], ends: Rows, count: number): Rows {
  const sums = zeroRows(count, ends[0].length)
  for (const { from, to, weight } of links) addScaled(sums[from], ends[to], weight)
  return sums
}

/** The other way: for each of `count` ends, the weighted sum of the rows whose links lead to it. */
export function scatter(links: readonly Link[], starts: Rows, count: number): Rows {
  const sums = zeroRows(count, starts[0].length)
  for (const { from, to, weight } of links) addScaled(sums[to], starts[from], weight)
  return sums
}
