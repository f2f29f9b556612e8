/** Stems by spelling alone, in any language that adds prefixes and suffixes. */

/** Shorter beginnings are shared by chance. */
const MIN_STEM_LENGTH = 3
/** An ending may replace this many of a stem's letters, as in `city` and `cities`, or `mexico` and `mexican`. */
const MOST_REPLACED = 2

export function sharedStart(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

export function sharesStem(a: string, b: string): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a]
  if (shorter.length >= MIN_STEM_LENGTH && longer.endsWith(shorter)) return true
  return sharedStart(a, b) >= Math.max(MIN_STEM_LENGTH, shorter.length - MOST_REPLACED)
}

/** The spellings that `c` may have after the change that makes `b` of `a`. An ending may drop or double a letter. */
export function changedAlike(a: string, b: string, c: string): string[] {
  if (!sharesStem(a, b)) return []
  if (b.endsWith(a)) return [b.slice(0, -a.length) + c]
  if (a.endsWith(b)) return c.startsWith(a.slice(0, -b.length)) ? [c.slice(a.length - b.length)] : []
  const [dropped, added] = [a, b].map((word) => word.slice(sharedStart(a, b)))
  const stem = c.endsWith(dropped) ? c.slice(0, c.length - dropped.length) : c
  return [stem, stem.slice(0, -1), stem + stem.slice(-1)].map((start) => start + added).filter((word) => word !== c)
}
