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
  // With two threads, the commoner words have copies.
  threads: fc.constantFrom(1, 2),
  epochs: fc.constant(30),
  seed: fc.nat(),
})

const kernel = new WebAssembly.Module(readFileSync(kernelPath('word2vec')))

function startThread(memory, own, seed) {
  const modules = { env: { memory }, 'word2vec.kernel': own, 'copies.kernel': own, 'rows.kernel': own }
  const { exports } = new WebAssembly.Instance(kernel, modules)
  exports.seed(seed)
  exports.mergeCopies()
  const train = (ids, rate) => {
    new Int32Array(memory.buffer, own.block).set(ids)
    exports.trainBlock(ids.length, rate)
  }
  return { train, mergeCopies: exports.mergeCopies }
}

test('the kernel trains as the plain reference does', () => {
  let furthestMove = 0
  const property = fc.property(fc.array(anyId, { maxLength: 120, size: 'max' }), anySettings, (ids, settings) => {
    const parts = findParts(words, () => settings.subwords)
    const { memory, imports, inputRow, plasticities } = createTrainingMemory(counts, parts, settings)
    const before = randomVectors(parts.rowCount, settings.dimensions, settings.seed)
    for (const [row, vector] of before.entries()) inputRow(row).set(vector)
    plasticities.set([1, 1, 0.5, 0, 1, 1, 1, 1])

    const [own] = imports
    const thread = startThread(memory, own, settings.seed)
    thread.train(ids, settings.learningRate)
    thread.mergeCopies()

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

test("a busy row takes a thread's changes every few visits, and keeps another thread's", () => {
  const settings = {
    algorithm: 'skipgram',
    dimensions: 8,
    window: 1,
    negative: 1,
    subsample: 0,
    threads: 2,
    epochs: 30,
  }
  const parts = findParts(words, () => false)
  const { memory, imports, inputRow, plasticities } = createTrainingMemory(counts, parts, settings)
  const before = randomVectors(words.length, settings.dimensions, 1)
  for (const [row, vector] of before.entries()) inputRow(row).set(vector)
  plasticities.fill(1)
  const [first, second] = imports.map((own, seed) => startThread(memory, own, seed))
  const [busy, rare] = [0, words.length - 1]
  const pairs = (count) => Array.from({ length: count }, () => [busy, rare, BREAK]).flat()

  first.train(pairs(imports[0].visitsPerMerge - 1), 0.05)
  expect(inputRow(busy)).toEqual(before[busy])
  expect(inputRow(rare)).not.toEqual(before[rare])
  first.train(pairs(1), 0.05)
  const merged = inputRow(busy).slice()
  expect(merged).not.toEqual(before[busy])
  second.mergeCopies()
  expect(inputRow(busy)).toEqual(merged)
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
