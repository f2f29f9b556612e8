/** A search box's two lookups. Their texts are short, so they travel in a URL and caches may keep their replies. */
import * as v from 'valibot'
import { loadCompleter } from '../../engine/completion/completer.ts'
import { Budget } from '../../engine/spelling/budget.ts'
import { termField } from '../limits.ts'
import { defineOperation, described, integerField } from '../operation.ts'
import { correctByLanguage, corrected, correctInModel, correctRequest } from './correction.ts'

const COMPLETIONS = { usual: 5, most: 50 }

const { minConfidence, kinds, vocabulary } = correctRequest.entries

/** A field of the POST, which a URL spells as a string. `spelling` is its JSON Schema there. */
const inUrl = <Field extends v.GenericSchema>(field: Field, read: (spelt: string) => unknown, spelling: object) =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.metadata({ ...spelling }),
      v.transform((value) => (typeof value === 'string' ? read(value) : value)),
      field as v.GenericSchema,
    ) as v.GenericSchema as Field,
  )
const asList = (spelt: string) => spelt.split(',').filter(Boolean)

const didYouMean = defineOperation({
  summary: 'A search box\'s "did you mean": the correction of a short text, which caches may keep',
  request: v.object({
    text: termField,
    minConfidence: inUrl(minConfidence, (spelt) => Number(spelt.trim() || Number.NaN), {
      type: 'number',
      minimum: 0,
      maximum: 1,
    }),
    kinds: inUrl(kinds, asList, { type: 'string', description: 'Only these kinds of edit, with commas between them.' }),
    vocabulary: inUrl(vocabulary, asList, { type: 'string', description: 'Your own words, with commas between them.' }),
    before: described(termField, 'Earlier text. It is context only.'),
  }),
  reply: corrected,
  answer: async (model, request, detector) => (await correctInModel(model, request, detector))[0],
  async route(models, request) {
    const { results, manifest } = await correctByLanguage(models, request)
    return { reply: results[0], manifest }
  },
})

const complete = defineOperation({
  summary: "Finish a text's last word or a catalogue's phrase, and mend its typos",
  request: v.object({ text: termField, limit: v.optional(integerField(1, COMPLETIONS.most), COMPLETIONS.usual) }),
  reply: v.object({ completions: v.array(v.object({ text: v.string(), score: v.number() })) }),
  answer: async (model, { text, limit }) => ({
    completions: (await model.part(loadCompleter)).complete(text, limit, Budget.ofRequest()),
  }),
})

export const searchOperations = { didYouMean, complete }
