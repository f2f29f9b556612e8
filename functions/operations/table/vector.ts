import * as v from 'valibot'
import { analogy, neighborsOf, similarities, vectorsOf } from '../../engine/vectors/queries.ts'
import { rankCandidates } from '../../engine/vectors/rank.ts'
import { VIAS } from '../../engine/vectors/resolution.ts'
import { synonymsOf } from '../../engine/vectors/synonyms.ts'
import { entriesField, LIMITS, maxTotalLength, termField, textField, textsField } from '../limits.ts'
import { defineOperation, described, integerField } from '../operation.ts'
import { posField } from './wordnet.ts'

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

const vectorRequest = v.pipe(
  v.object({
    word: described(termField, 'A word or phrase. Give this or `texts`.'),
    texts: described(textsField, 'Words, phrases or sentences, each of which gets a vector.'),
    context: described(textField, 'A text that decides what an unknown word stands for.'),
  }),
  v.forward(
    v.check(
      ({ word, texts }) => (word === undefined) !== (texts === undefined),
      'must be given, or "texts", but not both',
    ),
    ['word'],
  ),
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
    answer: async (model, { word }) => (await vectorsOf(model, [word]))[0],
  }),

  vectorInContext: defineOperation({
    summary: 'The vector of a word in its context, or the vectors of many words, phrases and sentences',
    request: vectorRequest,
    reply: v.union([vectorReply, v.object({ results: v.array(vectorReply) })]),
    async answer(model, { word = '', texts, context }) {
      const results = await vectorsOf(model, texts ?? [word], context)
      return texts ? { results } : results[0]
    },
  }),

  synonyms: defineOperation({
    summary: 'Other words for a word, everyday sense first, without its inflections or its opposites',
    request: v.object({ word: termField, pos: posField, limit: searchFields.limit }),
    reply: v.object({ ...term.entries, synonyms: v.array(v.object({ word: v.string(), score: v.number() })) }),
    answer: (model, { word, ...options }) => synonymsOf(model, word, options),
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
