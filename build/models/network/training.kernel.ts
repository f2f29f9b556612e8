/**
 * Float arithmetic for training a network. Addresses and strides are in bytes. A matrix is the address of its first row
 * and the stride between rows, and is a multiple of 8 floats wide.
 */

/** A product is summed this many terms at a time, so that what a tile reads stays in the first-level cache. */
const DEPTH_BLOCK: u32 = 128

function multiplyAdd(a: v128, b: v128, sum: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f32x4.relaxed_madd(a, b, sum) : f32x4.add(f32x4.mul(a, b), sum)
}

function sumLanes(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3)
}

/** `multiply` for 8 columns. Tiles of 4 rows keep 8 sums in registers, enough to hide the multiplier's latency. */
function multiplyPanel(
  c: u32,
  cStride: u32,
  base: u32,
  baseStride: u32,
  a: u32,
  aStride: u32,
  aStep: u32,
  b: u32,
  bStride: u32,
  rows: u32,
  depth: u32,
): void {
  const bEnd = b + depth * bStride
  for (; rows >= 4; rows -= 4, a += 4 * aStride, c += 4 * cStride, base += 4 * baseStride) {
    let left0 = v128.load(base)
    let right0 = v128.load(base, 16)
    let left1 = v128.load(base + baseStride)
    let right1 = v128.load(base + baseStride, 16)
    let left2 = v128.load(base + 2 * baseStride)
    let right2 = v128.load(base + 2 * baseStride, 16)
    let left3 = v128.load(base + 3 * baseStride)
    let right3 = v128.load(base + 3 * baseStride, 16)
    let aAt = a
    let bAt = b
    do {
      const left = v128.load(bAt)
      const right = v128.load(bAt, 16)
      let factor = v128.load32_splat(aAt)
      left0 = multiplyAdd(factor, left, left0)
      right0 = multiplyAdd(factor, right, right0)
      factor = v128.load32_splat(aAt + aStride)
      left1 = multiplyAdd(factor, left, left1)
      right1 = multiplyAdd(factor, right, right1)
      factor = v128.load32_splat(aAt + 2 * aStride)
      left2 = multiplyAdd(factor, left, left2)
      right2 = multiplyAdd(factor, right, right2)
      factor = v128.load32_splat(aAt + 3 * aStride)
      left3 = multiplyAdd(factor, left, left3)
      right3 = multiplyAdd(factor, right, right3)
      aAt += aStep
      bAt += bStride
    } while (bAt !== bEnd)
    v128.store(c, left0)
    v128.store(c, right0, 16)
    v128.store(c + cStride, left1)
    v128.store(c + cStride, right1, 16)
    v128.store(c + 2 * cStride, left2)
    v128.store(c + 2 * cStride, right2, 16)
    v128.store(c + 3 * cStride, left3)
    v128.store(c + 3 * cStride, right3, 16)
  }
  for (; rows > 0; rows--, a += aStride, c += cStride, base += baseStride) {
    let left = v128.load(base)
    let right = v128.load(base, 16)
    for (let aAt = a, bAt = b; bAt !== bEnd; aAt += aStep, bAt += bStride) {
      const factor = v128.load32_splat(aAt)
      left = multiplyAdd(factor, v128.load(bAt), left)
      right = multiplyAdd(factor, v128.load(bAt, 16), right)
    }
    v128.store(c, left)
    v128.store(c, right, 16)
  }
}

/** c = base + a × b. `aStep` lies between the values of a row of `a`, so `a` may be a transposed matrix. */
export function multiply(
  c: u32,
  cStride: u32,
  base: u32,
  baseStride: u32,
  a: u32,
  aStride: u32,
  aStep: u32,
  b: u32,
  bStride: u32,
  rows: u32,
  columns: u32,
  depth: u32,
): void {
  for (let done: u32 = 0; done < depth; done += DEPTH_BLOCK) {
    const aBlock = a + done * aStep
    const bBlock = b + done * bStride
    const terms = min(DEPTH_BLOCK, depth - done)
    for (let at: u32 = 0; at < columns << 2; at += 32) {
      multiplyPanel(c + at, cStride, base + at, baseStride, aBlock, aStride, aStep, bBlock + at, bStride, rows, terms)
    }
    base = c
    baseStride = cStride
  }
}

