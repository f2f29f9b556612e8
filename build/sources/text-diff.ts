/** The edits that turn one text into another, so that nobody has to count offsets. */
import type { Correction } from '../../functions/engine/spelling/correction.ts'
import { type Piece, piecesOf } from '../../functions/engine/spelling/own/rewrites.ts'

export type TextEdit = Pick<Correction, 'start' | 'end' | 'replacement'>

/** The alignment takes time and memory by the product of two texts' lengths. */
export const MOST_DIFF_CHARACTERS = 10_000

/** A piece with the white space before it. */
const unitsOf = (text: string, pieces: Piece[]) =>
  pieces.map(({ end }, at) => (at === 0 ? ' ' : '') + text.slice(at === 0 ? pieces[0].start : pieces[at - 1].end, end))

/** The places of the pieces that both texts have, in order: their longest common subsequence. */
function commonPlaces(typed: string[], wanted: string[]): [number, number][] {
  const width = wanted.length + 1
  const lengths = new Uint16Array((typed.length + 1) * width)
  for (let a = typed.length - 1; a >= 0; a--) {
    for (let b = wanted.length - 1; b >= 0; b--) {
      const at = a * width + b
      lengths[at] =
        typed[a] === wanted[b] ? lengths[at + width + 1] + 1 : Math.max(lengths[at + width], lengths[at + 1])
    }
  }
  const places: [number, number][] = []
  for (let [a, b] = [0, 0]; a < typed.length && b < wanted.length; ) {
    if (typed[a] === wanted[b]) places.push([a++, b++])
    else if (lengths[(a + 1) * width + b] >= lengths[a * width + b + 1]) a++
    else b++
  }
  return places
}

const SPACES = /(\s+)/

/** Neighbouring words that were each changed are edits of their own. */
function wordByWord(text: string, edit: TextEdit): TextEdit[] {
  const [typed, wanted] = [text.slice(edit.start, edit.end).split(SPACES), edit.replacement.split(SPACES)]
  const isAligned = typed.length === wanted.length && typed.every((word, at) => at % 2 === 0 || word === wanted[at])
  if (!isAligned || typed.join('').replace(/\s/g, '') === wanted.join('').replace(/\s/g, '')) return [edit]
  let end = edit.start
  return typed.flatMap((word, at) => {
    end += word.length
    return word === wanted[at] ? [] : { start: end - word.length, end, replacement: wanted[at] }
  })
}

/** In order, each of whole words or marks. A word that is only added or removed takes a neighbour with it. */
export function diffTexts(text: string, want: string): TextEdit[] {
  const [typed, wanted] = [piecesOf(text), piecesOf(want)]
  if (typed.length === 0 || wanted.length === 0)
    return text === want ? [] : [{ start: 0, end: text.length, replacement: want }]
  const common = commonPlaces(unitsOf(text, typed), unitsOf(want, wanted))
  const regions: { a: number; b: number; endA: number; endB: number }[] = []
  let [a, b] = [0, 0]
  for (const [endA, endB] of [...common, [typed.length, wanted.length]]) {
    if (endA > a || endB > b) {
      const region = { a, b, endA, endB }
      const spaceBefore = (source: string, pieces: Piece[], at: number) =>
        source.slice(pieces[at - 1]?.end ?? pieces[at].start, pieces[at].start)
      const isOneSided = endA === a || endB === b
      const isRespaced = !isOneSided && a > 0 && spaceBefore(text, typed, a) !== spaceBefore(want, wanted, b)
      if (a > 0 && (isOneSided || isRespaced)) Object.assign(region, { a: a - 1, b: b - 1 })
      else if (isOneSided) Object.assign(region, { endA: endA + 1, endB: endB + 1 })
      const last = regions.at(-1)
      if (last && region.a < last.endA) Object.assign(last, { endA: region.endA, endB: region.endB })
      else regions.push(region)
    }
    ;[a, b] = [endA + 1, endB + 1]
  }
  return regions.flatMap(({ a, b, endA, endB }) =>
    wordByWord(text, {
      start: typed[a].start,
      end: typed[endA - 1].end,
      replacement: want.slice(wanted[b].start, wanted[endB - 1].end),
    }),
  )
}
