/**
 * Arithmetic on rows of floats. A row is a whole number of cache lines, each four SIMD vectors. A list is an array of
 * row addresses, with a weight for each in an array beside it. Loops hold one line in registers and run down the list.
 */

declare const rowBytes: u32

export const LANES = 4
const LINE_BYTES: u32 = 64

/** Takes what `prefetch` loads, or the compiler would drop the loads. */
export let prefetched: u32 = 0

export function entry(array: u32, index: u32): u32 {
  return load<u32>(array + (index << 2))
}

export function put<Value>(array: u32, index: u32, value: Value): void {
  store<Value>(array + (index << 2), value)
}

/** A fused multiply-add would save 5% of the time, but it rounds differently from one machine or Node to the next. */
export function multiplyAdd(a: v128, b: v128, sum: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), sum)
}

/** WebAssembly has no prefetch instruction, but loads that nothing waits for miss the cache side by side. */
export function prefetch(row: u32): void {
  let bits: u32 = 0
  for (let at = row, end = row + rowBytes; at < end; at += LINE_BYTES) bits |= load<u32>(at)
  prefetched |= bits
}

/** The sums of the lanes of four vectors, as one vector. */
function sumLanes(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7))
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7))
  return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7))
}

/** The products of the line at `at` with x0 to x3, summed lane by lane. */
function dotLine(at: u32, x0: v128, x1: v128, x2: v128, x3: v128): v128 {
  const half = multiplyAdd(v128.load(at, 16), x1, f32x4.mul(v128.load(at, 0), x0))
  return multiplyAdd(v128.load(at, 48), x3, multiplyAdd(v128.load(at, 32), x2, half))
}

/** The dot products of `source` with the first four rows of a list. */
export function dotFour(source: u32, rows: u32): v128 {
  const a = entry(rows, 0)
  const b = entry(rows, 1)
  const c = entry(rows, 2)
  const d = entry(rows, 3)
  let sumA = f32x4.splat(0)
  let sumB = sumA
  let sumC = sumA
  let sumD = sumA
  for (let line: u32 = 0; line < rowBytes; line += LINE_BYTES) {
    const x0 = v128.load(source + line, 0)
    const x1 = v128.load(source + line, 16)
    const x2 = v128.load(source + line, 32)
    const x3 = v128.load(source + line, 48)
    sumA = f32x4.add(sumA, dotLine(a + line, x0, x1, x2, x3))
    sumB = f32x4.add(sumB, dotLine(b + line, x0, x1, x2, x3))
    sumC = f32x4.add(sumC, dotLine(c + line, x0, x1, x2, x3))
    sumD = f32x4.add(sumD, dotLine(d + line, x0, x1, x2, x3))
  }
  return sumLanes(sumA, sumB, sumC, sumD)
}

function storeLine(at: u32, x0: v128, x1: v128, x2: v128, x3: v128): void {
  v128.store(at, x0, 0)
  v128.store(at, x1, 16)
  v128.store(at, x2, 32)
  v128.store(at, x3, 48)
}

/** sum = Σ weight × row */
export function gather(sum: u32, rows: u32, weights: u32, count: u32): void {
  for (let line: u32 = 0; line < rowBytes; line += LINE_BYTES) {
    let sum0 = f32x4.splat(0)
    let sum1 = sum0
    let sum2 = sum0
    let sum3 = sum0
    for (let index: u32 = 0; index < count; index++) {
      const at = entry(rows, index) + line
      const weight = v128.load32_splat(weights + (index << 2))
      sum0 = multiplyAdd(v128.load(at, 0), weight, sum0)
      sum1 = multiplyAdd(v128.load(at, 16), weight, sum1)
      sum2 = multiplyAdd(v128.load(at, 32), weight, sum2)
      sum3 = multiplyAdd(v128.load(at, 48), weight, sum3)
    }
    storeLine(sum + line, sum0, sum1, sum2, sum3)
  }
}

/** row += weight × source, for each row */
export function scatter(source: u32, rows: u32, weights: u32, count: u32): void {
  for (let line: u32 = 0; line < rowBytes; line += LINE_BYTES) {
    const x0 = v128.load(source + line, 0)
    const x1 = v128.load(source + line, 16)
    const x2 = v128.load(source + line, 32)
    const x3 = v128.load(source + line, 48)
    for (let index: u32 = 0; index < count; index++) {
      const at = entry(rows, index) + line
      const weight = v128.load32_splat(weights + (index << 2))
      storeLine(
        at,
        multiplyAdd(x0, weight, v128.load(at, 0)),
        multiplyAdd(x1, weight, v128.load(at, 16)),
        multiplyAdd(x2, weight, v128.load(at, 32)),
        multiplyAdd(x3, weight, v128.load(at, 48)),
      )
    }
  }
}

/** `gather` into `sum` and `scatter` from `source` in one pass, which loads each row once. */
export function exchange(sum: u32, source: u32, rows: u32, weights: u32, count: u32): void {
  for (let line: u32 = 0; line < rowBytes; line += LINE_BYTES) {
    const x0 = v128.load(source + line, 0)
    const x1 = v128.load(source + line, 16)
    const x2 = v128.load(source + line, 32)
    const x3 = v128.load(source + line, 48)
    let sum0 = f32x4.splat(0)
    let sum1 = sum0
    let sum2 = sum0
    let sum3 = sum0
    for (let index: u32 = 0; index < count; index++) {
      const at = entry(rows, index) + line
      const weight = v128.load32_splat(weights + (index << 2))
      const y0 = v128.load(at, 0)
      const y1 = v128.load(at, 16)
      const y2 = v128.load(at, 32)
      const y3 = v128.load(at, 48)
      sum0 = multiplyAdd(y0, weight, sum0)
      sum1 = multiplyAdd(y1, weight, sum1)
      sum2 = multiplyAdd(y2, weight, sum2)
      sum3 = multiplyAdd(y3, weight, sum3)
      storeLine(
        at,
        multiplyAdd(x0, weight, y0),
        multiplyAdd(x1, weight, y1),
        multiplyAdd(x2, weight, y2),
        multiplyAdd(x3, weight, y3),
      )
    }
    storeLine(sum + line, sum0, sum1, sum2, sum3)
  }
}
