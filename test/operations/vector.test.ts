import * as v from 'valibot'
import { describe, expect, test, vi } from 'vitest'
import { Budget } from '../../functions/engine/spelling/budget.ts'
import { dot } from '../../functions/engine/vectors/arithmetic.ts'
import { MAX_UNKNOWN_WORDS } from '../../functions/engine/vectors/resolver.ts'
import { vectorOperations as operations } from '../../functions/operations/table/vector.ts'
import { ask } from '../support/test-model.ts'

const similarity = async (a, b) => (await ask(operations.similarity, { a, b })).similarity
const neighbors = async (request) => (await ask(operations.neighbors, request)).neighbors.map(({ word }) => word)

test.each([
  ['refund', 'refund', 'exact'],
  [' Refund! ', 'refund', 'exact'],
  ['Don’t', "don't", 'exact'],
  ['réfund', 'refund', 'corrected'],
  ['subscripton', 'subscription', 'corrected'],
  ['invoices', 'invoice', 'lemma'],
  ["refund's", 'refund', 'lemma'],
  ['cancel_my  subscripton', 'cancel my subscription', 'phrase'],
  ['credit-card', 'credit card', 'phrase'],
  ['xqzvkj', null, 'none'],
  ['aaaaaaa', null, 'none'],
  ['12345', null, 'none'],
  ['', null, 'none'],
  ['\ud800', null, 'none'],
  ['__proto__', null, 'none'],
])('%j resolves to %j as %s', async (word, resolved, via) => {
  const { vector, ...how } = await ask(operations.vector, { word })
  expect(how).toEqual({ word, resolved, via })
  if (resolved) expect(dot(vector, vector)).toBeCloseTo(1, 2)
  else expect(vector).toBeNull()
})

describe('context', () => {
  const inContext = (word, context) => ask(operations.vectorInContext, { word, context })

  test('decides what a typo stands for', async () => {
    expect((await inContext('wnt', 'I wnt to cancel my order')).resolved).toBe('want')
    expect((await inContext('wnt', 'Something wnt wrong with my order')).resolved).toBe('went')
  })

  test('places a new word, but not keyboard mash', async () => {
    expect(await inContext('perlanting', 'refund my perlanting payment')).toMatchObject({
      via: 'phrase',
      resolved: 'refund my payment',
    })
    expect((await inContext('perlanting')).vector).toBeNull()
    expect((await inContext('xqzvkj', 'refund my xqzvkj payment')).vector).toBeNull()
  })
})

test('similarity is symmetric, 1 for a word with itself, and null for gibberish', async () => {
  expect(await similarity('car', 'truck')).toBe(await similarity('truck', 'car'))
  expect(await similarity('car', 'car')).toBe(1)
  expect(await similarity('car', 'xqzvkj')).toBeNull()
})

test('a batch gives what single requests give, in order', async () => {
  const pairs = [
    ['car', 'truck'],
    ['xqzvkj', 'dog'],
    ['subscripton', 'car'],
  ]
  const singly = await Promise.all(pairs.map(([a, b]) => ask(operations.similarity, { a, b })))
  expect(await ask(operations.similarities, { pairs })).toEqual({ results: singly })
})

test('a batch with too many unknown words is refused before any is corrected', async () => {
  const pairs = Array.from({ length: MAX_UNKNOWN_WORDS + 1 }, (_, number) => [`xqzvkj ${number}`, 'car'])
  await expect(ask(operations.similarities, { pairs })).rejects.toMatchObject({ code: 'limit_exceeded' })
})

test.each(['subscripton', 'cancel my subscripton'])('correcting %j counts toward the limit of work', async (text) => {
  vi.spyOn(Budget, 'ofRequest').mockReturnValueOnce(new Budget(0))
  await expect(similarity(text, 'car')).rejects.toMatchObject({ code: 'limit_exceeded' })
})

