/** Makes misspellings of any word, from the same edit probabilities that the channel has. */
import { MAX_PIECE_LENGTH, WORD_END, WORD_START } from '../../../../functions/engine/spelling/search/edit-costs.ts'
import type { EditProbabilities } from '../../../counts/edits.ts'
import type { Random } from '../../../support/random.ts'

type Edit = [start: number, end: number, typed: string]

/** People seldom get a word's first letter wrong. */
const FIRST_LETTER_WEIGHT = 0.3
const WHOLE_WORD = /^\^[^^$]+\$$/

export class TypoMaker {
  readonly #editsOf = new Map<string, [typed: string, probability: number][]>()
  readonly #totals = new Map<string, number>()

  constructor(edits: EditProbabilities) {
    for (const [edit, probability] of edits) {
      const [meant, typed] = edit.split('\t')
      if (!this.#editsOf.has(meant)) this.#editsOf.set(meant, [])
      this.#editsOf.get(meant)?.push([typed, probability])
      this.#totals.set(meant, (this.#totals.get(meant) ?? 0) + probability)
    }
  }

  misspell(word: string, edits: number, random: Random): string {
    let marked = WORD_START + word + WORD_END
    for (let made = 0; made < edits; made++) {
      const edit = this.#drawEdit(marked, random)
      const changed = edit && marked.slice(0, edit[0]) + edit[2] + marked.slice(edit[1])
      if (changed && WHOLE_WORD.test(changed)) marked = changed
    }
    return marked.slice(1, -1)
  }

  #drawEdit(marked: string, random: Random): Edit | undefined {
    const pieces: [[start: number, end: number], number][] = []
    for (let start = 0; start < marked.length; start++) {
      for (let end = start + 1; end <= Math.min(marked.length, start + MAX_PIECE_LENGTH); end++) {
        const total = this.#totals.get(marked.slice(start, end))
        if (total) pieces.push([[start, end], total * (start === 1 ? FIRST_LETTER_WEIGHT : 1)])
      }
    }
    if (pieces.length === 0) return undefined
    const [start, end] = random.weighted(pieces)
    return [start, end, random.weighted(this.#editsOf.get(marked.slice(start, end)) ?? [])]
  }
}

const ENDS_STRETCHED = 0.6

/** Repeats the last letter, or any other. */
export function stretch(word: string, random: Random): string {
  const at = random.chance(ENDS_STRETCHED) ? word.length - 1 : random.below(word.length)
  return word.slice(0, at) + word[at].repeat(1 + Math.floor(6 * random.next() ** 1.6)) + word.slice(at)
}
