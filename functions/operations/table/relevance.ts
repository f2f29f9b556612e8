import * as v from 'valibot'
import { loadCollocations } from '../../engine/relevance/collocations.ts'
import { WEIGHTINGS } from '../../engine/relevance/context-row.ts'
import { cooccurrence } from '../../engine/relevance/cooccurrence.ts'
import { loadFrequencies } from '../../engine/relevance/frequencies.ts'
import { oneHotOnText, oneHotOnVocabulary } from '../../engine/relevance/one-hot.ts'
import { tfidf } from '../../engine/relevance/tfidf.ts'
import { LIMITS, termField, textField, textsField } from '../limits.ts'
import { defineOperation, integerField } from '../operation.ts'

/** A window ends with its sentence, and few sentences are longer. */
const MAX_WINDOW = 100
/** Keeps a reply to about a megabyte. */
const MAX_CELLS = 100_000
const DEFAULT_LIMIT = 10

const weightedTerms = v.array(v.object({ term: v.string(), tf: v.number(), idf: v.number(), tfidf: v.number() }))
const limit = integerField(1, LIMITS.entries)

export const relevanceOperations = {
  oneHot: defineOperation({
    summary: "Each token's one-hot index, in the text's vocabulary or the model's",
    request: v.object({
      text: textField,
      vocabulary: v.optional(v.picklist(['text', 'model'], 'must be text or model'), 'text'),
    }),
    reply: v.object({
      dimensions: v.number(),
      vocabulary: v.optional(v.array(v.string())),
      tokens: v.array(
        v.object({ token: v.string(), index: v.nullable(v.number()), vector: v.optional(v.array(v.number())) }),
      ),
    }),
    answer: async (model, { text, vocabulary }) =>
      vocabulary === 'text' ? oneHotOnText(text) : oneHotOnVocabulary(text, (await model.part(loadFrequencies)).words),
  }),

  tfidf: defineOperation({
    summary: "Each document's terms by TF-IDF against the other documents",
    request: v.object({ documents: textsField, limit: v.optional(limit) }),
    reply: v.object({ documents: v.array(v.object({ terms: weightedTerms })) }),
    answer: async (_model, { documents, limit }) => ({
      documents: tfidf(documents).map((terms) => ({ terms: terms.slice(0, limit) })),
    }),
  }),

  keywords: defineOperation({
    summary: "A text's words by TF-IDF against the model's corpus",
    request: v.object({ text: textField, limit: v.optional(limit, DEFAULT_LIMIT) }),
    reply: v.object({ keywords: weightedTerms }),
    answer: async (model, { text, limit }) => ({
      keywords: (await model.part(loadFrequencies)).keywords(text).slice(0, limit),
    }),
  }),

  cooccurrence: defineOperation({
    summary: "The upper triangle of the documents' sparse, symmetric co-occurrence matrix",
    request: v.object({
      documents: textsField,
      window: v.optional(integerField(1, MAX_WINDOW), 1),
      weighting: v.optional(v.picklist(WEIGHTINGS, 'must be uniform or distance'), 'uniform'),
      limit: v.optional(integerField(1, MAX_CELLS), MAX_CELLS),
    }),
    reply: v.object({
      vocabulary: v.array(v.string()),
      matrix: v.array(v.pipe(v.tuple([v.number(), v.number(), v.number()]), v.description('Row, column and weight.'))),
      truncated: v.boolean(),
    }),
    answer: async (_model, request) => cooccurrence(request.documents, request),
  }),

  collocations: defineOperation({
    summary: "The words that most strongly co-occur with a word in the model's corpus",
    request: v.object({ word: termField, limit: v.optional(limit, DEFAULT_LIMIT) }),
    reply: v.object({ collocations: v.array(v.object({ word: v.string(), score: v.number(), count: v.number() })) }),
    answer: async (model, { word, limit }) => ({
      collocations: (await model.part(loadCollocations)).of(word).slice(0, limit),
    }),
  }),
}
