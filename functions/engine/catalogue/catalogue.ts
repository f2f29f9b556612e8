/** A catalogue's terms, and how likely each is after others. It is queried in place. */
import { EditIndex } from '../structures/edit-index.ts'
import { hashText } from '../structures/hash.ts'
import { postingsOf } from '../structures/posting-table.ts'
import type { Range } from '../structures/prefix-search.ts'
import { NOT_FOUND, StringList, StringTable } from '../structures/string-table.ts'
import { keyOf } from '../text/tokenize.ts'
import { type CatalogueShard, GAPS, gapIn, TITLE_EDGE, termIn } from './format.ts'

/** A query's next term follows the last one in some title, or is elsewhere in a title with the last few, or is any term. */
const SHARES = { next: 0.55, sameTitle: 0.43, any: 0.02 }
/** How many earlier terms count. */
export const HISTORY = 3
/** How many titles are read to estimate what two terms share, or what follows one. */
const SAMPLED_TITLES = 64

export class Catalogue {
  readonly keys: StringTable
  readonly index: EditIndex
  /** The sorted runs of `keys`. */
  readonly runs: readonly Range[]
  /** How many entries of titles have been read so far, for a request's budget. */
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

  withSound(soundKey: string): number[] {
    return postingsOf(this.#shard.bySound, [hashText(soundKey)])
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

  /** Visits some of the places of a term, evenly spread, and gives how many places each stands for. */
  #sample(term: number, visit: (place: number) => void): number {
    const { starts, places } = this.#shard
    const stride = Math.max(1, this.count(term) / SAMPLED_TITLES)
    for (let at = starts[term]; at < starts[term + 1]; at += stride) visit(places[Math.floor(at)])
    return stride
  }

  /** Visits the other terms of the title that has this place. */
  #visitBeside(place: number, visit: (term: number) => void) {
    const { titles } = this.#shard
    for (let step = -1; step <= 1; step += 2) {
      let at = place + step
      for (; titles[at] !== TITLE_EDGE; at += step) visit(termIn(titles[at]))
      this.steps += Math.abs(at - place)
    }
  }

  /** About how many titles have both terms. */
  countShared(a: number, b: number): number {
    const [rarer, other] = this.count(a) < this.count(b) ? [a, b] : [b, a]
    let found = 0
    const tally = (term: number) => (found += Number(term === other))
    const stride = this.#sample(rarer, (place) => this.#visitBeside(place, tally))
    return Math.max(found * stride, this.countPair(a, b))
  }

  /** Terms that share titles with this one. */
  companionsOf(term: number): Set<number> {
    const companions = new Set<number>()
    this.#sample(term, (place) => this.#visitBeside(place, (other) => companions.add(other)))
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
    const found: Int32Array[] = []
    this.#sample(rarest, (place) => {
      const start = titles.lastIndexOf(TITLE_EDGE, place) + 1
      const title = titles.subarray(start, titles.indexOf(TITLE_EDGE, place))
      const terms = title.map(termIn)
      if (!wanted.every((each) => terms.includes(each))) return
      const first = terms.indexOf(term) + 1
      let end = first
      while (end < title.length && end - first < longest && gapIn(title[end]) !== 0) end++
      found.push(title.subarray(first, end))
    })
    return found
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
