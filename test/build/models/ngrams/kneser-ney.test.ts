import fc from 'fast-check'
import { expect, test } from 'vitest'
import { estimateNgrams } from '../../../../build/models/ngrams/kneser-ney.ts'
import { DEFAULT_ESTIMATION } from '../../../../build/recipes/sections/learning.ts'
import { corpusOf, entriesOf, logProbOf } from '../../../support/sentences.ts'

const sentences = fc.array(fc.array(fc.constantFrom(...'abcde?')), { size: 'medium' })
const writerOf = (document) => document % 4
const estimate = (sentences, maxNgrams = 1000, minCount = 1) =>
  estimateNgrams({ ...corpusOf(sentences), sources: { minCount, of: writerOf } }, { ...DEFAULT_ESTIMATION, maxNgrams })

test('after any context, the probabilities sum to one, however hard the model is pruned', () => {
  fc.assert(
    fc.property(sentences, fc.nat(200), fc.integer({ min: 1, max: 3 }), (sentences, maxNgrams, minCount) => {
      const model = estimate(sentences, maxNgrams, minCount)
      const entries = entriesOf(model)
      expect(entries.size - model.words.length).toBeLessThanOrEqual(maxNgrams)
      for (const first of model.words) {
        for (const second of model.words) {
          const sum = model.words.reduce((sum, word) => sum + 10 ** logProbOf(entries, [first, second, word]), 0)
          expect(sum).toBeCloseTo(1, 4)
        }
      }
      for (const ngram of [...entries.keys()].map((key) => key.split(' ')).filter(({ length }) => length === 3)) {
        expect(entries.has(ngram.slice(1).join(' ')) && entries.has(ngram.slice(0, 2).join(' '))).toBe(true)
      }
    }),
    { numRuns: 40 },
  )
})

test('the n-grams kept are exactly those that enough writers have', () => {
  fc.assert(
    fc.property(sentences, fc.integer({ min: 2, max: 4 }), (sentences, minCount) => {
      const writers = new Map()
      for (const [document, words] of sentences.entries()) {
        const padded = words.length > 0 ? ['<s>', ...words, '</s>'] : []
        for (const length of [2, 3]) {
          for (let at = 0; at + length <= padded.length; at++) {
            const ngram = padded.slice(at, at + length).join(' ')
            if (!ngram.includes('?')) writers.set(ngram, (writers.get(ngram) ?? new Set()).add(writerOf(document)))
          }
        }
      }
      const kept = [...entriesOf(estimate(sentences, 1000, minCount)).keys()].filter((key) => key.includes(' '))
      expect(kept.sort()).toEqual([...writers.keys()].filter((ngram) => writers.get(ngram).size >= minCount).sort())
    }),
  )
})

test('a small model has the values that the formulas give', () => {
  const entries = entriesOf(estimate([[...'ab'], [...'ab'], [...'cb']]))
  // Distinct words before each, plus one: a 2, b 3, c 2 and the end 2. The discounts are 0.5 and 1.
  const unigram = 3 / 9
  const bigram = (1 - 0.5) / 1 + 0.5 * unigram
  const trigram = (2 - 1) / 2 + 0.5 * bigram
  expect(10 ** logProbOf(entries, ['b'])).toBeCloseTo(unigram)
  expect(10 ** logProbOf(entries, ['a', 'b'])).toBeCloseTo(bigram)
  expect(10 ** logProbOf(entries, ['<s>', 'a', 'b'])).toBeCloseTo(trigram)
})

test('no n-gram crosses a dropped token or the end of a sentence', () => {
  const entries = entriesOf(estimate([[...'a?b'], [...'c']]))
  const longer = [...entries.keys()].filter((key) => key.includes(' '))
  expect(longer.sort()).toEqual(['<s> a', '<s> c', '<s> c </s>', 'b </s>', 'c </s>'])
})
