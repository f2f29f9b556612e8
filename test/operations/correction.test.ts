import { expect, test } from 'vitest'
import { correctionOperations } from '../../functions/operations/table/correction.ts'
import { ask } from '../support/test-model.ts'

const { correct, suggest } = correctionOperations

test('context decides what a typo stands for', async () => {
  const { results } = await ask(correct, {
    texts: ['I wnt to cancel my subscripton', 'something wnt wrong with order ZR-90417 😡'],
  })
  expect(results.map(({ corrected }) => corrected)).toEqual([
    'I want to cancel my subscription',
    'something went wrong with order ZR-90417 😡',
  ])
  expect(results[0].corrections[0]).toMatchObject({ start: 2, end: 5, original: 'wnt', kind: 'misspelling' })
})

test('suggests for unknown and known words, but never the word itself', async () => {
  expect(await ask(suggest, { word: 'Cancle', limit: '1' })).toMatchObject({
    known: false,
    suggestions: [{ word: 'Cancel' }],
  })
  const { known, suggestions } = await ask(suggest, { word: 'want' })
  expect(known).toBe(true)
  expect(suggestions.map(({ word }) => word)).toContain('went')
  expect(suggestions.map(({ word }) => word)).not.toContain('want')
})

test('the embedding vote reports its candidates and votes', async () => {
  const { corrected, corrections } = await ask(correct, { text: 'Cancel my Subscripton', method: 'embedding-vote' })
  expect(corrected).toBe('Cancel my Subscription')
  expect(corrections[0].candidates).toContain('subscription')
  expect(corrections[0].votes[0].word).toBe('subscription')
})

test.each([
  [{}, /not both/],
  [{ text: 'a', texts: ['a'] }, /not both/],
  [{ text: 'a', minConfidence: 2 }, /from 0 to 1/],
  [{ text: 'a', kinds: ['grammar'] }, /one of misspelling/],
  [{ text: 'a', vocabulary: Array(1000).fill('a'.repeat(201)) }, /characters in all/],
])('refuses a faulty request (%#)', async (request, message) => {
  await expect(ask(correct, request)).rejects.toThrow(message)
})
