/** Hashes that shards depend on: a change here is a change of format. */

export const EMPTY_HASH = 0x2545f491

/** Folds one more number into a hash. */
export function extendHash(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1)
  return mixed ^ (mixed >>> 15)
}

export function hashText(text: string): number {
  let hash = EMPTY_HASH
  for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at))
  return hash
}
