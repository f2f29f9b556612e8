import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { estimateNgrams } from '../../../../build/models/ngrams/kneser-ney.ts'
import { mixIn, packNgrams, prune, renumber } from '../../../../build/models/ngrams/pack.ts'
import { sentencesOf } from '../../../../build/models/ngrams/sentences.ts'
import { NgramTable } from '../../../../functions/engine/ngrams/ngram-table.ts'

const model = estimateNgrams(sentencesOf([readFileSync('test/fixtures/model/corpus.txt', 'utf8')]))
const words = model.words.filter((word) => word !== '</s>').reverse()
const ids = { idOf: (word) => words.indexOf(word), size: words.length, boundary: words.indexOf('<s>') }
const ngrams = renumber(model, ids)
const tableOf = (some) => new NgramTable(packNgrams(some))
const idsOf = (phrase) => phrase.split(' ').map(ids.idOf)

const entries = new Map(
  model.orders.flatMap((order, index) =>
    Array.from(order.logProbs, (logProb, at) => {
      const key = Array.from(order.ids.subarray(at * (index + 1), (at + 1) * (index + 1)), (id) => model.words[id])
      return [key.join(' '), { logProb, backoff: order.backoffs[at] }]
    }),
  ),
)
const plainLogProb = (phrase) =>
  entries.get(phrase.join(' '))?.logProb ??
  (entries.get(phrase.slice(0, -1).join(' '))?.backoff ?? 0) + plainLogProb(phrase.slice(1))

test('the packed table backs off as the plain model does', () => {
  const table = tableOf(ngrams)
  const common = fc.constantFrom(...'i want to cancel my order the is a you went wrong'.split(' '))
  fc.assert(
    fc.property(fc.oneof(common, fc.constant('<s>')), common, fc.oneof(common, fc.constant('</s>')), (...phrase) => {
      const packed = table.trigram(...idsOf(phrase.join(' ').replace('</s>', '<s>')))
      expect(Math.abs(packed - plainLogProb(phrase) * Math.LN10)).toBeLessThan(0.16)
    }),
    { numRuns: 1000 },
  )
})

test('pruning keeps to its budget, and keeps what matters most', () => {
  const pruned = prune(ngrams, 1000)
  expect(pruned.count).toBeLessThan(1200)
  expect(tableOf(pruned).bigram(...idsOf('want to'))).toBe(tableOf(ngrams).bigram(...idsOf('want to')))
})

test('mixed-in text makes its own phrases likelier', () => {
  const extra = renumber(estimateNgrams(sentencesOf(['my train went. my train went.'])), ids)
  const phrase = idsOf('my train went')
  expect(tableOf(mixIn(ngrams, extra, 0.2)).trigram(...phrase)).toBeGreaterThan(tableOf(ngrams).trigram(...phrase) + 1)
})
