/**
 * Takes repeated text out of a corpus, so that a message counts once however often it is quoted or forwarded. Only
 * words are compared, so case, numbers, punctuation and the marks of quoting make no difference. A repeat is:
 *
 * - a sentence that has been seen, or the part of one after a colon or between quotation marks;
 * - one that lies wholly inside earlier text, as the lines of a re-wrapped message do;
 * - any long run of words in a sentence that has been seen.
 */
import { EMPTY_HASH, extendHash } from '../../functions/engine/structures/hash.ts'
import type { IdSpool } from './id-spool.ts'
import { BREAK, DOCUMENT_END, DROPPED } from './marks.ts'

/** Parts a sentence where a quotation may begin or end. It is in the text that goes in, and not in what comes out. */
export const QUOTE_MARK = -4

/** Text is compared in shingles: overlapping runs of this many words. Shorter ones often recur by chance. */
const SHINGLE_WORDS = 5
/** Writers share stock phrases, but seldom this many words in a row. */
const LONG_RUN_WORDS = 10
/** Fewer words before a colon or a closing mark are a label or a term, which the rest of its sentence needs. */
const SHORTEST_QUOTE_WORDS = 3

/** With these, under 1 in 100 new shingles passes for a repeat, which only leaves a little more text out. */
const FILTER = { keysPerCell: 2, bitsPerKey: 5, fewestCells: 1 << 18 }

/** A Bloom filter that keeps all of a key's bits in one 32-bit cell, so that a look-up reads memory once. */
class SeenRuns {
  readonly #cells: Int32Array

  constructor(capacity: number) {
    this.#cells = new Int32Array(Math.max(Math.ceil(capacity / FILTER.keysPerCell), FILTER.fewestCells))
  }

  /** Adds the words among `ids[start .. end)`, and tells whether they had been added before. */
  add(ids: ArrayLike<number>, start: number, end: number): boolean {
    let cellHash = EMPTY_HASH
    let bitsHash = ~EMPTY_HASH
    for (let at = start; at < end; at++) {
      if (ids[at] < 0) continue
      cellHash = extendHash(cellHash, ids[at])
      bitsHash = extendHash(bitsHash, cellHash + ids[at])
    }
    let bits = 0
    // A shift uses the lowest five bits of its count.
    for (let bit = 0; bit < FILTER.bitsPerKey; bit++) bits |= 1 << (bitsHash >>> (5 * bit))
    const cell = Math.floor(((cellHash >>> 0) / 2 ** 32) * this.#cells.length)
    const wasSeen = (this.#cells[cell] & bits) === bits
    this.#cells[cell] |= bits
    return wasSeen
  }
}

/** A set of places in the corpus's run of words, at one bit each. */
class WordPlaces {
  readonly #bytes: Uint8Array

  constructor(words: number) {
    this.#bytes = new Uint8Array(Math.ceil(words / 8))
  }

  add(place: number) {
    this.#bytes[place >>> 3] |= 1 << (place & 7)
  }

  has(place: number): boolean {
    return (this.#bytes[place >>> 3] & (1 << (place & 7))) !== 0
  }
}

/** Shingles reach across the ends of lines and documents, since re-wrapping moves those. */
function findSeenShingles(text: IdSpool, words: number) {
  const seen = new SeenRuns(words)
  const shingleEnds = new WordPlaces(words)
  const longRuns = new WordPlaces(words)
  const shingle = new Int32Array(SHINGLE_WORDS).fill(DROPPED)
  let place = 0
  let runLength = 0
  let sentenceWords = 0
  for (const block of text.blocks()) {
    for (let at = 0; at < block.length; at++) {
      if (block[at] === BREAK) sentenceWords = 0
      if (block[at] < 0) continue
      sentenceWords++
      for (let slot = 1; slot < SHINGLE_WORDS; slot++) shingle[slot - 1] = shingle[slot]
      shingle[SHINGLE_WORDS - 1] = block[at]
      runLength = seen.add(shingle, 0, SHINGLE_WORDS) ? Math.max(runLength + 1, SHINGLE_WORDS) : 0
      if (runLength > 0) shingleEnds.add(place)
      if (Math.min(runLength, sentenceWords) >= LONG_RUN_WORDS) {
        for (let back = 0; back < LONG_RUN_WORDS; back++) longRuns.add(place - back)
      }
      place++
    }
  }

  /** Whether the words `[first .. end)` lie inside a seen shingle, or hold only seen ones. */
  function isInsideEarlierText(first: number, end: number): boolean {
    const firstEnd = first + SHINGLE_WORDS - 1
    for (let last = end - 1; last <= firstEnd; last++) if (shingleEnds.has(last)) return true
    for (let last = firstEnd; last < end; last++) if (!shingleEnds.has(last)) return false
    return firstEnd < end
  }
  return { isInsideEarlierText, longRuns }
}

/** `text` with `DROPPED` for each repeated word. A sentence or a document that is left with no word keeps its place. */
export function* blankRepeats(text: IdSpool, words: number): Generator<Int32Array> {
  const { isInsideEarlierText, longRuns } = findSeenShingles(text, words)
  const seenParts = new SeenRuns(words / 2)
  let place = 0
  for (const block of text.blocks()) {
    let partStart = 0
    let partWords = 0
    for (let end = 0; end <= block.length; end++) {
      const id = end < block.length ? block[end] : BREAK
      if (id >= 0) partWords++
      if (id >= 0 || id === DROPPED || id === DOCUMENT_END) continue

      const mayRepeat = partWords >= (id === QUOTE_MARK ? SHORTEST_QUOTE_WORDS : 1)
      const isRepeat =
        mayRepeat && (seenParts.add(block, partStart, end) || isInsideEarlierText(place, place + partWords))
      for (let at = partStart; at < end; at++) {
        if (block[at] < 0) continue
        if (isRepeat || longRuns.has(place)) block[at] = DROPPED
        place++
      }
      partStart = end + 1
      partWords = 0
    }
    yield block
  }
}

/** The verb of "On Monday, Ann Lee wrote:", as mail programs put it in the commonest languages. */
const WROTE = '(?:wrote|escribió|escreveu|a écrit|schrieb|ha scritto|schreef|menulis)'
const ATTRIBUTION_END = new RegExp(`${WROTE}[^:\\n]{0,100}:`, 'i')
const ATTRIBUTION = new RegExp(`\\b(?:On|El|Em|Le|Am|Il|Op|Pada) [^\\n]{0,150}?\\s${ATTRIBUTION_END.source}`, 'gi')

/** The line above a quotation names its writer once for each reply, and its date makes each such line new. */
export const withoutAttributions = (text: string) =>
  text.includes(':') && ATTRIBUTION_END.test(text) ? text.replace(ATTRIBUTION, '\n') : text