export function transpose(to: u32, toStride: u32, from: u32, fromStride: u32, rows: u32, columns: u32): void {
  for (let row: u32 = 0; row < rows; row++, from += fromStride, to += 4) {
    for (let column: u32 = 0; column < columns; column++)
      store<f32>(to + column * toStride, load<f32>(from + (column << 2)))
  }
}

export function copy(to: u32, from: u32, length: u32): void {
  for (let at: u32 = 0; at < length << 2; at += 16) v128.store(to + at, v128.load(from + at))
}

export function clear(to: u32, length: u32): void {
  for (let at: u32 = 0; at < length << 2; at += 16) v128.store(to + at, f32x4.splat(0))
}

export function dot(a: u32, b: u32, length: u32): f32 {
  let left = f32x4.splat(0)
  let right = left
  for (let at: u32 = 0; at < length << 2; at += 32) {
    left = multiplyAdd(v128.load(a + at), v128.load(b + at), left)
    right = multiplyAdd(v128.load(a + at, 16), v128.load(b + at, 16), right)
  }
  return sumLanes(f32x4.add(left, right))
}

export function addScaled(to: u32, from: u32, factor: f32, length: u32): void {
  const factors = f32x4.splat(factor)
  for (let at: u32 = 0; at < length << 2; at += 16) {
    v128.store(to + at, multiplyAdd(v128.load(from + at), factors, v128.load(to + at)))
  }
}

export function scale(values: u32, factor: f32, length: u32): void {
  for (let at = values; at < values + (length << 2); at += 16)
    v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(factor)))
}

/** Zeroes each value whose `gate` is not positive. That is a ReLU if they are the same row, and else its gradient. */
export function keepWherePositive(values: u32, gates: u32, length: u32): void {
  for (let at: u32 = 0; at < length << 2; at += 16) {
    v128.store(values + at, v128.and(v128.load(values + at), f32x4.gt(v128.load(gates + at), f32x4.splat(0))))
  }
}

/** e^x to five digits, as 2^whole × a polynomial in the rest. x is held within ±30, far from overflow and denormals. */
function exp(x: v128): v128 {
  const power = f32x4.mul(f32x4.pmin(f32x4.pmax(x, f32x4.splat(-30)), f32x4.splat(30)), f32x4.splat(<f32>Math.LOG2E))
  // Adding 1.5 × 2^23 rounds to a whole number, and leaves that number in the low bits.
  const rounder = f32x4.splat(12582912)
  const rounded = f32x4.add(power, rounder)
  const rest = f32x4.sub(power, f32x4.sub(rounded, rounder))
  let series = multiplyAdd(rest, f32x4.splat(0.009666368), f32x4.splat(0.05592198))
  series = multiplyAdd(rest, series, f32x4.splat(0.2402235))
  series = multiplyAdd(rest, series, f32x4.splat(0.693121))
  return i32x4.add(multiplyAdd(rest, series, f32x4.splat(1)), i32x4.shl(rounded, 23))
}

function sigmoid(x: v128): v128 {
  return f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), exp(f32x4.neg(x))))
}

/** Replaces each value by its exponential, and gives their sum. */
export function exponentiate(values: u32, length: u32): f32 {
  let sum = f32x4.splat(0)
  for (let at = values; at < values + (length << 2); at += 16) {
    const value = exp(v128.load(at))
    v128.store(at, value)
    sum = f32x4.add(sum, value)
  }
  return sumLanes(sum)
}

