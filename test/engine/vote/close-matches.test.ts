import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CloseMatches } from '../../../functions/engine/vote/close-matches.ts'
// What Python 3.12 gives for `difflib.get_close_matches(word, words, n=7)`.
import python from '../../fixtures/difflib.json' with { type: 'json' }

function plainMatches(a, b) {
  let best = { size: 0 }
  const endingAt = a.map(() => [])
  a.forEach((letter, i) => {
    b.forEach((other, j) => {
      const size = letter === other ? (endingAt[i - 1]?.[j - 1] ?? 0) + 1 : 0
      endingAt[i][j] = size
      if (size > best.size) best = { size, i: i + 1, j: j + 1 }
    })
  })
  const { size, i, j } = best
  return size && size + plainMatches(a.slice(0, i - size), b.slice(0, j - size)) + plainMatches(a.slice(i), b.slice(j))
}

const fullScan = (word, words) =>
  words
    .map((other) => ({ other, ratio: (2 * plainMatches([...other], [...word])) / [...other, ...word].length }))
    .filter(({ ratio }) => ratio >= 0.6)
    .sort((a, b) => b.ratio - a.ratio || Buffer.compare(Buffer.from(b.other), Buffer.from(a.other)))
    .slice(0, 7)
    .map(({ other }) => other)

const indexOf = (words) => new CloseMatches({ size: words.length, at: (id) => words[id] })

test("the index and the full scan both give Python's answers, in Python's order", () => {
  const words = python.words.split(' ')
  const index = indexOf(words)
  for (const [word, matches] of Object.entries(python.matches)) {
    expect(index.of(word).join(' '), word).toBe(matches)
    expect(fullScan(word, words).join(' '), word).toBe(matches)
  }
})

test.each([
  ['short words', "abcdeg'áａ𐐨", 1, 8, 300],
  ['long words of few letters', 'abc', 20, 64, 20],
])('the index finds what a full scan finds: %s', (_, letters, minLength, maxLength, size) => {
  const word = fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength, size: 'max' })
  fc.assert(
    fc.property(fc.uniqueArray(word, { maxLength: size, size: 'max' }), fc.array(word), (words, queries) => {
      const index = indexOf(words)
      for (const query of queries) expect(index.of(query)).toEqual(fullScan(query, words))
    }),
    { numRuns: 40 },
  )
})

test('most of the vocabulary is never read', () => {
  const word = fc.string({ unit: fc.constantFrom(...'abcdefghijklmnopqrstuvwxyz'), minLength: 3, maxLength: 12 })
  const words = [...new Set(fc.sample(word, 5000))]
  const read = []
  const index = new CloseMatches({ size: words.length, at: (id) => words[read.push(id) && id] })
  read.length = 0
  index.of('refund')
  expect(read.length).toBeLessThan(words.length / 20)
})
