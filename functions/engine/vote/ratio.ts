/** The likeness of two strings as Python's `difflib.SequenceMatcher` measures it (Ratcliff and Obershelp). */

/** Counts the characters of the first longest common block, then does the same to the left and to the right of it. */
function countMatches(a: number[], aFrom: number, aTo: number, b: number[], bFrom: number, bTo: number): number {
  let size = 0
  let aStart = aFrom
  let bStart = bFrom
  for (let i = aFrom; i + size < aTo; i++) {
    for (let j = bFrom; j + size < bTo; j++) {
      let length = 0
      while (i + length < aTo && j + length < bTo && a[i + length] === b[j + length]) length++
      if (length <= size) continue
      size = length
      aStart = i
      bStart = j
    }
  }
  if (size === 0) return 0
  const before = countMatches(a, aFrom, aStart, b, bFrom, bStart)
  return before + size + countMatches(a, aStart + size, aTo, b, bStart + size, bTo)
}

export function codePointsOf(text: string): number[] {
  const points: number[] = []
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) as number
    points.push(point)
    if (point > 0xffff) at++
  }
  return points
}

export const ratioOf = (matches: number, totalLength: number) => (2 * matches) / totalLength

/** Not symmetric. Python ignores common characters in a `word` of 200 or more, which no token reaches. */
export const ratio = (candidate: number[], word: number[]): number =>
  ratioOf(countMatches(candidate, 0, candidate.length, word, 0, word.length), candidate.length + word.length)
