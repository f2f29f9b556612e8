/** Adds `weight × vector` to `sum`, in place. */
export function addScaled(sum: Float32Array, vector: Float32Array, weight: number): Float32Array {
  for (let at = 0; at < vector.length; at++) sum[at] += weight * vector[at]
  return sum
}
