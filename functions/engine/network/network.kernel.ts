/**
 * A context network's arithmetic, in plain SIMD. Inputs are 16-bit integers, because `dot_i16x8_s` makes eight products
 * at once where floats make four. Addresses are in bytes, and lengths are multiples of 32.
 *
 * A layer is its units' scales, their biases, and then its weights in blocks of 32 units. A block holds, for each pair of
 * inputs, the two weights of each of its units, so that `applyLayer` reads straight through it. Loads cost the most,
 * since workerd checks the bounds of each. So a 16-bit lane holds the weights of two units, 16 apart, a byte each.
 */

/** The integer that stands for 1 in a state, and for the largest value of any other input. */
declare const unit: f32

const BLOCK_UNITS: u32 = 32
const PAIR_BYTES: u32 = 2 * BLOCK_UNITS
/** Added to the weight in a low byte, so that it does not borrow from the high one. */
const LOW_BIAS = 128

/** Fills a layer's blocks from its stored codes, which have a row for each unit. */
export function arrangeWeights(layer: u32, codes: u32, inputs: u32, units: u32): void {
  const toHighUnit = (BLOCK_UNITS / 2) * inputs
  let to = layer + 8 * units
  for (let block: u32 = 0; block < units; block += BLOCK_UNITS) {
    for (let input: u32 = 0; input < inputs; input += 2) {
      for (let from = codes + block * inputs + input, end = to + PAIR_BYTES; to < end; to += 4, from += inputs) {
        store<u8>(to, load<i8>(from) + LOW_BIAS)
        store<u8>(to, load<i8>(from + toHighUnit), 1)
        store<u8>(to, load<i8>(from, 1) + LOW_BIAS, 2)
        store<u8>(to, load<i8>(from + toHighUnit, 1), 3)
      }
    }
  }
}

function addProducts(sums: v128, weights: v128, pair: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(weights, pair))
}

/** The sum of `length` 16-bit values, in every lane. */
function sumOf(values: u32, length: u32): v128 {
  let sums = i32x4.splat(0)
  for (let at: u32 = 0; at < 2 * length; at += 16) sums = addProducts(sums, v128.load(values + at), i16x8.splat(1))
  sums = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1))
  return i32x4.add(sums, i32x4.shuffle(sums, sums, 1, 0, 3, 2))
}

/** The low bytes' part of the sums of whole weights. Those may have overflowed, but the difference is exact. */
function lowSums(whole: v128, high: v128, bias: v128): v128 {
  return i32x4.sub(i32x4.sub(whole, i32x4.shl(high, 8)), bias)
}

/** to = sums × the units' scales × `inputScale` + their biases, for each block of units. */
export function applyLayer(to: u32, layer: u32, from: u32, inputScale: f32, inputs: u32, units: u32): void {
  const bias = i32x4.mul(sumOf(from, inputs), i32x4.splat(LOW_BIAS))
  let weights = layer + 8 * units
  for (let block = to; block < to + 4 * units; block += 4 * BLOCK_UNITS) {
    let a = i32x4.splat(0)
    let b = a
    let c = a
    let d = a
    let e = a
    let f = a
    let g = a
    let h = a
    let input = from
    do {
      const pair = v128.load32_splat(input)
      let both = v128.load(weights, 0)
      a = addProducts(a, both, pair)
      e = addProducts(e, i16x8.shr_s(both, 8), pair)
      both = v128.load(weights, 16)
      b = addProducts(b, both, pair)
      f = addProducts(f, i16x8.shr_s(both, 8), pair)
      both = v128.load(weights, 32)
      c = addProducts(c, both, pair)
      g = addProducts(g, i16x8.shr_s(both, 8), pair)
      both = v128.load(weights, 48)
      d = addProducts(d, both, pair)
      h = addProducts(h, i16x8.shr_s(both, 8), pair)
      weights += PAIR_BYTES
      input += 4
    } while (input !== from + 2 * inputs)
    v128.store(block, lowSums(a, e, bias), 0)
    v128.store(block, lowSums(b, f, bias), 16)
    v128.store(block, lowSums(c, g, bias), 32)
    v128.store(block, lowSums(d, h, bias), 48)
    v128.store(block, e, 64)
    v128.store(block, f, 80)
    v128.store(block, g, 96)
    v128.store(block, h, 112)
  }
  const factor = f32x4.splat(inputScale)
  for (let at: u32 = 0; at < 4 * units; at += 16) {
    const product = f32x4.mul(f32x4.convert_i32x4_s(v128.load(to + at)), f32x4.mul(v128.load(layer + at), factor))
    v128.store(to + at, f32x4.add(product, v128.load(layer + 4 * units + at)))
  }
}

/** Only the biases are left. */
export function applyLayerToZeros(to: u32, layer: u32, units: u32): void {
  memory.copy(to, layer + 4 * units, 4 * units)
}

export function widen(to: u32, codes: u32, length: u32): void {
  for (let at: u32 = 0; at < length; at += 8) v128.store(to + 2 * at, v128.load8x8_s(codes + at))
}

/** Puts two states side by side. */
export function join(to: u32, left: u32, right: u32, size: u32): void {
  for (let at: u32 = 0; at < 2 * size; at += 16) {
    v128.store(to + at, v128.load(left + at))
    v128.store(to + 2 * size + at, v128.load(right + at))
  }
}

