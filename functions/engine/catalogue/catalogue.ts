/** A catalogue's terms, and how likely each is after others. It is queried in place. */
import { EditIndex } from '../structures/edit-index.ts'

import { postingsOf } from '../structures/posting-table.ts'
import type { Range } from '../structures/prefix-search.ts'
import { NOT_FOUND, StringList, StringTable } from '../structures/string-table.ts'
import { keyOf } from '../text/tokenize.ts'
import { type CatalogueShard, GAPS, gapIn, TITLE_EDGE, termIn } from './format.ts'

/** A query's next term follows the last one in some title, or is elsewhere in a title with the last few, or is any term. */
const SHARES = { next: 0.55, sameTitle: 0.446, any: 0.004 }
/** How many earlier terms count. */
export const HISTORY = 3
/** How many titles are read to estimate what two terms share, or what follows one. */
const SAMPLED_TITLES = 32

export class Catalogue {
  readonly keys: StringTable
  readonly index: EditIndex
  /** The sorted runs of `keys`. */
  readonly runs: readonly Range[]
  /** About how many entries of titles have been read so far, for a request's budget. */
  steps = 0
  readonly #shard: CatalogueShard
  readonly #spellings: StringList
  readonly #otherSpellings: StringTable
  readonly #termsPerTitle: number

  constructor(shard: CatalogueShard) {
    const { places, titles } = shard
    this.#shard = shard
    this.keys = new StringTable(shard.keys)
    this.index = new EditIndex(this.keys, shard.index)
    this.runs = [
      { from: 0, to: this.index.size, depth: 0 },
      { from: this.index.size, to: this.keys.size, depth: 0 },
    ]
    this.#spellings = new StringList(shard.spellings)
    this.#otherSpellings = new StringTable(shard.otherSpellings)
    this.#termsPerTitle = places.length / (titles.length - places.length - 1)
  }

  spellingOf(term: number): string {
    return this.#spellings.at(term)
  }

  /** Whether the owner ever writes the term so, case aside. */
  isWrittenAs(term: number, written: string): boolean {
    const key = keyOf(written)
    return key === keyOf(this.spellingOf(term)) || this.#otherSpellings.idOf(key) !== NOT_FOUND
  }

  /** By the hashes of sound keys. */
  withSounds(hashes: readonly number[]): number[] {
    return postingsOf(this.#shard.bySound, hashes)
  }

  count(term: number): number {
    return this.#shard.starts[term + 1] - this.#shard.starts[term]
  }

  /** The first of the places of `term` at which the term that follows is at least `next`. */
  #firstBefore(term: number, next: number): number {
    const { starts, places, titles } = this.#shard
    let [low, high] = [starts[term], starts[term + 1]]
    while (low < high) {
      const middle = (low + high) >> 1
      if (termIn(titles[places[middle] + 1]) < next) low = middle + 1
      else high = middle
    }
    return low
  }

  countPair(term: number, next: number): number {
    return this.#firstBefore(term, next + 1) - this.#firstBefore(term, next)
  }

  /** What the owner writes between two terms, or a space if one never follows the other. */
  gapBetween(term: number, next: number): string {
    const { places, titles } = this.#shard
    return GAPS[(this.countPair(term, next) > 0 && gapIn(titles[places[this.#firstBefore(term, next)] + 1])) || 1]
  }

  /** How many of a term's places each one that is read stands for. They are evenly spread. */
  #strideOf(term: number): number {
    return Math.max(1, this.count(term) / SAMPLED_TITLES)
  }

  /** Where some of the titles that have a term begin. */
  #sampleTitles(term: number): number[] {
    const { starts, places, titles } = this.#shard
    const found: number[] = []
    for (let at = starts[term], stride = this.#strideOf(term); at < starts[term + 1]; at += stride) {
      let start = places[Math.floor(at)]
      while (titles[start - 1] !== TITLE_EDGE) start--
      found.push(start)
    }
    this.steps += found.length * this.#termsPerTitle
    return found
  }

  /** The place of a term in the title that begins at `start`, or `NOT_FOUND`. */
  #placeIn(start: number, term: number): number {
    const { titles } = this.#shard
    for (let at = start; titles[at] !== TITLE_EDGE; at++) if (termIn(titles[at]) === term) return at
    return NOT_FOUND
  }

  /** About how many titles have both terms. */
  countShared(a: number, b: number): number {
    if (a === b) return this.countPair(a, b)
    const [rarer, other] = this.count(a) < this.count(b) ? [a, b] : [b, a]
    let found = 0
    for (const start of this.#sampleTitles(rarer)) if (this.#placeIn(start, other) !== NOT_FOUND) found++
    return Math.max(found * this.#strideOf(rarer), this.countPair(a, b))
  }

  /** Terms that share titles with this one. */
  companionsOf(term: number): Set<number> {
    const { titles } = this.#shard
    const companions = new Set<number>()
    for (const start of this.#sampleTitles(term))
      for (let at = start; titles[at] !== TITLE_EDGE; at++) companions.add(termIn(titles[at]))
    return companions
  }

  /** Of a query's next term. `shared` is `countShared`, or a cache of it. */
  logProb(history: readonly number[], term: number, shared = (a: number, b: number) => this.countShared(a, b)): number {
    const alone = this.count(term) / this.#shard.places.length
    if (history.length === 0) return Math.log(alone)
    const last = history[history.length - 1]
    const inTitles = history.reduce((sum, earlier) => sum + shared(earlier, term) / this.count(earlier), 0)
    return Math.log(
      (SHARES.next * this.countPair(last, term)) / this.count(last) +
        (SHARES.sameTitle * inTitles) / history.length / this.#termsPerTitle +
        SHARES.any * alone,
    )
  }

  /**
   * How the phrases go on in the titles that have `term` and all of `history`: the entries up to the next mark, but no
   * more than `longest`. One that several titles have comes several times.
   */
  continuations(history: readonly number[], term: number, longest: number): Int32Array[] {
    const { titles } = this.#shard
    const wanted = [...history, term]
    const rarest = wanted.reduce((a, b) => (this.count(b) < this.count(a) ? b : a))
    return this.#sampleTitles(rarest)
      .filter((start) => wanted.every((each) => this.#placeIn(start, each) !== NOT_FOUND))
      .map((start) => {
        const first = this.#placeIn(start, term) + 1
        let end = first
        while (titles[end] !== TITLE_EDGE && end - first < longest && gapIn(titles[end]) !== 0) end++
        return titles.subarray(first, end)
      })
  }

  /** Every title, with its terms as the owner mostly writes them. */
  *titles(): Generator<string> {
    let title = ''
    for (const entry of this.#shard.titles.subarray(1)) {
      if (entry === TITLE_EDGE) yield title
      title = entry === TITLE_EDGE ? '' : title + (title && GAPS[gapIn(entry)]) + this.spellingOf(termIn(entry))
    }
  }
}
