import * as v from 'valibot'
import { analogy, neighborsOf, similarities, vectorOf } from '../../engine/vectors/queries.ts'
import { rankCandidates } from '../../engine/vectors/rank.ts'
import { VIAS } from '../../engine/vectors/resolution.ts'
import { entriesField, LIMITS, maxTotalLength, termField, textField, textsField } from '../limits.ts'
import { defineOperation, integerField } from '../operation.ts'

/** Every neighbour found is kept in order during the scan, so a long list would slow it. */
const MAX_NEIGHBORS = 100
const DEFAULT_NEIGHBORS = 10

const term = v.object({ word: v.string(), resolved: v.nullable(v.string()), via: v.picklist(VIAS) })
const similarityReply = v.object({ similarity: v.nullable(v.number()), a: term, b: term })
const vectorReply = v.object({ ...term.entries, vector: v.nullable(v.array(v.number())) })
const neighbors = v.array(v.object({ word: v.string(), similarity: v.number() }))

const searchFields = {
  limit: v.optional(integerField(1, MAX_NEIGHBORS), DEFAULT_NEIGHBORS),
  /** Also gives obscenities, and words that are in no word list. */
  unfiltered: v.optional(
    v.union(
      [
        v.boolean(),
        v.pipe(
          v.picklist(['true', 'false']),
          v.transform((text) => text === 'true'),
        ),
      ],
      'must be true or false',
    ),
    false,
  ),
}

const pairsField = v.pipe(
  entriesField(v.strictTuple([termField, termField], 'must be a pair of two strings')),
  maxTotalLength(([a, b]) => a.length + b.length),
)

export const vectorOperations = {
  similarity: defineOperation({
    summary: 'How alike two words or phrases are in meaning',
    request: v.object({ a: termField, b: termField }),
    reply: similarityReply,
    answer: async (model, { a, b }) => (await similarities(model, [[a, b]]))[0],
  }),

  similarities: defineOperation({
    summary: 'The similarity of each of many pairs',
    request: v.object({ pairs: pairsField }),
    reply: v.object({ results: v.array(similarityReply) }),
    answer: async (model, { pairs }) => ({ results: await similarities(model, pairs) }),
  }),

  neighbors: defineOperation({
    summary: 'The words closest in meaning to a word or phrase',
    request: v.object({ word: termField, ...searchFields }),
    reply: v.object({ ...term.entries, neighbors }),
    answer: (model, { word, ...options }) => neighborsOf(model, word, options),
  }),

  analogy: defineOperation({
    summary: 'The words that are to c as b is to a',
    request: v.object({ a: termField, b: termField, c: termField, ...searchFields }),
    reply: v.object({ a: term, b: term, c: term, neighbors }),
    answer: (model, { a, b, c, ...options }) => analogy(model, [a, b, c], options),
  }),

  vector: defineOperation({
    summary: 'The unit vector of a word or phrase',
    request: v.object({ word: termField }),
    reply: vectorReply,
    answer: (model, { word }) => vectorOf(model, word),
  }),

  vectorInContext: defineOperation({
    summary: 'The vector of a word, with a context that decides what an unknown one stands for',
    request: v.object({ word: termField, context: v.optional(textField) }),
    reply: vectorReply,
    answer: (model, { word, context }) => vectorOf(model, word, context),
  }),

  rank: defineOperation({
    summary: 'Orders FAQ entries or intent examples by how well they match a message',
    request: v.object({ query: textField, candidates: textsField, limit: v.optional(integerField(1, LIMITS.texts)) }),
    reply: v.object({ results: v.array(v.object({ index: v.number(), score: v.number() })) }),
    answer: async (model, { query, candidates, limit }) => ({
      results: (await rankCandidates(model, query, candidates)).slice(0, limit),
    }),
  }),
}
