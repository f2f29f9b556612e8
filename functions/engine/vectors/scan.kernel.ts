/**
 * The inner loops of scan.ts, which lays out the memory.
 *
 * A row is `dimensions` int8 codes. Loads run up to 15 bytes into the next row, where the int16 query is zero.
 */
import { selectRows } from './signs.kernel'

export { measureDistances, packSigns } from './signs.kernel'

export declare const dimensions: i32
declare const batchRows: i32
export declare const codes: usize
export declare const scales: usize
declare const selected: usize
declare const pending: usize
declare const query: usize

/** The host takes a row, and returns the score that the next one has to beat. */
declare function offer(row: i32, score: f32): f32

const LANES = 16

/** Reads from each cache line of the selected rows. These loads overlap, where those of the scoring would queue. */
function prefetch(count: i32): void {
  for (let at = 0; at < count; at++) {
    const row = load<i32>(selected + 4 * at)
    const first = codes + row * dimensions
    const sum = load<u8>(first) + load<u8>(first + (dimensions >> 1)) + load<u8>(first + dimensions - 1)
    // A store that nothing reads, but that keeps the loads from being optimised away.
    store<u8>(pending, sum + load<u8>(scales + 4 * row))
  }
}

function scoreOf(row: i32): f32 {
  const first = codes + row * dimensions
  let sum = i32x4.splat(0)
  for (let at = 0; at < dimensions; at += LANES) {
    const low = i32x4.dot_i16x8_s(v128.load8x8_s(first + at), v128.load(query + 2 * at))
    const high = i32x4.dot_i16x8_s(v128.load8x8_s(first + at, 8), v128.load(query + 2 * at, LANES))
    sum = i32x4.add(sum, i32x4.add(low, high))
  }
  sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1))
  return f32(i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1)) * load<f32>(scales + 4 * row)
}

/** Scores exactly the next rows whose signs are at most `furthest` away, and offers those that beat `floor`. */
export function scoreBand(rows: i32, furthest: i32, floor: f32): void {
  for (let start = 0; start < rows; start += batchRows) {
    const count = selectRows(start, min(start + batchRows, rows), furthest)
    prefetch(count)
    for (let at = 0; at < count; at++) {
      const row = load<i32>(selected + 4 * at)
      const score = scoreOf(row)
      if (score > floor) floor = offer(row, score)
    }
  }
}

/** Writes the score of each row, up to `batchRows` of them, in place of the selected rows. */
export function scoreAll(rows: i32): void {
  for (let row = 0; row < rows; row++) store<f32>(selected + 4 * row, scoreOf(row))
}
