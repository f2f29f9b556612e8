import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BREAK, DOCUMENT_END, DROPPED } from '../../../../build/counts/marks.ts'
import { createTrainingMemory } from '../../../../build/models/word2vec/memory.ts'
import { findParts } from '../../../../build/models/word2vec/parts.ts'
import { keepChances, noiseTable } from '../../../../build/models/word2vec/sampling.ts'
import { sum } from '../../../../build/support/arithmetic.ts'
import { kernelPath } from '../../../../build/support/paths.ts'
import { randomVectors } from '../../../support/vectors.ts'
import { trainPlainly } from './plain-trainer.ts'

const words = ['walk', 'walks', 'walked', 'talk', 'talked', 'a', 'the', 'stalk']
const counts = Float64Array.of(90, 40, 20, 10, 5, 3, 2, 1)

const anyId = fc.oneof(
  { weight: 30, arbitrary: fc.nat(words.length - 1) },
  { weight: 2, arbitrary: fc.constantFrom(BREAK, DROPPED, DOCUMENT_END) },
)
const anySettings = fc.record({
  algorithm: fc.constantFrom('skipgram', 'cbow'),
  dimensions: fc.integer({ min: 1, max: 70 }),
  window: fc.integer({ min: 1, max: 8 }),
  negative: fc.integer({ min: 1, max: 9 }),
  learningRate: fc.constant(0.03),
  subsample: fc.constantFrom(0, 0.05),
  subwords: fc.boolean(),
  threads: fc.constant(1),
  seed: fc.nat(),
})

test('the kernel trains as the plain reference does', () => {
  const kernel = new WebAssembly.Module(readFileSync(kernelPath('word2vec')))
  let furthestMove = 0
  const property = fc.property(fc.array(anyId, { maxLength: 120, size: 'max' }), anySettings, (ids, settings) => {
    const parts = findParts(words, () => settings.subwords)
    const { memory, imports, inputRow, plasticities } = createTrainingMemory(counts, parts, settings)
    const before = randomVectors(parts.rowCount, settings.dimensions, settings.seed)
    for (const [row, vector] of before.entries()) inputRow(row).set(vector)
    plasticities.set([1, 1, 0.5, 0, 1, 1, 1, 1])

    const [own] = imports
    const modules = { env: { memory }, 'word2vec.kernel': own, 'rows.kernel': own }
    const { exports } = new WebAssembly.Instance(kernel, modules)
    new Int32Array(memory.buffer, own.block).set(ids)
    exports.seed(settings.seed)
    exports.trainBlock(ids.length, settings.learningRate)

    const inputs = before.map((vector) => [...vector])
    trainPlainly({ ids, counts, parts, inputs, plasticities, settings, poolSize: own.poolSize })
    const gap = (vectors) =>
      Math.max(...vectors.flatMap((vector, row) => Array.from(vector, (x, at) => Math.abs(x - inputRow(row)[at]))))
    expect(gap(inputs)).toBeLessThan(1e-3)
    furthestMove = Math.max(furthestMove, gap(before))
  })
  fc.assert(property, { numRuns: 60 })
  expect(furthestMove).toBeGreaterThan(0.2)
})

test('negatives are drawn in proportion to count^0.75', () => {
  const anyCounts = fc.array(fc.integer({ min: 1, max: 1e6 }), { minLength: 1, maxLength: 50 })
  fc.assert(
    fc.property(anyCounts, (given) => {
      const table = noiseTable(Float64Array.from(given))
      const shares = new Float64Array(given.length)
      for (const word of given.keys()) {
        const own = table[2 * word] / 2 ** 32
        shares[word] += own / given.length
        shares[table[2 * word + 1]] += (1 - own) / given.length
      }
      const weights = Float64Array.from(given, (count) => count ** 0.75)
      for (const word of given.keys()) expect(shares[word]).toBeCloseTo(weights[word] / sum(weights), 7)
    }),
  )
})

test('subsampling thins out only the words that pass the threshold', () => {
  const shares = (subsample) => Array.from(keepChances(Float64Array.of(1000, 10, 990), subsample), (x) => x / 2 ** 32)
  expect(shares(0.005).slice(0, 2)).toEqual([expect.closeTo(0.11), expect.closeTo(1)])
  expect(Math.min(...shares(0))).toBeCloseTo(1)
})

test('a word has its own row and those of the n-grams that it shares', () => {
  const { starts, rows } = findParts(['cats', 'cat', 'dog'], () => true)
  // <ca, cat and <cat
  expect([...rows]).toEqual([0, 3, 4, 5, 1, 3, 4, 5, 2])
  expect([...starts]).toEqual([0, 4, 8, 9])
})
