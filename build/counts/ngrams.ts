/**
 * Exact trigram counts within a memory budget. No table of n-grams is kept: the corpus is read once for each run of
 * words whose occurrences fit the budget, and each word's occurrences are sorted by the words on either side.
 */
import { InputError } from '../support/error.ts'
import { BREAK, type Corpus, DOCUMENT_END } from './corpus.ts'

/** Word ids in sentences, as a corpus gives them. */
export type Sentences = Pick<Corpus, 'words' | 'blocks'>

/** The sentence marks take the ids after the words'. `gap` stands for a dropped token, which no n-gram crosses. */
export const markIds = ({ length }: readonly string[]) => ({ start: length, end: length + 1, gap: length + 2 })

const OCCURRENCE_BYTES = BigUint64Array.BYTES_PER_ELEMENT

/** Visits the distinct trigrams around one word, sorted by the word before it. Valid until the next word is drawn. */
export type Surroundings = (visit: (before: number, after: number, count: number) => void) => void

/** Visits each word and each sentence's start, with its two neighbours. */
function scanTrigrams({ words, blocks }: Sentences, visit: (before: number, middle: number, after: number) => void) {
  const { start, end, gap } = markIds(words)
  for (const block of blocks()) {
    let before = gap
    let middle = start
    for (let at = 0; at <= block.length; at++) {
      const id = at < block.length ? block[at] : BREAK
      if (id === DOCUMENT_END) continue
      if (id === BREAK) {
        if (middle !== start && middle !== gap) visit(before, middle, end)
        before = gap
        middle = start
        continue
      }
      const after = id < 0 ? gap : id
      if (middle !== gap) visit(before, middle, after)
      before = middle
      middle = after
    }
  }
}

/** `pairs` holds the word after and then the word before, so that as 64-bit numbers they sort by the word before. */
const surroundingsOf =
  (pairs: Uint32Array): Surroundings =>
  (visit) => {
    for (let first = 0, next = 0; first < pairs.length; first = next) {
      while (next < pairs.length && pairs[next] === pairs[first] && pairs[next + 1] === pairs[first + 1]) next += 2
      visit(pairs[first + 1], pairs[first], (next - first) / 2)
    }
  }

/** Every middle word of a trigram (each word, then the sentence's start) with its surroundings. It can be read again. */
export function countTrigrams(sentences: Sentences, megabytes: number): Iterable<[number, Surroundings]> {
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
  const pairs = new Uint32Array(sortable.buffer)
  const ends = new Uint32Array(middles)

  /** Gathers the occurrences of as many words from `first` on as fit, and returns the first word that does not. */
  function gather(first: number): number {
    let last = first
    for (let used = 0; last < middles && used + occurrences[last] <= capacity; used += occurrences[last++]) {
      ends[last] = used
    }
    scanTrigrams(sentences, (before, middle, after) => {
      if (middle < first || middle >= last) return
      const at = 2 * ends[middle]++
      pairs[at] = after
      pairs[at + 1] = before
    })
    return last
  }

  return {
    *[Symbol.iterator]() {
      for (let middle = 0, gathered = 0; middle < middles; middle++) {
        if (middle === gathered) gathered = gather(middle)
        const from = ends[middle] - occurrences[middle]
        sortable.subarray(from, ends[middle]).sort()
        yield [middle, surroundingsOf(pairs.subarray(2 * from, 2 * ends[middle]))]
      }
    },
  }
}
