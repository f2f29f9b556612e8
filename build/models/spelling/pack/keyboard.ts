/** Slips of the fingers, which need no examples: they follow from where the keys are. */
import { type EditProbabilities, editKey } from '../../../counts/edits.ts'

/** The share of each kind among slips. */
const SLIPS = { omit: 0.3, swap: 0.2, miss: 0.27, double: 0.08, add: 0.15 }
const LETTERS_PER_WORD = 6

/** Each key's neighbours. A row lies half a key to the right of the row above. */
function neighbouringKeys(rows: readonly string[]): Map<string, string[]> {
  const around = [
    [0, -1],
    [0, 1],
    [-1, 0],
    [-1, 1],
    [1, -1],
    [1, 0],
  ]
  return new Map(
    rows.flatMap((keys, row) =>
      [...keys].map((key, column) => [
        key,
        around.flatMap(([down, right]) => rows[row + down]?.[column + right] ?? []),
      ]),
    ),
  )
}

export function keyboardEdits(rows: readonly string[], alphabet: readonly string[]): EditProbabilities {
  const neighbours = neighbouringKeys(rows)
  const edits: EditProbabilities = new Map()
  const add = (meant: string, typed: string, share: number) =>
    edits.set(editKey(meant, typed), share / LETTERS_PER_WORD)
  for (const letter of alphabet) {
    add(letter, '', SLIPS.omit)
    add(letter, letter + letter, SLIPS.double)
    for (const next of alphabet) if (next !== letter) add(letter + next, next + letter, SLIPS.swap)
    const near = neighbours.get(letter) ?? []
    for (const key of near) {
      add(letter, key, SLIPS.miss / near.length)
      add(letter, letter + key, SLIPS.add / near.length / 2)
      add(letter, key + letter, SLIPS.add / near.length / 2)
    }
  }
  return edits
}
