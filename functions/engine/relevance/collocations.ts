/** The words that each word keeps company with, as counted when the model was built. */
import { type DataOf, defineFormat } from '../artifact/format.ts'
import type { Model } from '../model.ts'
import { NOT_FOUND, stringListLayout } from '../structures/string-table.ts'
import { keyOf } from '../text/tokenize.ts'
import { type Frequencies, loadFrequencies } from './frequencies.ts'

export const COLLOCATIONS_SHARD = 'relevance/collocations'

/**
 * Word `w` of the frequencies owns `collocates`, `scores` and `counts` in `[starts[w] .. starts[w + 1])`, strongest
 * first. `withheld` words are never collocates; they are kept for the builds that extend this model.
 */
export const collocationsFormat = defineFormat({
  kind: 'collocations',
  version: 1,
  meta: {},
  sections: {
    starts: Uint32Array,
    collocates: Uint16Array,
    scores: Uint8Array,
    counts: Uint16Array,
    withheld: stringListLayout,
  },
  check: ({ starts, collocates, scores, counts }) =>
    [collocates, scores, counts].every(({ length }) => length === starts[starts.length - 1]),
})

/** A score is stored in steps of 1/16, and a count stops at what 16 bits hold. */
export const SCORE_STEPS = 16
export const MAX_COUNT = 0xffff

export interface Collocation {
  word: string
  /** logDice: 14 for words that are always side by side, and one less for each halving. */
  score: number
  /** How often it was within the window. */
  count: number
}

class Collocations {
  readonly #frequencies: Frequencies
  readonly #data: DataOf<typeof collocationsFormat>

  constructor(frequencies: Frequencies, data: DataOf<typeof collocationsFormat>) {
    this.#frequencies = frequencies
    this.#data = data
  }

  of(word: string): Collocation[] {
    const id = this.#frequencies.idOf(keyOf(word.trim()))
    if (id === NOT_FOUND) return []
    const { starts, collocates, scores, counts } = this.#data
    const found: Collocation[] = []
    for (let at = starts[id]; at < starts[id + 1]; at++) {
      found.push({
        word: this.#frequencies.words.at(collocates[at]),
        score: scores[at] / SCORE_STEPS,
        count: counts[at],
      })
    }
    return found
  }
}

export async function loadCollocations(model: Model): Promise<Collocations> {
  return new Collocations(
    ...(await Promise.all([model.part(loadFrequencies), model.shard(collocationsFormat, COLLOCATIONS_SHARD)])),
  )
}
