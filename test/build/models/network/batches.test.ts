import { expect, test } from 'vitest'
import {
  Batches,
  CONFUSABLES,
  findConfusables,
  NEGATIVES,
  negativeChances,
} from '../../../../build/models/network/batches.ts'
import { TextCollector } from '../../../../build/models/network/text.ts'
import { sum } from '../../../../build/support/arithmetic.ts'
import { FIRST_WORD, SYMBOL_NAMES } from '../../../../functions/engine/network/symbols.ts'

const letters = [...'abcdefghijklmnopqrstuvwxyz']
/** `a` and a letter have far more confusables than `xy`. */
const words = [
  ...letters.map((letter) => `a${letter}`),
  'xy',
  ...letters.flatMap((a) => letters.map((b) => `mm${a}oo${b}`)),
]
const collector = new TextCollector()
for (const [rank, word] of words.entries()) collector.add(word, rank < 27 ? 20 : 0.5)
const text = collector.finish({ minCount: 1 })
const slicesOf = (batches, count) => Array.from({ length: count }, () => batches.next(200)).flat()

test('confusables are a keystroke, an accent or an apostrophe apart, both ways', () => {
  const list = [...SYMBOL_NAMES, 'salt', 'slat', 'halt', 'sat', 'salty', 'pepper', 'ete', 'été', "i'd", 'id']
  const found = findConfusables(list)
  const of = (word) => found[list.indexOf(word)].map((row) => list[row])
  expect(of('salt')).toEqual(['slat', 'halt', 'sat', 'salty'])
  expect([of('pepper'), of('ete'), of('id'), of('.')]).toEqual([[], ['été'], ["i'd"], []])
  for (const [row, others] of found.entries()) for (const other of others) expect(found[other]).toContain(row)
})

test('each negative is drawn as often as its stated chance', () => {
  const chances = negativeChances(text.counts)
  const slices = slicesOf(new Batches(text, 1), 300)
  const shares = new Float64Array(chances.length)
  for (const { negatives } of slices) for (const row of negatives) shares[row] += 1 / slices.length
  expect(sum(chances)).toBeCloseTo(NEGATIVES)
  expect(chances[FIRST_WORD]).toBe(1)
  expect(Math.max(...shares.map((share, row) => Math.abs(share - chances[row])))).toBeLessThan(0.08)
})

test('a pair of confusables weighs the same whichever was written', () => {
  const slices = slicesOf(new Batches(text, 1), 300)
  function meanWeight(...pair) {
    const [word, other] = pair.map((key) => text.words.indexOf(key))
    const weights = slices.flatMap(({ targets, confusables, pairWeights }) =>
      [...targets.keys()]
        .filter((place) => targets[place] === word)
        .map((place) => {
          const drawn = confusables.subarray(place * CONFUSABLES, (place + 1) * CONFUSABLES).indexOf(other)
          return drawn < 0 ? 0 : pairWeights[place * CONFUSABLES + drawn]
        }),
    )
    return sum(weights) / weights.length
  }
  expect(meanWeight('xy', 'ax')).toBeGreaterThan(0.2)
  expect(meanWeight('ax', 'xy')).toBeCloseTo(meanWeight('xy', 'ax'), 1)
})

test('batches go on from a position with the same passages, across epochs', () => {
  const first = new Batches(text, 1)
  slicesOf(first, 7)
  const resumed = new Batches(text, 1, first.position)
  const targetsOf = (batches) => slicesOf(batches, 7).map(({ targets }) => targets)
  expect(targetsOf(resumed)).toEqual(targetsOf(first))
  expect(resumed.position.epoch).toBeGreaterThan(1)
})
