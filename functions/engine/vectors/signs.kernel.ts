/**
 * The first step of a search: how far each row's signs are from the query's. scan.ts lays out the memory.
 *
 * A plane is a SIMD vector with one bit from each of a stripe's 128 rows. A stripe has a plane of signs for each
 * dimension, and its distances are binary numbers with a plane for each digit. One instruction thus serves 128 rows.
 */
declare const dimensions: i32
declare const codes: usize
declare const signs: usize
declare const distances: usize
declare const comparisons: usize
declare const selected: usize
declare const pending: usize

const STRIPE_ROWS = 128
const PLANE_BYTES = 16
/** The signs of four stripes lie together, as `signs.ts` says. */
const BLOCK_ROWS = 512
const LINE_BYTES = 64
const DIGITS = 8
/** After a stripe's digits comes a plane of the rows that have not been selected yet. */
const UNSELECTED = DIGITS * PLANE_BYTES
const DISTANCE_BYTES = UNSELECTED + PLANE_BYTES
/** Two i32: how far the dimension's plane lies from the first, and the query's sign there in every bit. */
const COMPARISON_BYTES = 8
/** A u64 with a bit for each of 64 rows, and the first of those rows. */
const PENDING_BYTES: usize = 16

/** The byte that holds the sign of a row's first dimension. */
function signsOf(row: i32): usize {
  const paddedDimensions = (dimensions + 15) & -16
  return signs + (row / BLOCK_ROWS) * paddedDimensions * LINE_BYTES + (row % BLOCK_ROWS) / 8
}

/** Takes 16 dimensions of 8 rows at a time. The last may reach into the next row, to fill planes that nothing reads. */
export function packSigns(rows: i32): void {
  for (let row = 0; row < rows; row += 8) {
    const first = signsOf(row)
    for (let dimension = 0; dimension < dimensions; dimension += 16) {
      let bytes = i8x16.splat(0)
      for (let bit = 7; bit >= 0; bit--) {
        const isNegative = i8x16.lt_s(v128.load(codes + (row + bit) * dimensions + dimension), i8x16.splat(0))
        bytes = i8x16.sub(i8x16.add(bytes, bytes), isNegative)
      }
      // Through memory, because a lane's number has to be a constant.
      v128.store(pending, bytes)
      for (let lane = 0; lane < 16; lane++) store<u8>(first + (dimension + lane) * LINE_BYTES, load<u8>(pending + lane))
    }
  }
}

/** The rows whose sign is not the query's. */
function differences(stripe: usize, group: usize, index: i32): v128 {
  const comparison = group + index * COMPARISON_BYTES
  return v128.xor(v128.load(stripe + load<u32>(comparison)), v128.load32_splat(comparison, 4))
}

/** The low digit of a + b + c. */
function sumOf(a: v128, b: v128, c: v128): v128 {
  return v128.xor(v128.xor(a, b), c)
}

/** The high digit of a + b + c. */
function carryOf(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c))
}

/**
 * Counts each row's differences in `count` comparisons, of which the first `doubled` count twice. Both are multiples
 * of eight, the number that a tree of adders takes at once (Harley and Seal's method).
 */
