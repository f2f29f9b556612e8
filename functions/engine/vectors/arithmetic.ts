import { addScaled } from '../structures/add-scaled.ts'

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  let at = 0
  // Unrolled by four, so that the processor can overlap the additions.
  for (; at + 4 <= a.length; at += 4) {
    sum += a[at] * b[at] + a[at + 1] * b[at + 1] + (a[at + 2] * b[at + 2] + a[at + 3] * b[at + 3])
  }
  for (; at < a.length; at++) sum += a[at] * b[at]
  return sum
}

export const lengthOf = (vector: Float32Array) => Math.sqrt(dot(vector, vector))

/** Scales to unit length, in place. A zero vector stays zero. */
export function normalize(vector: Float32Array): Float32Array {
  const scale = 1 / (lengthOf(vector) || 1)
  for (let at = 0; at < vector.length; at++) vector[at] *= scale
  return vector
}

/** The unit vector along a weighted sum of at least one vector. */
export function blend(terms: readonly (readonly [vector: Float32Array, weight: number])[]): Float32Array {
  const sum = new Float32Array(terms[0][0].length)
  for (const [vector, weight] of terms) addScaled(sum, vector, weight)
  return normalize(sum)
}

/** `Math.round` takes a branch that cannot be predicted. */
export const nearestInteger = (value: number) => Math.floor(value + 0.5)

/** Writes a vector's int8 codes, and returns the scale that gives them unit length. */
export function quantize(vector: Float32Array, codes: Int8Array, largestCode = 127): number {
  let largest = 0
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at]))
  let squares = 0
  for (let at = 0; at < vector.length; at++) {
    codes[at] = nearestInteger((largestCode * vector[at]) / largest)
    squares += codes[at] * codes[at]
  }
  return squares > 0 ? 1 / Math.sqrt(squares) : 0
}

/** Replies give four decimals, because int8 codes are not precise enough for more. */
export const rounded = (value: number) => nearestInteger(value * 1e4) / 1e4
