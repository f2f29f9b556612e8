import { describe, expect, test } from 'vitest'
import { relevanceOperations as operations } from '../../functions/operations/table/relevance.ts'
import { ask } from '../support/test-model.ts'

describe('one-hot', () => {
  test("on the text's vocabulary", async () => {
    expect(await ask(operations.oneHot, { text: 'Bob and bob, 42.' })).toEqual({
      dimensions: 3,
      vocabulary: ['bob', 'and', '42'],
      tokens: [
        { token: 'Bob', index: 0, vector: [1, 0, 0] },
        { token: 'and', index: 1, vector: [0, 1, 0] },
        { token: 'bob', index: 0, vector: [1, 0, 0] },
        { token: '42', index: 2, vector: [0, 0, 1] },
      ],
    })
  })

  test("on the model's vocabulary, indices alone", async () => {
    const { dimensions, ...rest } = await ask(operations.oneHot, { text: 'The qzx', vocabulary: 'model' })
    expect(dimensions).toBeGreaterThan(100)
    expect(rest).toEqual({
      tokens: [
        { token: 'The', index: 0 },
        { token: 'qzx', index: null },
      ],
    })
  })

  test('a long text gets indices alone', async () => {
    const { tokens } = await ask(operations.oneHot, { text: Array.from({ length: 1000 }, (_, at) => at).join(' ') })
    expect(tokens.at(-1)).toEqual({ token: '999', index: 999 })
  })
})

describe('TF-IDF', () => {
  test('a word of one document weighs more than a word of all', async () => {
    const documents = ['This is about cats. Cats are great companions.', 'This is about dogs. Dogs are very loyal.']
    const [cats, dogs] = (await ask(operations.tfidf, { documents })).documents
    expect(cats.terms[0]).toEqual({ term: 'cats', tf: 0.25, idf: Math.log10(2), tfidf: expect.closeTo(0.075, 3) })
    expect(dogs.terms).toContainEqual({ term: 'this', tf: 0.125, idf: 0, tfidf: 0 })
  })

  test('an empty document counts as one, and any word is a term', async () => {
    const { documents } = await ask(operations.tfidf, {
      documents: ['', '__proto__ constructor constructor'],
      limit: 1,
    })
    expect(documents).toMatchObject([
      { terms: [] },
      { terms: [{ term: 'constructor', tf: 2 / 3, idf: Math.log10(2) }] },
    ])
  })
})

test('co-occurrence counts neighbours by default', async () => {
  const documents = ['Jerry and Mary are friends.', 'Jerry buys flowers for Mary.']
  const { vocabulary, matrix, truncated } = await ask(operations.cooccurrence, { documents })
  expect(matrix.map(([row, column, weight]) => `${vocabulary[row]} ${vocabulary[column]} ${weight}`)).toEqual(
    ['jerry and', 'jerry buys', 'and mary', 'mary are', 'mary for', 'are friends', 'buys flowers', 'flowers for'].map(
      (pair) => `${pair} 1`,
    ),
  )
  expect(truncated).toBe(false)
})

test('keywords are the rare words, and never a link or a number', async () => {
  const text = 'the jacket in my order 4471 from https://example.com'
  const terms = (await ask(operations.keywords, { text })).keywords.map(({ term }) => term)
  expect(terms.toSorted()).toEqual(['from', 'in', 'jacket', 'my', 'order', 'the'])
  expect([terms[0], terms.at(-1)]).toEqual(['jacket', 'the'])
})

test('collocations', async () => {
  const { collocations } = await ask(operations.collocations, { word: 'Cancel', limit: 3 })
  expect(collocations.map(({ word }) => word)).toContain('subscription')
  expect(await ask(operations.collocations, { word: '__proto__' })).toEqual({ collocations: [] })
})
