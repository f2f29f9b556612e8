/** Makes misspellings of any word, from the same edit probabilities that the channel has. */
import { MAX_PIECE_LENGTH, WORD_END, WORD_START } from '../../../../functions/engine/spelling/channel/edit-costs.ts'
import type { EditProbabilities } from '../../../counts/edits.ts'
import type { Random } from '../../../support/random.ts'

type Edit = [start: number, end: number, typed: string]

const WHOLE_WORD = /^\^[^^$]+\$$/

export class TypoMaker {
  readonly #editsOf = new Map<string, [typed: string, probability: number][]>()
  readonly #totals = new Map<string, number>()
  readonly #firstLetterWeight: number
  readonly #random: Random

  /** `firstLetterWeight` says how much less often a word's first letter goes wrong than another. */
  constructor(edits: EditProbabilities, firstLetterWeight: number, random: Random) {
    this.#firstLetterWeight = firstLetterWeight
    this.#random = random
    for (const [edit, probability] of edits) {
      const [meant, typed] = edit.split('\t')
      if (!this.#editsOf.has(meant)) this.#editsOf.set(meant, [])
      this.#editsOf.get(meant)?.push([typed, probability])
      this.#totals.set(meant, (this.#totals.get(meant) ?? 0) + probability)
    }
  }

  misspell(word: string, edits = 1): string {
    let marked = WORD_START + word + WORD_END
    for (let made = 0; made < edits; made++) {
      const edit = this.#drawEdit(marked)
      const changed = edit && marked.slice(0, edit[0]) + edit[2] + marked.slice(edit[1])
      if (changed && WHOLE_WORD.test(changed)) marked = changed
    }
    return marked.slice(1, -1)
  }

  #drawEdit(marked: string): Edit | undefined {
    const pieces: [[start: number, end: number], number][] = []
    for (let start = 0; start < marked.length; start++) {
      for (let end = start + 1; end <= Math.min(marked.length, start + MAX_PIECE_LENGTH); end++) {
        const total = this.#totals.get(marked.slice(start, end))
        if (total) pieces.push([[start, end], total * (start === 1 ? this.#firstLetterWeight : 1)])
      }
    }
    if (pieces.length === 0) return undefined
    const [start, end] = this.#random.weighted(pieces)
    return [start, end, this.#random.weighted(this.#editsOf.get(marked.slice(start, end)) ?? [])]
  }
}
