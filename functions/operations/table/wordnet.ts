import * as v from 'valibot'
import { MEASURES } from '../../engine/wordnet/similarity.ts'
import { RELATIONS, SYNSET_TYPES } from '../../engine/wordnet/terms.ts'
import { loadWordNet } from '../../engine/wordnet/wordnet.ts'
import { termField } from '../limits.ts'
import { defineOperation } from '../operation.ts'

const oneOf = <const Options extends readonly string[]>(options: Options) =>
  v.picklist(options, `must be one of: ${options.join(', ')}`)

export const posField = v.optional(oneOf(SYNSET_TYPES))
const lang = v.optional(v.pipe(termField, v.description('The language of the words, if the model has several.')))
const name = v.pipe(termField, v.description('A synset, such as "car.n.01".'))
const nameOrWord = v.pipe(termField, v.description('A synset, or a word, which stands for its most similar sense.'))

const synsetFields = {
  name: v.string(),
  pos: v.picklist(SYNSET_TYPES),
  definition: v.string(),
  examples: v.array(v.string()),
  lemmas: v.array(v.string()),
}

export const wordnetOperations = {
  synsetsOf: defineOperation({
    summary: 'The synsets of a word or phrase, in any inflection',
    request: v.object({ word: termField, pos: posField, lang }),
    reply: v.object({ synsets: v.array(v.object(synsetFields)) }),
    answer: async (model, request) => ({
      synsets: await (await model.part(loadWordNet)).synsetsOf(request.word, request),
    }),
  }),

  synset: defineOperation({
    summary: 'A synset and its relations',
    request: v.object({ name, lang }),
    reply: v.object({
      ...synsetFields,
      relations: v.object(v.entriesFromList(RELATIONS, v.optional(v.array(v.string())))),
      lemmaRelations: v.array(
        v.object({
          lemma: v.string(),
          relation: v.picklist(RELATIONS),
          targetSynset: v.string(),
          targetLemma: v.string(),
        }),
      ),
    }),
    answer: async (model, request) => (await model.part(loadWordNet)).synset(request.name, request),
  }),

  hypernymPaths: defineOperation({
    summary: 'The chains of hypernyms from a root down to a synset',
    request: v.object({ name }),
    reply: v.object({ name: v.string(), paths: v.array(v.array(v.string())) }),
    answer: async (model, request) => (await model.part(loadWordNet)).hypernymPaths(request.name),
  }),

  synsetSimilarity: defineOperation({
    summary: 'Wu-Palmer, path or Leacock-Chodorow similarity of two synsets or words',
    request: v.object({ a: nameOrWord, b: nameOrWord, measure: v.optional(oneOf(MEASURES), 'wup'), lang }),
    reply: v.object({
      similarity: v.nullable(v.number()),
      a: v.nullable(v.string()),
      b: v.nullable(v.string()),
      subsumer: v.nullable(v.string()),
    }),
    answer: async (model, request) => (await model.part(loadWordNet)).similarity(request.a, request.b, request),
  }),
}