/** Rounds four floats to 16-bit integers. Adding 1.5 × 2^23 leaves a float's nearest integer in its low bits. */
function storeRounded(to: u32, values: v128): void {
  const bits = f32x4.add(values, f32x4.splat(12582912))
  v128.store64_lane(to, i16x8.shuffle(bits, bits, 0, 2, 4, 6, 0, 2, 4, 6), 0)
}

/** Turns floats into a layer's input, and gives its scale. Values are first raised to `floor`: 0 makes a ReLU. */
export function quantise(to: u32, from: u32, length: u32, floor: f32): f32 {
  const floors = f32x4.splat(floor)
  let most = f32x4.splat(1e-9)
  for (let at: u32 = 0; at < length; at += 4) {
    most = f32x4.pmax(most, f32x4.abs(f32x4.pmax(v128.load(from + 4 * at), floors)))
  }
  most = f32x4.pmax(most, f32x4.shuffle(most, most, 2, 3, 0, 1))
  most = f32x4.pmax(most, f32x4.shuffle(most, most, 1, 0, 3, 2))
  const factor = f32x4.div(f32x4.splat(unit), most)
  for (let at: u32 = 0; at < length; at += 4) {
    storeRounded(to + 2 * at, f32x4.mul(f32x4.pmax(v128.load(from + 4 * at), floors), factor))
  }
  return f32x4.extract_lane(most, 0) / unit
}

/** Lambert's continued fraction, cut after seven terms. It reaches 1 at 4.97, and is never off by more than 0.0001. */
function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-4.97)), f32x4.splat(4.97))
  const square = f32x4.mul(x, x)
  let above = f32x4.mul(f32x4.add(square, f32x4.splat(378)), square)
  above = f32x4.mul(f32x4.add(above, f32x4.splat(17325)), square)
  above = f32x4.mul(f32x4.add(above, f32x4.splat(135135)), x)
  let below = f32x4.mul(f32x4.add(f32x4.mul(square, f32x4.splat(28)), f32x4.splat(3150)), square)
  below = f32x4.mul(f32x4.add(below, f32x4.splat(62370)), square)
  return f32x4.div(above, f32x4.add(below, f32x4.splat(135135)))
}

/** Four 16-bit integers as floats. `at` counts the bytes of floats. */
function loadShorts(shorts: u32, at: u32): v128 {
  return f32x4.convert_i32x4_s(v128.load16x4_s(shorts + (at >> 1)))
}

/** One step of a GRU, from the products of its two layers. Those of `input` are quantised. It overwrites `recurrent`. */
export function step(state: u32, previous: u32, input: u32, inputScale: f32, recurrent: u32, size: u32): void {
  const part = size << 2
  const scale = f32x4.splat(inputScale)
  const half = f32x4.splat(0.5)
  // The reset and update gates: σ(x) = (1 + tanh(x / 2)) / 2.
  for (let at: u32 = 0; at < 2 * part; at += 16) {
    const sum = f32x4.add(f32x4.mul(loadShorts(input, at), scale), v128.load(recurrent + at))
    v128.store(recurrent + at, f32x4.add(half, f32x4.mul(half, tanh(f32x4.mul(half, sum)))))
  }
  for (let at: u32 = 0; at < part; at += 16) {
    const recalled = f32x4.mul(v128.load(recurrent + at), v128.load(recurrent + 2 * part + at))
    const given = f32x4.mul(loadShorts(input, 2 * part + at), scale)
    const fresh = f32x4.mul(tanh(f32x4.add(given, recalled)), f32x4.splat(unit))
    const change = f32x4.sub(loadShorts(previous, at), fresh)
    storeRounded(state + (at >> 1), f32x4.add(fresh, f32x4.mul(v128.load(recurrent + part + at), change)))
  }
}

/** The product of a predicted vector with one word's codes. */
function dot(vector: u32, codes: u32, length: u32): i32 {
  let sums = i32x4.splat(0)
  for (const end = codes + length; codes < end; codes += 32, vector += 64) {
    sums = addProducts(sums, v128.load8x8_s(codes, 0), v128.load(vector, 0))
    sums = addProducts(sums, v128.load8x8_s(codes, 8), v128.load(vector, 16))
    sums = addProducts(sums, v128.load8x8_s(codes, 16), v128.load(vector, 32))
    sums = addProducts(sums, v128.load8x8_s(codes, 24), v128.load(vector, 48))
  }
  sums = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1))
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1)
}

declare const outputCodes: u32
declare const outputScales: u32
declare const outputBiases: u32
declare const embeddingSize: u32

export function score(vector: u32, scale: f32, row: u32): f32 {
  const product = <f32>dot(vector, outputCodes + row * embeddingSize, embeddingSize)
  return product * scale * load<f32>(outputScales + 4 * row) + load<f32>(outputBiases + 4 * row)
}

/** Replaces each row in a list by its score. */
export function scoreAll(vector: u32, scale: f32, list: u32, count: u32): void {
  for (let at = list; at < list + 4 * count; at += 4) store<f32>(at, score(vector, scale, load<u32>(at)))
}
