/** Slips of the fingers, which need no examples: they follow from where the keys are. */
import type { Keyboard } from '../../../../functions/engine/spelling/channel/keyboard.ts'
import { type EditProbabilities, editKey } from '../../../counts/edits.ts'

/** The share of each kind among slips, about as studies of typing find them. */
const SLIPS = { omitted: 0.3, swapped: 0.2, nearKey: 0.27, doubled: 0.08, strayKey: 0.15 }
const LETTERS_PER_WORD = 6

export function keyboardEdits(keyboard: Keyboard, alphabet: readonly string[]): EditProbabilities {
  const edits: EditProbabilities = new Map()
  const add = (meant: string, typed: string, share: number) =>
    edits.set(editKey(meant, typed), share / LETTERS_PER_WORD)
  for (const letter of alphabet) {
    add(letter, '', SLIPS.omitted)
    add(letter, letter + letter, SLIPS.doubled)
    for (const next of alphabet) if (next !== letter) add(letter + next, next + letter, SLIPS.swapped)
    const near = keyboard.near(letter)
    for (const key of near) {
      add(letter, key, SLIPS.nearKey / near.length)
      add(letter, letter + key, SLIPS.strayKey / near.length / 2)
      add(letter, key + letter, SLIPS.strayKey / near.length / 2)
    }
  }
  return edits
}
