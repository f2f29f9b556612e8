import fc from 'fast-check'
import { expect, test } from 'vitest'
import { EditDistance } from '../../../functions/engine/structures/edit-distance.ts'
import { EditIndex, packEditIndex } from '../../../functions/engine/structures/edit-index.ts'
import { NearStrings } from '../../../functions/engine/structures/near-strings.ts'
import { packStringList, StringList } from '../../../functions/engine/structures/string-table.ts'

function naiveDistance(a, b) {
  const d = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j))
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      d[i][j] = Math.min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1)
    }
  }
  return d[a.length][b.length]
}

// Few letters, so that many words are near each other. The last two have the same low bits.
const wordOf = (maxLength) => fc.string({ unit: fc.constantFrom(...'aéơạ'), minLength: 1, maxLength, size: 'max' })
const words = [...new Set(fc.sample(wordOf(9), 1500))].sort()
const index = new EditIndex(new StringList(packStringList(words)), packEditIndex(words))

function found(search, typed, edits) {
  const matches = []
  index[search](typed, edits, (id, distance) => matches.push([words[id], distance]))
  return matches.sort()
}
const scanned = (typed, edits) =>
  words
    .map((word) => [word, naiveDistance(typed, word)])
    .filter(([, distance]) => distance <= edits)
    .sort()

test('the bit-parallel distance is the plain one', () => {
  const distance = new EditDistance()
  fc.assert(
    fc.property(wordOf(31), wordOf(40), (a, b) => {
      distance.from(a)
      expect(distance.to(b)).toBe(naiveDistance(a, b))
    }),
  )
})

test('the index finds the same words as a full scan, each once', () => {
  fc.assert(
    fc.property(wordOf(10), fc.constantFrom(1, 2), (typed, edits) => {
      expect(found('within', typed, edits)).toEqual(scanned(typed, edits))
    }),
    { numRuns: 60 },
  )
})

test('a wider search finds those with the same initial', () => {
  fc.assert(
    fc.property(wordOf(10), (typed) => {
      expect(found('withSameInitial', typed, 3)).toEqual(scanned(typed, 3).filter(([word]) => word[0] === typed[0]))
    }),
    { numRuns: 20 },
  )
})

test('near strings are those that a scan finds, also where thousands begin alike', () => {
  const short = words.filter((_, place) => place % 5 === 0)
  const near = new NearStrings(short)
  fc.assert(
    fc.property(wordOf(11), fc.constantFrom(1, 2), (typed, edits) => {
      expect([...near.within(typed, edits)].sort()).toEqual(
        scanned(typed, edits).filter(([word]) => short.includes(word)),
      )
    }),
    { numRuns: 40 },
  )

  const alike = new NearStrings(Array.from({ length: 5000 }, (_, number) => `product${(number * 7919).toString(26)}`))
  expect(alike.within(`prodct${(4999 * 7919).toString(26)}`, 2).get(`product${(4999 * 7919).toString(26)}`)).toBe(1)
})
