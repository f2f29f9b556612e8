import * as v from 'valibot'
import { PARTS_OF_SPEECH } from '../../../functions/engine/wordnet/terms.ts'
import { wholeNumber } from './fields.ts'

const rules = v.optional(v.array(v.strictTuple([v.pipe(v.string(), v.nonEmpty()), v.string()])), [])

const parseRules = (text: string) => text.split(' ').map((rule) => rule.split('>') as [string, string])

/** The rules of Princeton's Morphy, with NLTK's `ves`. */
const ENGLISH_SUFFIXES = {
  n: parseRules('s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y'),
  v: parseRules('s> ies>y es>e es> ed>e ed> ing>e ing>'),
  a: parseRules('er> est> er>e est>e'),
}

const languageCode = v.pipe(v.string(), v.regex(/^[a-z]{2,3}([_-]\w+)?$/, 'must be a language code such as "zsm"'))
const oneOrMore = v.union([
  v.pipe(
    v.string(),
    v.transform((one) => [one]),
  ),
  v.pipe(v.array(v.string()), v.nonEmpty()),
])

/** A synset is kept if it passes every test that is given, or if it is a hypernym of one that does. */
const subset = v.strictObject({
  pos: v.optional(v.array(v.picklist(PARTS_OF_SPEECH))),
  /** The senses of the model's vocabulary, or of so many of its commonest words. */
  words: v.optional(v.union([v.literal('vocabulary'), wholeNumber(1)])),
  /** These synsets, and all their hyponyms and instances. */
  under: v.optional(oneOrMore),
  /** Whether definitions and examples are kept. */
  glosses: v.optional(v.boolean(), true),
})
export type Subset = v.InferOutput<typeof subset>

export const wordnetSection = v.optional(
  v.strictObject({
    /** The folder of `data.noun`, `index.noun` and the rest. */
    database: v.string(),
    /** The folder of `noun.exc` and the other exception lists, if it is another one. */
    exceptions: v.optional(v.string()),
    /** The database's own. */
    language: v.optional(languageCode, 'eng'),
    /** By part of speech, pairs of an inflected ending and its base form's. */
    suffixes: v.optional(v.strictObject({ n: rules, v: rules, a: rules, r: rules }), ENGLISH_SUFFIXES),
    /** Open Multilingual Wordnet `.tab` files, by the code that requests give as `lang`. */
    languages: v.optional(v.record(languageCode, oneOrMore), {}),
    subset: v.optional(subset, {}),
  }),
)
