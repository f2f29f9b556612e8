/** Builds the vector of an unknown word from the known words inside it. */

import { addScaled } from '../structures/add-scaled.ts'
import { NOT_FOUND, StringList, StringTable } from '../structures/string-table.ts'
import { MAX_WORD_LENGTH } from '../text/tokenize.ts'
import { blend, normalize } from './arithmetic.ts'
import { type AffixesData, MAX_AFFIX_LENGTH, OFFSET_UNIT } from './format.ts'
import type { Entry } from './partition.ts'
import type { VectorTable } from './table.ts'

export interface Derivation {
  /** The known words that it comes from. */
  stems: string[]
  vector: Float32Array
  /** Whether it is only a form of its one stem. */
  isInflection: boolean
}

/** One way to derive a word. A word has many, so only the likeliest gets its vector. */
interface Reading extends Omit<Derivation, 'vector'> {
  makeVector(): Float32Array
  /** From 0 to 1. */
  plausibility: number
}

/** A compound has two words. Trying every cut of a longer token, such as a link, would take quadratic time. */
const MAX_DERIVED_LENGTH = 2 * MAX_WORD_LENGTH
/** Shorter stems are found in other words by chance. */
const MIN_STEM_LENGTH = 3
/** A stem this short must be a word that is offered as a neighbour, so that no typo is read as an obscenity. */
const SHORT_STEM_LENGTH = 4
/** Enough for `un-send-able`. Each further one multiplies the search. */
const MAX_AFFIXES = 2
/** Almost any string has a rare short word in it, so a stem of 3, 4 or 5 letters must be within these ranks. */
const HIGHEST_RANKS_BY_LENGTH = [0, 0, 0, 12_000, 60_000, 200_000]
/** A compound is a less likely reading than a common affix. */
const COMPOUND_PLAUSIBILITY = 0.3
/** The last word of a compound usually says what kind of thing it is. */
const HEAD_WEIGHT = 1.3
/** However much an affix changes the meaning, as `un-` does, the word keeps its stem's topic. */
const LEAST_STEM_SHARE = 0.6

/** The longest piece between apostrophes: `dog` of `dog's`, `homme` of `l'homme`. */
export const stemOfClitic = (word: string) =>
  word.split("'").reduce((longest, piece) => (piece.length > longest.length ? piece : longest))

const likelier = (a: Reading | undefined, b: Reading | undefined) =>
  !a || (b && b.plausibility > a.plausibility) ? b : a

export class Deriver {
  readonly #table: VectorTable
  readonly #data: AffixesData
  readonly #affixes: StringTable
  readonly #replaced: StringList

  /** The table must have all of its partitions loaded. */
  constructor(table: VectorTable, data: AffixesData) {
    this.#table = table
    this.#data = data
    this.#affixes = new StringTable(data.affixes)
    this.#replaced = new StringList(data.replaced)
  }

  derive(word: string): Derivation | undefined {
    if (word.length > MAX_DERIVED_LENGTH) return undefined
    const stem = stemOfClitic(word)
    const entry = this.#table.get(stem)
    if (entry) return { stems: [stem], vector: entry.vector, isInflection: true }
    const best = likelier(this.#byAffix(stem, MAX_AFFIXES), this.#asCompound(stem))
    return best && { stems: best.stems, vector: best.makeVector(), isInflection: best.isInflection }
  }

  #asStem(word: string): Reading | undefined {
    const standing = this.#table.standingOf(word)
    if (!standing || standing.rank >= (HIGHEST_RANKS_BY_LENGTH[word.length] ?? Infinity)) return undefined
    if (!standing.offered && word.length <= SHORT_STEM_LENGTH) return undefined
    // A longer stem explains more of the word.
    const plausibility = word.length / (word.length + MIN_STEM_LENGTH)
    const makeVector = () => (this.#table.get(word) as Entry).vector
    return { stems: [word], makeVector, isInflection: true, plausibility }
  }

  #byAffix(word: string, affixesLeft: number): Reading | undefined {
    let best: Reading | undefined
    const tryRules = (affix: string, rest: string) => {
      const id = this.#affixes.idOf(affix)
      if (id === NOT_FOUND) return
      for (let rule = this.#data.starts[id]; rule < this.#data.starts[id + 1]; rule++) {
        const stem = rest + this.#replaced.at(rule)
        const inner = this.#asStem(stem) ?? (affixesLeft > 1 ? this.#byAffix(stem, affixesLeft - 1) : undefined)
        best = likelier(best, inner && this.#apply(rule, inner))
      }
    }
    for (let length = 1; length <= Math.min(MAX_AFFIX_LENGTH, word.length - MIN_STEM_LENGTH); length++) {
      tryRules(`-${word.slice(-length)}`, word.slice(0, -length))
      tryRules(`${word.slice(0, length)}-`, word.slice(length))
    }
    return best
  }

  #apply(rule: number, inner: Reading): Reading {
    const { similarities, inflects, offsets, dimensions } = this.#data
    return {
      stems: inner.stems,
      makeVector() {
        const vector = new Float32Array(offsets.subarray(rule * dimensions, (rule + 1) * dimensions))
        const share = Math.max(similarities[rule], LEAST_STEM_SHARE)
        return normalize(addScaled(vector, inner.makeVector(), share * OFFSET_UNIT))
      },
      isInflection: inner.isInflection && inflects[rule] === 1,
      plausibility: inner.plausibility * similarities[rule],
    }
  }

  #asCompound(word: string): Reading | undefined {
    let best: Reading | undefined
    for (let cut = MIN_STEM_LENGTH; cut <= word.length - MIN_STEM_LENGTH; cut++) {
      const first = this.#asStem(word.slice(0, cut))
      const head = first && this.#asStem(word.slice(cut))
      if (!first || !head) continue
      best = likelier(best, {
        stems: [...first.stems, ...head.stems],
        makeVector: () =>
          blend([
            [first.makeVector(), 1],
            [head.makeVector(), HEAD_WEIGHT],
          ]),
        isInflection: false,
        plausibility: COMPOUND_PLAUSIBILITY * Math.sqrt(first.plausibility * head.plausibility),
      })
    }
    return best
  }
}