test('a batch of vectors gives what single requests give, and takes texts longer than they do', async () => {
  const texts = ['refund', 'cancel my subscripton', 'xqzvkj', '', 'refund']
  const singly = await Promise.all(texts.map((word) => ask(operations.vector, { word })))
  expect(await ask(operations.vectorInContext, { texts })).toEqual({ results: singly })
  expect((await ask(operations.vectorInContext, { texts: ['my order '.repeat(500)] })).results[0].via).toBe('phrase')
})

test('the glossary places a word that no text has', async () => {
  expect((await neighbors({ word: 'chargeback', limit: 2 })).sort()).toEqual(['payment', 'refund'])
})

test('neighbours leave out the word itself, and withheld words unless they are asked for', async () => {
  const offered = await neighbors({ word: 'awful', limit: '100' })
  expect(offered).toHaveLength(100)
  expect(offered.filter((word) => ['awful', 'terrible'].includes(word))).toEqual([])
  expect(await neighbors({ word: 'awful', unfiltered: 'true' })).toContain('terrible')
  expect(await neighbors({ word: 'xqzvkj' })).toEqual([])
})

test('an analogy looks around b - a + c, and leaves out those three', async () => {
  const [a, b, c] = await Promise.all(
    ['car', 'truck', 'dog'].map(async (word) => (await ask(operations.vector, { word })).vector),
  )
  const target = b.map((value, at) => value - a[at] + c[at])
  const [best] = (await ask(operations.analogy, { a: 'car', b: 'truck', c: 'dog' })).neighbors
  const { vector } = await ask(operations.vector, best)
  expect(['car', 'truck', 'dog']).not.toContain(best.word)
  expect(best.similarity).toBeCloseTo(dot(vector, target) / Math.hypot(...target), 2)
  expect(await ask(operations.analogy, { a: 'car', b: 'xqzvkj', c: 'dog' })).toMatchObject({
    b: { via: 'none' },
    neighbors: [],
  })
})

describe('rank', () => {
  const candidates = [
    'Reset your password',
    'Cancel a subscription',
    'Rent a truck',
    'Error 404',
    'Error 500',
    'Use Zentrovia',
    '',
  ]
  const rank = async (query, options) => (await ask(operations.rank, { query, candidates, ...options })).results

  test.each([
    ['how do I cancel my subscription', 1],
    ['subscripton', 1],
    ['trucks', 2],
    ['error 500', 4],
    ['zentrovai', 5],
  ])('"%s" matches candidate %i', async (query, index) => {
    const [first, second] = await rank(query)
    expect(first.index).toBe(index)
    expect(first.score).toBeGreaterThan(second.score)
  })

  test('a query too long to correct whole still counts to its end', async () => {
    const filler = 'the '.repeat(5000)
    expect((await rank(`subscripton ${filler}`))[0].index).toBe(1)
    expect((await rank(`${filler} trucks`))[0].index).toBe(2)
  })

  test('a token of any length matches itself', async () => {
    const token = `a${'\u0301\u0316'.repeat(99_000)}`
    expect(await rank(token, { candidates: ['truck', token] })).toEqual([
      { index: 1, score: 1 },
      { index: 0, score: 0 },
    ])
  })

  test('scores run from 1 for the same text down to 0 for none', async () => {
    const results = await rank('reset your password!')
    expect(results).toHaveLength(candidates.length)
    expect([results[0], results.at(-1).score]).toEqual([{ index: 0, score: 1 }, 0])
    expect(await rank('', { limit: 2 })).toEqual([
      { index: 0, score: 0 },
      { index: 1, score: 0 },
    ])
    expect(await rank('hello', { candidates: [] })).toEqual([])
  })
})

test.each([
  ['similarities', { pairs: [['one']] }],
  ['similarities', { pairs: [['one', 'two', 'three']] }],
  ['similarities', { pairs: Array(1000).fill(['a'.repeat(200), 'b']) }],
  ['vectorInContext', {}],
  ['vectorInContext', { word: 'car', texts: ['car'] }],
  ['synonyms', { word: 'car', pos: 'noun' }],
  ['neighbors', { word: 'car', limit: '101' }],
  ['neighbors', { word: 'car', unfiltered: 'yes' }],
])('%s refuses request %#', (name, request) => {
  expect(v.is(operations[name].request, request)).toBe(false)
})
