/** Hashes that shards depend on: a change here is a change of format. */

export const EMPTY_HASH = 0x2545f491

/** Folds one more number into a hash. */
export function extendHash(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1)
  return mixed ^ (mixed >>> 15)
}

/** Folds a text into a hash, from `start` on. */
export function hashFrom(hashSoFar: number, text: string, start: number): number {
  let hash = hashSoFar
  for (let at = start; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at))
  return hash
}

export const hashText = (text: string) => hashFrom(EMPTY_HASH, text, 0)
