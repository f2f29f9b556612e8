import { expect, test } from 'vitest'
import { loadKernels } from '../../../build/artifacts/read.ts'
import { packPartitions } from '../../../build/models/vectors/pack.ts'
import { Model } from '../../../functions/engine/model.ts'
import { loadVoter, MAX_UNKNOWN_WORDS } from '../../../functions/engine/vote/voter.ts'

const topics = [
  ['card', 'bank', 'debit', 'pay'],
  ['cord', 'rope', 'knot'],
  ['curd', 'milk'],
]
const rows = topics.flatMap((words, topic) =>
  words.map((word) => {
    const vector = Float32Array.from({ length: 16 }, (_, at) => Number(at === topic))
    return { word, vector, rank: 0, offered: word !== 'curd' }
  }),
)
const shards = packPartitions(rows, 16)
const voter = await loadVoter(new Model({ name: 'topics', shards }, async (name) => shards[name], loadKernels()))
const winners = (text, options) => voter.vote([text], options)[0].map(({ word }) => word)

test('the words around an unknown one choose among its close spellings that may be offered', () => {
  expect(voter.vote(['Pay bank CRD knot', 'pay'])).toEqual([
    [
      {
        start: 9,
        end: 12,
        word: 'card',
        confidence: 2 / 3,
        candidates: ['cord', 'card'],
        votes: [
          { word: 'card', votes: 2 },
          { word: 'cord', votes: 1 },
        ],
      },
    ],
    [],
  ])
})

test('the window leaves out distant words, and 0 takes the whole sentence but no other', () => {
  const text = 'Rope rope rope rope. Debit bank pay knot crd rope'
  expect(winners(text, { window: 1 })).toEqual(['cord'])
  expect(winners(text, { window: 0 })).toEqual(['card'])
})

test('with no voter the closest spelling wins', () => {
  expect(voter.vote(['crd'])[0]).toMatchObject([{ word: 'cord', confidence: 0.5, votes: [] }])
})

test("links, the caller's words and words with no close spelling stay", () => {
  expect(winners('pay crd.example.com @crd Kard zzzz', { vocabulary: ['Kard Plus'] })).toEqual([])
})

test('too many unknown words are refused with the limit', () => {
  expect(winners('crd '.repeat(MAX_UNKNOWN_WORDS))).toHaveLength(MAX_UNKNOWN_WORDS)
  expect(() => voter.vote(['crd '.repeat(MAX_UNKNOWN_WORDS), 'crd'])).toThrow(`takes ${MAX_UNKNOWN_WORDS}`)
})
