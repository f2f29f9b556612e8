import fc from 'fast-check'
import { expect, test } from 'vitest'
import { forEachContextRow } from '../../../build/counts/cooccurrences.ts'
import { BREAK, DOCUMENT_END, DROPPED } from '../../../build/counts/marks.ts'

const WORDS = [0, 1, 2, 3, 4]
const sentences = fc.array(fc.array(fc.constantFrom(...WORDS, DROPPED)))
const isNeighbour = Uint8Array.of(0, 1, 1, 1, 1)

test('rows have the same counts and sources in any number of passes', () => {
  fc.assert(
    fc.property(sentences, fc.integer({ min: 1, max: 4 }), fc.nat(400), (given, window, sightingsPerPass) => {
      const expected = WORDS.map(() => WORDS.map(() => 0))
      const sources = { minCount: 2, of: (document) => (document % 3) - 1 }
      const writers = WORDS.map(() => WORDS.map(() => new Set()))
      for (const [document, ids] of given.entries()) {
        for (const [at, word] of ids.entries()) {
          for (const [otherAt, other] of ids.entries()) {
            if (word >= 0 && isNeighbour[other] && at !== otherAt && Math.abs(at - otherAt) <= window) {
              expected[word][other]++
              writers[word][other].add(sources.of(document))
            }
          }
        }
      }
      const block = Int32Array.from(given.flatMap((ids) => [...ids, BREAK, DOCUMENT_END]))
      const counts = Float64Array.from(WORDS, (word) => block.filter((id) => id === word).length)
      const rows = []
      const shared = []
      forEachContextRow(
        { counts, sources, blocks: () => [block] },
        { window, isNeighbour, sightingsPerPass },
        (word, row, isShared) => {
          shared[word] = WORDS.map(isShared)
          rows[word] = [...row.counts]
        },
      )
      expect(rows).toEqual(expected)
      expect(shared).toEqual(writers.map((row) => row.map(({ size }) => size >= 2)))
    }),
  )
})
