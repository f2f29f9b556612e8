import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readArpa } from '../../../build/sources/ngrams/arpa.ts'
import { entriesOf } from '../../support/sentences.ts'
import { saved } from './saved.ts'

const sample = readFileSync('test/fixtures/arpa/small.arpa', 'utf8')
const read = (content, name = 'model.arpa') => readArpa(saved(name, content))

test('reads three orders, without numbers or <unk>', async () => {
  const model = await read(sample)
  expect(model.words).toEqual(['<s>', '</s>', 'the', 'café', 'constructor'])
  expect([...entriesOf(model)].slice(model.words.length)).toEqual([
    ['<s> the', { logProb: -0.25, backoff: -0.5 }],
    ['the café', { logProb: -0.5, backoff: -0.25 }],
    ['café </s>', { logProb: -0.125, backoff: 0 }],
    ['<s> the café', { logProb: -0.25, backoff: 0 }],
    ['the café </s>', { logProb: -0.0625, backoff: 0 }],
  ])
})

test.each([
  ['a byte-order mark and CRLF', `\ufeff${sample.slice(sample.indexOf('\\')).replaceAll('\n', '\r\n')}`],
  ['spaces for tabs', sample.replaceAll('\t', '  ')],
  ['words in capitals', sample.replace(/the|café/g, (word) => word.toUpperCase())],
  ['decomposed accents', sample.normalize('NFD')],
])('%s give the same model', async (_, content) => {
  expect(await read(content)).toEqual(await read(sample))
})

test('gzip gives the same model', async () => {
  expect(await read(gzipSync(sample), 'model.arpa.gz')).toEqual(await read(sample))
})

test('of entries that differ in case, the likeliest stands', async () => {
  const cased = sample.replaceAll('4111', 'CAFÉ').replace('-1\tthe CAFÉ', '-0.375\tthe CAFÉ')
  const model = await read(cased)
  expect(model.orders.map(({ logProbs }) => logProbs.length)).toEqual([5, 3, 2])
  expect(entriesOf(model).get('café').logProb).toBe(-1)
  expect(entriesOf(model).get('the café').logProb).toBe(-0.375)
})

test.each([
  ['plain text', /is not an ARPA model/],
  [sample.slice(0, sample.indexOf('\\3-grams')), /cut short/],
  [sample.replace('ngram 2=4', 'ngram 2=5'), /declares 5 2-grams, and lists 4/],
  [sample.replace('-0.5\tthe café', '-0,5\tthe café'), /line 20: expected a log probability/],
  [sample.replace('the 4111', 'the end'), /line 22: "end" is not among the 1-grams/],
])('a faulty file is refused with its cause: %#', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause)
})