export function measureDistances(rows: i32, count: i32, doubled: i32): void {
  for (let at = 0; at * STRIPE_ROWS < rows; at++) {
    const stripe = signsOf(at * STRIPE_ROWS)
    let ones = i8x16.splat(0)
    let twos = ones
    let fours = ones
    let digit3 = ones
    let digit4 = ones
    let digit5 = ones
    let digit6 = ones
    let digit7 = ones
    for (let done = 0; done < count; done += 8) {
      if (done === doubled) {
        digit7 = digit6
        digit6 = digit5
        digit5 = digit4
        digit4 = digit3
        digit3 = fours
        fours = twos
        twos = ones
        ones = i8x16.splat(0)
      }
      const group = comparisons + done * COMPARISON_BYTES
      let a = differences(stripe, group, 0)
      let b = differences(stripe, group, 1)
      let twosA = carryOf(a, b, ones)
      ones = sumOf(a, b, ones)
      a = differences(stripe, group, 2)
      b = differences(stripe, group, 3)
      let twosB = carryOf(a, b, ones)
      ones = sumOf(a, b, ones)
      const foursA = carryOf(twosA, twosB, twos)
      twos = sumOf(twosA, twosB, twos)

      a = differences(stripe, group, 4)
      b = differences(stripe, group, 5)
      twosA = carryOf(a, b, ones)
      ones = sumOf(a, b, ones)
      a = differences(stripe, group, 6)
      b = differences(stripe, group, 7)
      twosB = carryOf(a, b, ones)
      ones = sumOf(a, b, ones)
      const foursB = carryOf(twosA, twosB, twos)
      twos = sumOf(twosA, twosB, twos)

      const carry3 = carryOf(foursA, foursB, fours)
      fours = sumOf(foursA, foursB, fours)
      const carry4 = v128.and(digit3, carry3)
      const carry5 = v128.and(digit4, carry4)
      const carry6 = v128.and(digit5, carry5)
      digit7 = v128.xor(digit7, v128.and(digit6, carry6))
      digit6 = v128.xor(digit6, carry6)
      digit5 = v128.xor(digit5, carry5)
      digit4 = v128.xor(digit4, carry4)
      digit3 = v128.xor(digit3, carry3)
    }
    const digits = distances + at * DISTANCE_BYTES
    v128.store(digits, ones, 0)
    v128.store(digits, twos, 16)
    v128.store(digits, fours, 32)
    v128.store(digits, digit3, 48)
    v128.store(digits, digit4, 64)
    v128.store(digits, digit5, 80)
    v128.store(digits, digit6, 96)
    v128.store(digits, digit7, 112)
    v128.store(digits, i8x16.splat(-1), UNSELECTED)
  }
}

/** One digit of `number`, for every row. */
function planeOf(number: i32, digit: i32): v128 {
  return i32x4.splat(-((number >> digit) & 1))
}

/** Queues `bits` at `end` unless there are none, and returns the new end. A branch here would be mispredicted. */
function enqueue(end: usize, bits: u64, firstRow: i32): usize {
  store<u64>(end, bits)
  store<i32>(end, firstRow, 8)
  return end + PENDING_BYTES * usize(bits !== 0)
}

/** Lists the rows from `start` up to `end` that are at most `furthest` away, and were not listed before. */
export function selectRows(start: i32, end: i32, furthest: i32): i32 {
  let queueEnd = pending
  // A distance is further if adding this to it carries out of the last digit.
  const addend = ~furthest
  const a0 = planeOf(addend, 0)
  const a1 = planeOf(addend, 1)
  const a2 = planeOf(addend, 2)
  const a3 = planeOf(addend, 3)
  const a4 = planeOf(addend, 4)
  const a5 = planeOf(addend, 5)
  const a6 = planeOf(addend, 6)
  const a7 = planeOf(addend, 7)
  let digits = distances + (start / STRIPE_ROWS) * DISTANCE_BYTES
  for (let row = start; row < end; row += STRIPE_ROWS, digits += DISTANCE_BYTES) {
    let isFurther = carryOf(v128.load(digits, 16), a1, v128.and(v128.load(digits, 0), a0))
    isFurther = carryOf(v128.load(digits, 48), a3, carryOf(v128.load(digits, 32), a2, isFurther))
    isFurther = carryOf(v128.load(digits, 80), a5, carryOf(v128.load(digits, 64), a4, isFurther))
    isFurther = carryOf(v128.load(digits, 112), a7, carryOf(v128.load(digits, 96), a6, isFurther))
    const bits = v128.andnot(v128.load(digits, UNSELECTED), isFurther)
    v128.store(digits, isFurther, UNSELECTED)
    queueEnd = enqueue(queueEnd, i64x2.extract_lane(bits, 0), row)
    queueEnd = enqueue(queueEnd, i64x2.extract_lane(bits, 1), row + 64)
  }

  // Each round takes one row from every entry, and keeps the entries that have more.
  let count = 0
  while (queueEnd > pending) {
    const roundEnd = queueEnd
    queueEnd = pending
    for (let entry = pending; entry < roundEnd; entry += PENDING_BYTES) {
      const bits = load<u64>(entry)
      const firstRow = load<i32>(entry, 8)
      const row = firstRow + i32(ctz(bits))
      store<i32>(selected + 4 * count, row)
      count += i32(row < end)
      queueEnd = enqueue(queueEnd, bits & (bits - 1), firstRow)
    }
  }
  return count
}
