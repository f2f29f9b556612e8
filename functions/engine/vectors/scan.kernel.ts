/**
 * The inner loops of scan.ts, which lays out the memory.
 *
 * A row is `dimensions` int8 codes. Loads run up to 15 bytes into the next row, where the int16 query is zero.
 * Signs are stored by blocks of 64 rows: for each eight dimensions, one byte of sign bits from each row.
 */
export declare const dimensions: i32
declare const batchRows: i32
export declare const codes: usize
export declare const scales: usize
declare const signs: usize
declare const estimates: usize
declare const selected: usize
declare const tables: usize
declare const query: usize

/** The host takes a row, and returns the score that the next one has to beat. */
declare function offer(row: i32, score: f32): f32

const LANES = 16
const BLOCK_ROWS = 64

export function packSigns(rows: i32): void {
  const signBytes = (dimensions + 7) >> 3
  for (let row = 0; row < rows; row++) {
    const first = signs + (row & -BLOCK_ROWS) * signBytes + (row & (BLOCK_ROWS - 1))
    for (let byte = 0; byte < signBytes; byte++) {
      store<u8>(first + byte * BLOCK_ROWS, i8x16.bitmask(v128.load64_zero(codes + row * dimensions + byte * 8)))
    }
  }
}

function lookUp(bits: v128, low: v128, high: v128, nibble: v128): v128 {
  const lowSum = i8x16.swizzle(low, v128.and(bits, nibble))
  return i8x16.add(lowSum, i8x16.swizzle(high, v128.and(i16x8.shr_u(bits, 4), nibble)))
}

/** Writes each row's estimate, an int8: the sum of what the tables hold for each four of its signs. */
export function estimate(rows: i32): void {
  const nibble = i8x16.splat(15)
  const tablesEnd = tables + ((dimensions + 7) >> 3) * 2 * LANES
  let bits = signs
  for (let row = 0; row < rows; row += BLOCK_ROWS) {
    let a = i8x16.splat(0)
    let b = a
    let c = a
    let d = a
    for (let table = tables; table < tablesEnd; table += 2 * LANES) {
      const low = v128.load(table)
      const high = v128.load(table, LANES)
      a = i8x16.add(a, lookUp(v128.load(bits), low, high, nibble))
      b = i8x16.add(b, lookUp(v128.load(bits, 16), low, high, nibble))
      c = i8x16.add(c, lookUp(v128.load(bits, 32), low, high, nibble))
      d = i8x16.add(d, lookUp(v128.load(bits, 48), low, high, nibble))
      bits += BLOCK_ROWS
    }
    v128.store(estimates + row, a)
    v128.store(estimates + row, b, 16)
    v128.store(estimates + row, c, 32)
    v128.store(estimates + row, d, 48)
  }
}

/** A bit for each of 16 estimates that lies from `lowest` to `lowest + span`. */
function inBand(at: usize, lowest: v128, span: v128): u64 {
  return u64(i8x16.bitmask(i8x16.le_u(i8x16.sub(v128.load(at), lowest), span)))
}

/** Lists the rows from `start` up to `end` whose estimates lie in the band. Returns how many. */
function selectRows(start: i32, end: i32, lowest: v128, span: v128): i32 {
  let count = 0
  for (let row = start; row < end; row += BLOCK_ROWS) {
    const at = estimates + row
    let bits = inBand(at, lowest, span) | (inBand(at + 16, lowest, span) << 16)
    bits |= (inBand(at + 32, lowest, span) << 32) | (inBand(at + 48, lowest, span) << 48)
    for (; bits !== 0; bits &= bits - 1) store<i32>(selected + 4 * count++, row + i32(ctz(bits)))
  }
  // The last block may reach past the end.
  while (count > 0 && load<i32>(selected + 4 * (count - 1)) >= end) count--
  return count
}

/** Reads from each cache line of the selected rows. These loads overlap, where those of the scoring would queue. */
function prefetch(count: i32): void {
  for (let at = 0; at < count; at++) {
    const row = load<i32>(selected + 4 * at)
    const first = codes + row * dimensions
    const sum = load<u8>(first) + load<u8>(first + (dimensions >> 1)) + load<u8>(first + dimensions - 1)
    // A store that nothing reads, but that keeps the loads from being optimised away.
    store<u8>(tables, sum + load<u8>(scales + 4 * row))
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
  const half = i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1)
  return f32(half + i32x4.extract_lane(sum, 2) + i32x4.extract_lane(sum, 3)) * load<f32>(scales + 4 * row)
}

/** Scores exactly the rows whose estimates lie from `lowest` to `highest`, and offers those that beat `floor`. */
export function scoreBand(rows: i32, lowest: i32, highest: i32, floor: f32): void {
  for (let start = 0; start < rows; start += batchRows) {
    const end = min(start + batchRows, rows)
    const count = selectRows(start, end, i8x16.splat(i8(lowest)), i8x16.splat(i8(highest - lowest)))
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
