/**
 * Exact trigram counts within a memory budget. No table of n-grams is kept: the corpus is read once for each run of
 * words whose occurrences fit the budget, and each word's occurrences are sorted by the words on either side.
 */
import { InputError } from '../support/error.ts'
import { BREAK, type Corpus, DOCUMENT_END } from './corpus.ts'
import { SourceTally } from './source-tally.ts'

/** Word ids in sentences, as a corpus gives them. */
export type Sentences = Pick<Corpus, 'words' | 'sources' | 'blocks'>

/** The sentence marks take the ids after the words'. `gap` stands for a dropped token, which no n-gram crosses. */
export const markIds = ({ length }: readonly string[]) => ({ start: length, end: length + 1, gap: length + 2 })

/**
 * An occurrence is 64 bits, which sort in this order: the word before (24), the word after (24) and the source (16).
 * Two sources that share those 16 bits count as one, which errs towards keeping less.
 */
const OCCURRENCE_BYTES = BigUint64Array.BYTES_PER_ELEMENT
const SOURCE_MASK = 0xffff
const lowHalf = (after: number, source: number) => (after << 16) | (source & SOURCE_MASK)
const highHalf = (before: number, after: number) => (before << 8) | (after >>> 16)
const wordBefore = (high: number) => high >>> 8
const wordAfter = (low: number, high: number) => ((high & 0xff) << 16) | (low >>> 16)

/**
 * Visits the distinct trigrams around one word, sorted by the word before it. `isShared` says that enough sources have
 * the trigram. Valid until the next word is drawn.
 */
export type Surroundings = (visit: (before: number, after: number, count: number, isShared: boolean) => void) => void

/** `isSharedBigram` says that enough sources have the middle word with a given word after it. */
export type Trigrams = Iterable<[middle: number, Surroundings, isSharedBigram: (after: number) => boolean]>

/** Visits each word and each sentence's start, with its two neighbours. */
function scanTrigrams(
  { words, blocks, sources }: Sentences,
  visit: (before: number, middle: number, after: number, source: number) => void,
) {
  const { start, end, gap } = markIds(words)
  let document = 0
  let source = sources.of(document)
  for (const block of blocks()) {
    let before = gap
    let middle = start
    for (let at = 0; at <= block.length; at++) {
      const id = at < block.length ? block[at] : BREAK
      if (id === DOCUMENT_END) {
        source = sources.of(++document)
      } else if (id === BREAK) {
        if (middle !== start && middle !== gap) visit(before, middle, end, source)
        before = gap
        middle = start
      } else {
        const after = id < 0 ? gap : id
        if (middle !== gap) visit(before, middle, after, source)
        before = middle
        middle = after
      }
    }
  }
}

/** `halves` holds one word's sorted occurrences, each as its low half and then its high half. */
const surroundingsOf =
  (halves: Uint32Array, minSources: number): Surroundings =>
  (visit) => {
    for (let first = 0, next = 2; first < halves.length; first = next, next += 2) {
      const low = halves[first]
      const high = halves[first + 1]
      let sources = 1
      for (; next < halves.length && halves[next + 1] === high && (halves[next] ^ low) >>> 16 === 0; next += 2) {
        if (halves[next] !== halves[next - 2]) sources++
      }
      visit(wordBefore(high), wordAfter(low, high), (next - first) / 2, sources >= minSources)
    }
  }

/** Every middle word of a trigram (each word, then the sentence's start) with its surroundings. It can be read again. */
export function countTrigrams(sentences: Sentences, megabytes: number): Trigrams {
  const middles = sentences.words.length + 1
  const occurrences = new Float64Array(middles)
  scanTrigrams(sentences, (_, middle) => occurrences[middle]++)

  const capacity = Math.floor((megabytes * 2 ** 20) / OCCURRENCE_BYTES)
  const commonest = occurrences.reduce((most, count) => Math.max(most, count))
  if (commonest > capacity) {
    const needed = Math.ceil((commonest * OCCURRENCE_BYTES) / 2 ** 20)
    throw new InputError(`Counting this corpus takes ${needed} MB. Raise learning.countingMegabytes from ${megabytes}.`)
  }
  const total = occurrences.reduce((sum, count) => sum + count)
  const sortable = new BigUint64Array(Math.min(capacity, total))
  const halves = new Uint32Array(sortable.buffer)
  const ends = new Uint32Array(middles)

  /** Gathers the occurrences of as many words from `first` on as fit, and returns the first word that does not. */
  function gather(first: number): number {
    let last = first
    for (let used = 0; last < middles && used + occurrences[last] <= capacity; used += occurrences[last++]) {
      ends[last] = used
    }
    scanTrigrams(sentences, (before, middle, after, source) => {
      if (middle < first || middle >= last) return
      const at = 2 * ends[middle]++
      halves[at] = lowHalf(after, source)
      halves[at + 1] = highHalf(before, after)
    })
    return last
  }

  const { minCount } = sentences.sources
  const bigramSources = new SourceTally(markIds(sentences.words).gap + 1, minCount)
  const isSharedBigram = (after: number) => bigramSources.hasEnough(after)
  return {
    *[Symbol.iterator]() {
      for (let middle = 0, gathered = 0; middle < middles; middle++) {
        if (middle === gathered) gathered = gather(middle)
        const from = ends[middle] - occurrences[middle]
        sortable.subarray(from, ends[middle]).sort()
        const own = halves.subarray(2 * from, 2 * ends[middle])
        for (let at = 0; at < own.length; at += 2)
          bigramSources.add(wordAfter(own[at], own[at + 1]), own[at] & SOURCE_MASK)
        yield [middle, surroundingsOf(own, minCount), isSharedBigram]
        for (let at = 0; at < own.length; at += 2) bigramSources.clear(wordAfter(own[at], own[at + 1]))
      }
    },
  }
}
