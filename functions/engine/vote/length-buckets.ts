/**
 * An index for finding the words that may share a long subsequence with a query. Words are bucketed by length. In a
 * bucket, bitmaps count the letters that 32 words at a time share with the query, and only those with enough are compared.
 */
import { codePointsOf } from './ratio.ts'

/** Letters are indexed by their lowest five bits. Two that collide let more words through, but none is missed. */
const LETTER_CLASSES = 32
/** Few words have a letter more than three times, so further repeats count as the third. */
const INDEXED_REPEATS = 3
/** Bits in an integer. */
const BLOCK = 32

export interface WordList {
  readonly size: number
  at(id: number): string
}

const lettersOf = (points: number[]) => points.map((point) => point & (LETTER_CLASSES - 1))

const repeats = new Uint32Array(LETTER_CLASSES)
/** For each letter, the feature "has at least so many of this letter". */
function featuresOf(letters: number[]): number[] {
  const features = letters.map((letter) => Math.min(repeats[letter]++, INDEXED_REPEATS - 1) * LETTER_CLASSES + letter)
  for (const letter of letters) repeats[letter] = 0
  return features
}

/** The word that is searched for. */
export class Query {
  readonly features: number[]
  /** For each letter, a bit for each of the word's first 32 places that holds it. */
  readonly #places = new Int32Array(LETTER_CLASSES)

  constructor(points: number[]) {
    const letters = lettersOf(points)
    this.features = featuresOf(letters)
    for (let at = 0; at < Math.min(letters.length, BLOCK); at++) this.#places[letters[at]] |= 1 << at
  }

  /** An upper bound on the longest common subsequence with `letters[from .. to)`, by Hyyrö's bit-parallel method. */
  commonAtMost(letters: Uint8Array, from: number, to: number): number {
    let unmatched = -1
    for (let at = from; at < to; at++) {
      const matched = unmatched & this.#places[letters[at]]
      unmatched = (unmatched + matched) | (unmatched & ~matched)
    }
    let common = Math.max(this.features.length - BLOCK, 0)
    for (let bits = ~unmatched; bits !== 0; bits &= bits - 1) common++
    return common
  }
}

const counters = new Int32Array(BLOCK)

/** The words of one length. */
export class LengthBucket {
  readonly length: number
  readonly #ids: Uint32Array
  readonly #letters: Uint8Array
  readonly #blocks: number
  /** For each feature, a bit for each word. */
  readonly #bitmaps: Int32Array

  constructor(length: number, ids: number[], words: WordList) {
    this.length = length
    this.#ids = Uint32Array.from(ids)
    this.#letters = new Uint8Array(ids.length * length)
    this.#blocks = Math.ceil(ids.length / BLOCK)
    this.#bitmaps = new Int32Array(INDEXED_REPEATS * LETTER_CLASSES * this.#blocks)
    ids.forEach((id, place) => {
      const letters = lettersOf(codePointsOf(words.at(id)))
      this.#letters.set(letters, place * length)
      for (const feature of featuresOf(letters)) {
        this.#bitmaps[feature * this.#blocks + Math.floor(place / BLOCK)] |= 1 << (place % BLOCK)
      }
    })
  }

  /** Visits each word that may have a subsequence of `needed` letters in common with the query. `visit` may raise that. */
  search(query: Query, needed: number, visit: (id: number) => number) {
    for (let block = 0; block < this.#blocks; block++) {
      for (let sharing = this.#sharing(block, query.features, needed); sharing !== 0; sharing &= sharing - 1) {
        const place = block * BLOCK + BLOCK - 1 - Math.clz32(sharing & -sharing)
        const from = place * this.length
        if (query.commonAtMost(this.#letters, from, from + this.length) >= needed) needed = visit(this.#ids[place])
      }
    }
  }

  /**
   * A bit for each word of a block that has at least `needed` of the features, where `needed` is 1 or more. The 32 counts
   * are bit-sliced: `counters[d]` holds binary digit `d` of all of them.
   */
  #sharing(block: number, features: number[], needed: number): number {
    const digits = BLOCK - Math.clz32(needed)
    // Each count starts at -needed, so it overflows when it reaches `needed`.
    for (let digit = 0; digit < digits; digit++) counters[digit] = -((-needed >> digit) & 1)
    let overflowed = 0
    for (const feature of features) {
      let carry = this.#bitmaps[feature * this.#blocks + block]
      for (let digit = 0; digit < digits; digit++) {
        const before = counters[digit]
        counters[digit] = before ^ carry
        carry &= before
      }
      overflowed |= carry
    }
    return overflowed
  }
}

export function bucketByLength(words: WordList): LengthBucket[] {
  const idsByLength: number[][] = []
  for (let id = 0; id < words.size; id++) {
    const { length } = codePointsOf(words.at(id))
    idsByLength[length] ??= []
    idsByLength[length].push(id)
  }
  return idsByLength.flatMap((ids, length) => new LengthBucket(length, ids, words))
}
