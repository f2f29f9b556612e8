/**
 * Finds the words within two edits of a string. Words that share their first six letters form a group, which is
 * posted under each way of deleting up to two of those letters (as in SymSpell). A signature of each word's letters
 * and length then rejects most of a group before any distance is computed.
 */
import type { SectionsOf } from '../artifact/format.ts'
import { EditDistance, MAX_COMPARED_LENGTH } from './edit-distance.ts'
import { EMPTY_HASH, extendHash } from './hash.ts'
import { type PostingTable, packPostingTable, postingsOf, postingTableLayout } from './posting-table.ts'
import type { StringList } from './string-table.ts'

/** A posting is a group's first word, times 4, plus the number of letters deleted. */
export const editIndexLayout = { groups: postingTableLayout, signatures: Int32Array }

export const MAX_INDEXED_WORDS = 1 << 20
export const MAX_EDITS = 2
const PREFIX_LENGTH = 6

/** A signature: the set of letters, then the length, then a sign bit that marks the last word of a group. */
const LETTER_BITS = 26
const LETTER_MASK = (1 << LETTER_BITS) - 1
const LAST_IN_GROUP = 1 << 31
const lengthIn = (signature: number) => (signature >>> LETTER_BITS) & MAX_COMPARED_LENGTH

export type VisitMatch = (id: number, distance: number) => void

function lettersOf(word: string): number {
  let letters = 0
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) % LETTER_BITS)
  return letters
}

/** A mask with `edits` bits fewer. */
function withoutBits(bits: number, edits: number): number {
  let rest = bits & (bits - 1)
  for (let cleared = 1; cleared < edits; cleared++) rest &= rest - 1
  return rest
}

/** An edit adds at most one letter to the set, and takes at most one away. */
const mayBeWithin = (signature: number, letters: number, length: number, edits: number) =>
  (withoutBits(letters & ~signature, edits) | withoutBits(signature & LETTER_MASK & ~letters, edits)) === 0 &&
  Math.abs(lengthIn(signature) - length) <= edits

/** Adds the hash of each way to delete exactly `deletions` letters of the prefix, from `start` on. */
function addDeletions(hashes: number[], word: string, deletions: number, start = 0, hashSoFar = EMPTY_HASH): number[] {
  let hash = hashSoFar
  for (let at = start, end = Math.min(word.length, PREFIX_LENGTH); at < end; at++) {
    const unit = word.charCodeAt(at)
    const repeatsLast = at > start && unit === word.charCodeAt(at - 1)
    if (deletions > 0 && !repeatsLast) addDeletions(hashes, word, deletions - 1, at + 1, hash)
    hash = extendHash(hash, unit)
  }
  if (deletions === 0) hashes.push(hash)
  return hashes
}

/** `words` are in sorted order, and none is longer than `MAX_COMPARED_LENGTH`. */
export function packEditIndex(words: readonly string[]): SectionsOf<typeof editIndexLayout> {
  const prefixes = words.map((word) => word.slice(0, PREFIX_LENGTH))
  const signatures = Int32Array.from(
    words,
    (word, id) =>
      lettersOf(word) | (word.length << LETTER_BITS) | (prefixes[id] === prefixes[id + 1] ? 0 : LAST_IN_GROUP),
  )
  const groups = packPostingTable((add) => {
    prefixes.forEach((prefix, id) => {
      if (prefix === prefixes[id - 1]) return
      for (let deleted = 0; deleted <= MAX_EDITS; deleted++) {
        for (const hash of addDeletions([], prefix, deleted)) add(hash, 4 * id + deleted)
      }
    })
  })
  return { groups, signatures }
}

export class EditIndex {
  /** The index covers the list's first `size` words. */
  readonly size: number
  readonly #words: StringList
  readonly #groups: PostingTable
  readonly #signatures: Int32Array
  readonly #distance = new EditDistance()
  /** For each group, the last search that read it. */
  readonly #readBy: Uint16Array
  #search = 0

  constructor(words: StringList, { groups, signatures }: SectionsOf<typeof editIndexLayout>) {
    this.size = signatures.length
    this.#words = words
    this.#groups = groups
    this.#signatures = signatures
    this.#readBy = new Uint16Array(this.size)
  }

  lengthOf(id: number): number {
    return lengthIn(this.#signatures[id])
  }

  /** Visits each word within `edits`, one or two, of `typed` once; or those among the first `most` that it reads. */
  within(typed: string, edits: number, visit: VisitMatch, most = MAX_INDEXED_WORDS) {
    if (typed.length === 0 || typed.length > MAX_COMPARED_LENGTH) return
    this.#distance.from(typed)
    const letters = lettersOf(typed)
    const search = this.#beginSearch()
    const hashes: number[] = []
    for (let deleted = 0; deleted <= edits; deleted++) addDeletions(hashes, typed, deleted)
    let left = most
    for (const posting of postingsOf(this.#groups, hashes)) {
      const first = posting >>> 2
      if ((posting & 3) > edits || this.#readBy[first] === search) continue
      this.#readBy[first] = search
      left -= this.#readGroup(first, first + left, letters, typed.length, edits, visit) - first
      if (left === 0) return
    }
  }

  /** Visits the words within any number of `edits` that begin with the same letter as `typed`. */
  withSameInitial(typed: string, edits: number, visit: VisitMatch) {
    this.#distance.from(typed)
    const letters = lettersOf(typed)
    const end = this.#firstFrom(String.fromCharCode(typed.charCodeAt(0) + 1))
    for (let id = this.#firstFrom(typed[0]); id < end; )
      id = this.#readGroup(id, end, letters, typed.length, edits, visit)
  }

  #firstFrom(initial: string): number {
    let [low, high] = [0, this.size]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.#words.at(middle) < initial) low = middle + 1
      else high = middle
    }
    return low
  }

  #beginSearch(): number {
    if (this.#search === 0xffff) {
      this.#readBy.fill(0)
      this.#search = 0
    }
    return ++this.#search
  }

  /** Reads to the group's end, or to `end`, and returns the word after the last that it read. */
  #readGroup(first: number, end: number, letters: number, length: number, edits: number, visit: VisitMatch): number {
    for (let id = first; ; id++) {
      const signature = this.#signatures[id]
      if (mayBeWithin(signature, letters, length, edits)) {
        const distance = this.#distance.toListed(this.#words, id, lengthIn(signature))
        if (distance <= edits) visit(id, distance)
      }
      if (signature & LAST_IN_GROUP || id + 1 === end) return id + 1
    }
  }
}
