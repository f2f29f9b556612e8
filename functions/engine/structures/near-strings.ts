/**
 * Finds the strings of a list that are near another, in a time that does not depend on how alike they are.
 * `EditIndex` is faster, but reads every string that begins like the one sought, and a caller's list can have thousands.
 *
 * Each string is posted whole, and with each of its letters deleted. That finds all within one edit. Those within two
 * come from an `EditIndex`, of which only so many are read.
 */
import { EditDistance, MAX_COMPARED_LENGTH } from './edit-distance.ts'
import { EditIndex, MAX_EDITS, packEditIndex } from './edit-index.ts'
import { EMPTY_HASH, extendHash, hashFrom } from './hash.ts'
import { type PostingTable, packPostingTable, postingsOf } from './posting-table.ts'
import { packStringList, StringList } from './string-table.ts'

/** About 15 µs of comparisons. Only a list with hundreds of strings that begin alike has more to compare. */
const MOST_READ = 400
/** Hashing and looking up take as long as so many comparisons. */
const STEPS_PER_SEARCH = 40

function deletionHashes(text: string): number[] {
  const hashes: number[] = []
  let head = EMPTY_HASH
  for (let at = 0; at < text.length; at++) {
    if (text[at] !== text[at - 1]) hashes.push(hashFrom(head, text, at + 1))
    head = extendHash(head, text.charCodeAt(at))
  }
  hashes.push(head)
  return hashes
}

export class NearStrings {
  /** About how many strings all searches so far have compared, for a request's budget. */
  steps = 0
  readonly #strings: string[]
  readonly #deletions: PostingTable
  readonly #index: EditIndex
  readonly #distance = new EditDistance()

  constructor(strings: readonly string[]) {
    const sorted = strings.filter(({ length }) => length <= MAX_COMPARED_LENGTH).sort()
    this.#strings = sorted
    this.#index = new EditIndex(new StringList(packStringList(sorted)), packEditIndex(sorted))
    this.#deletions = packPostingTable((add) => {
      sorted.forEach((string, id) => {
        for (const hash of deletionHashes(string)) add(hash, id)
      })
    })
  }

  /** The strings within `edits`, one or two, of `typed`, each with its distance. */
  within(typed: string, edits: number): Map<string, number> {
    const found = new Map<string, number>()
    if (typed.length === 0 || typed.length > MAX_COMPARED_LENGTH) return found
    this.#distance.from(typed)
    const posted = postingsOf(this.#deletions, deletionHashes(typed))
    this.steps +=
      STEPS_PER_SEARCH + posted.length + (edits === MAX_EDITS ? Math.min(MOST_READ, this.#strings.length) : 0)
    for (const id of posted.slice(0, MOST_READ)) {
      const distance = this.#distance.to(this.#strings[id])
      if (distance <= edits) found.set(this.#strings[id], distance)
    }
    if (edits === MAX_EDITS)
      this.#index.within(typed, edits, (id, distance) => found.set(this.#strings[id], distance), MOST_READ)
    return found
  }
}
