/** The language detector's tables. A row holds one number for each language, in the order of `languages`. */
import * as v from 'valibot'
import { type DataOf, defineFormat } from '../artifact/format.ts'
import { credit } from '../artifact/manifest.ts'
import { EMPTY_HASH, extendHash } from '../structures/hash.ts'
import { MAX_WORD_LENGTH } from '../text/tokenize.ts'

/** A cost is a negative log probability, and is stored as a whole number of these steps. */
export const STEPS_PER_NAT = 16
/** A power of two. Letter n-grams share these rows by their hashes. */
export const NGRAM_ROWS = 8192

export const detectorFormat = defineFormat({
  kind: 'detector',
  version: 1,
  meta: { languages: v.array(v.string()), command: v.string(), sources: v.array(credit) },
  sections: {
    /** One row: each language's cost before any word is read. */
    priors: Uint8Array,
    /** A fingerprint table from a word to its row in `wordCosts`. Words with like costs share a row. */
    words: Uint16Array,
    wordCosts: Uint8Array,
    /** For a word that is not in the table, the rows of its n-grams are added up. */
    ngramCosts: Int8Array,
  },
  check: ({ languages: { length }, priors, wordCosts, ngramCosts }) =>
    priors.length === length && wordCosts.length % length === 0 && ngramCosts.length === NGRAM_ROWS * length,
})
export type DetectorTables = DataOf<typeof detectorFormat>

const BOUNDARY = 32
const rowOf = (hash: number) => hash & (NGRAM_ROWS - 1)

export const createNgramBuffer = () => new Int32Array(2 * MAX_WORD_LENGTH + 1)

/**
 * Writes the rows of a word's pairs and triples of letters, and returns how many there are.
 * With _ for a boundary, `sol` has _s, so, _so, ol, sol, l_ and ol_.
 */
export function writeNgramRows(word: string, rows: Int32Array): number {
  const length = Math.min(word.length, MAX_WORD_LENGTH)
  let count = 0
  let single = extendHash(EMPTY_HASH, BOUNDARY)
  let pair = 0
  for (let at = 0; at <= length; at++) {
    const unit = at < length ? word.charCodeAt(at) : BOUNDARY
    if (at > 0) rows[count++] = rowOf(extendHash(pair, unit))
    pair = extendHash(single, unit)
    rows[count++] = rowOf(pair)
    single = extendHash(EMPTY_HASH, unit)
  }
  return count
}