/**
 * One step of a GRU. `gates` and `recurrent` hold the products of its two layers, each in three parts:
 *
 *     reset = σ(gates₀ + recurrent₀)    update = σ(gates₁ + recurrent₁)    fresh = tanh(gates₂ + reset × recurrent₂)
 *     state = fresh + update × (previous − fresh)
 *
 * `gates` is left holding reset, update and fresh.
 */
export function stepForward(state: u32, previous: u32, gates: u32, recurrent: u32, size: u32): void {
  const part = size << 2
  for (let at: u32 = 0; at < part; at += 16) {
    const own = gates + at
    const other = recurrent + at
    v128.store(own, sigmoid(f32x4.add(v128.load(own), v128.load(other))))
    v128.store(own + part, sigmoid(f32x4.add(v128.load(own + part), v128.load(other + part))))
  }
  for (let at: u32 = 0; at < part; at += 16) {
    const own = gates + at
    const sum = multiplyAdd(v128.load(own), v128.load(recurrent + at + 2 * part), v128.load(own + 2 * part))
    const fresh = multiplyAdd(sigmoid(f32x4.add(sum, sum)), f32x4.splat(2), f32x4.splat(-1))
    v128.store(own + 2 * part, fresh)
    v128.store(state + at, multiplyAdd(v128.load(own + part), f32x4.sub(v128.load(previous + at), fresh), fresh))
  }
}

/** Replaces `gates` and `recurrent` by their gradients, and adds what passes the update gate to `previousGradient`. */
export function stepBackward(
  gradient: u32,
  previousGradient: u32,
  previous: u32,
  gates: u32,
  recurrent: u32,
  size: u32,
): void {
  const part = size << 2
  const one = f32x4.splat(1)
  for (let at: u32 = 0; at < part; at += 16) {
    const own = gates + at
    const other = recurrent + at
    const reset = v128.load(own)
    const update = v128.load(own + part)
    const fresh = v128.load(own + 2 * part)
    const kept = f32x4.mul(v128.load(gradient + at), update)
    const replaced = f32x4.sub(v128.load(gradient + at), kept)
    const ofFresh = f32x4.mul(replaced, f32x4.sub(one, f32x4.mul(fresh, fresh)))
    const ofUpdate = f32x4.mul(f32x4.mul(replaced, update), f32x4.sub(v128.load(previous + at), fresh))
    const ofRecurrent = f32x4.mul(ofFresh, reset)
    const ofReset = f32x4.mul(f32x4.mul(ofRecurrent, v128.load(other + 2 * part)), f32x4.sub(one, reset))
    v128.store(own, ofReset)
    v128.store(other, ofReset)
    v128.store(own + part, ofUpdate)
    v128.store(other + part, ofUpdate)
    v128.store(own + 2 * part, ofFresh)
    v128.store(other + 2 * part, ofRecurrent)
    v128.store(previousGradient + at, f32x4.add(v128.load(previousGradient + at), kept))
  }
}

/** One step of AdamW. The means and the mean squares follow the weights, `length` floats each. */
export function adam(
  weights: u32,
  gradients: u32,
  length: u32,
  meanRate: f32,
  squareRate: f32,
  rate: f32,
  kept: f32,
): void {
  const bytes = length << 2
  for (let at: u32 = 0; at < bytes; at += 16) {
    const weight = weights + at
    const gradient = v128.load(gradients + at)
    let mean = v128.load(weight + bytes)
    let square = v128.load(weight + 2 * bytes)
    mean = multiplyAdd(f32x4.sub(gradient, mean), f32x4.splat(meanRate), mean)
    square = multiplyAdd(f32x4.sub(f32x4.mul(gradient, gradient), square), f32x4.splat(squareRate), square)
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-8)))
    v128.store(weight + bytes, mean)
    v128.store(weight + 2 * bytes, square)
    v128.store(weight, multiplyAdd(step, f32x4.splat(-rate), f32x4.mul(v128.load(weight), f32x4.splat(kept))))
  }
}
