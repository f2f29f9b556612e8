import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadKernels } from '../../../build/artifacts/read.ts'
import { networkFormat } from '../../../functions/engine/network/format.ts'
import { ContextNetwork, MAX_RUN, MAX_SYMBOLS } from '../../../functions/engine/network/network.ts'
import { plainScorer, plainWeights, randomNetwork } from '../../support/plain-network.ts'

// Beyond the rows whose products are kept.
const ROWS = 1500
const row = fc.nat(ROWS - 1)
const textWithGap = fc.tuple(...[6, 2, 6].map((maxLength) => fc.array(row, { minLength: 1, maxLength })))

describe.each([
  { embeddingSize: 32, stateSize: 64, hiddenSize: 96 },
  { embeddingSize: 128, stateSize: 32, hiddenSize: 32 },
])('a network of %j', (sizes) => {
  const data = randomNetwork(sizes, ROWS)
  const weights = plainWeights(data)
  const network = new ContextNetwork(data, loadKernels().network)

  function read(before, gap, after) {
    const symbols = [...before, ...gap, ...after]
    network.read([...symbols, 1, 2], symbols.length)
    return [before.length - 1, before.length + gap.length]
  }

  test('scores a word as plain floats do', () => {
    fc.assert(
      fc.property(textWithGap, row, ([before, gap, after], word) => {
        network.focus(...read(before, gap, after))
        expect(network.logProb(word)).toBeCloseTo(plainScorer(weights, before, after)(word), 2)
      }),
    )
  })

  test('scores a revised text as it scores one that it reads afresh', () => {
    const symbols = fc.array(fc.nat(2), { minLength: 3, maxLength: 6 })
    const scoreAt = (text, gap) => {
      network.focus(gap % (text.length - 2), (gap % (text.length - 2)) + 2)
      return network.logProb(20)
    }
    fc.assert(
      fc.property(symbols, symbols, fc.nat(), fc.nat(), (text, revised, gap, laterGap) => {
        network.read(text, text.length)
        scoreAt(text, gap)
        expect(network.revise(revised, revised.length)).toBe(String(text) !== String(revised))
        const score = scoreAt(revised, laterGap)
        network.read(revised, revised.length)
        expect(score).toBe(scoreAt(revised, laterGap))
      }),
      { numRuns: 500 },
    )
  })

  test('scores a run as each of its words among the others, and keeps the focus', () => {
    fc.assert(
      fc.property(textWithGap, fc.array(row, { minLength: 1, maxLength: 4 }), ([before, gap, after], run) => {
        const places = read(before, gap, after)
        network.focus(...places)
        const focused = network.logProb(20)
        const scores = run.map((word, at) =>
          plainScorer(weights, [...before, ...run.slice(0, at)], [...run.slice(at + 1), ...after])(word),
        )
        expect(network.logProbOfRun(...places, run)).toBeCloseTo(
          scores.reduce((sum, score) => sum + score),
          2,
        )
        expect(network.logProb(20)).toBe(focused)
      }),
      { numRuns: 30 },
    )
  })

  test('scores a list of any length as it scores each word', () => {
    network.focus(...read([0, 17], [18], [0]))
    const rows = Uint16Array.from({ length: 700 }, (_, at) => (at * 37) % ROWS)
    const scores = new Float32Array(601)
    network.logProbs(rows, 50, 650, scores)
    expect([...scores]).toEqual([...Array.from(rows.slice(50, 650), (word) => network.logProb(word)), 0])
  })

  test('stays exact at its longest text and run, and refuses more', () => {
    const side = Array.from({ length: MAX_SYMBOLS - 2 }, (_, at) => (at * 101) % ROWS)
    const places = read(side, [30], [0])
    network.logProbOfRun(...places, side.slice(0, MAX_RUN))
    network.focus(...places)
    expect(network.logProb(40)).toBeCloseTo(plainScorer(weights, side, [0])(40), 2)
    expect(() => network.logProbOfRun(...places, side)).toThrow('A run has up to')
    expect(() => network.focus(3, 4)).toThrow('No gap lies between 3 and 4')
    expect(() => network.focus(3, MAX_SYMBOLS)).toThrow('No gap')
    expect(() => read(side, [30, 31], [0])).toThrow('reads up to')
  })
})

test('a network leaves its shard as it was, since models share it', () => {
  const bytes = networkFormat.encode(randomNetwork({ embeddingSize: 32, stateSize: 32, hiddenSize: 32 }, 40))
  const before = bytes.slice()
  const network = new ContextNetwork(networkFormat.decode(bytes), loadKernels().network)
  network.read([0, 20, 21, 22, 0], 5)
  network.focus(1, 3)
  expect(network.logProb(network.words.idOf('word25'))).toBe(network.logProb(25))
  expect(bytes).toEqual(before)
})
