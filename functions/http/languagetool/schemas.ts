/** The part of LanguageTool's HTTP API that a speller needs. */
import * as v from 'valibot'
import { termField, textField } from '../../operations/limits.ts'
import { described } from '../../operations/operation.ts'

const ids = described(v.string(), 'Ids, separated by commas.')

export const checkRequest = v.object({
  text: described(textField, 'The text to check. This or "data" is required.'),
  data: described(v.string(), 'JSON: {"annotation": [{"text": "…"}, {"markup": "<p>", "interpretAs": "\\n"}]}.'),
  language: v.optional(v.pipe(termField, v.description('A code from /v2/languages, or "auto".')), 'auto'),
  level: described(v.string(), '"picky" adds the edits that are too doubtful to apply unasked.'),
  apiKey: described(v.string(), 'The API key, for clients that cannot set a header.'),
  enabledRules: ids,
  disabledRules: ids,
  enabledCategories: ids,
  disabledCategories: ids,
  enabledOnly: described(v.string(), '"true" or "yes" reports only the enabled rules and categories.'),
  mode: described(v.string(), '"textLevelOnly" reports nothing, because no rule spans sentences.'),
})
export type CheckRequest = v.InferOutput<typeof checkRequest>

const optionalText = v.optional(v.string())
const part = v.object({ text: optionalText, markup: optionalText, interpretAs: optionalText })
export type Part = v.InferOutput<typeof part>

export const annotatedData = v.object({ text: optionalText, annotation: v.optional(v.array(part)) })

const span = { offset: v.number(), length: v.number() }

const match = v.object({
  message: v.string(),
  shortMessage: v.string(),
  ...span,
  replacements: v.array(v.object({ value: v.string() })),
  context: v.object({ text: v.string(), ...span }),
  sentence: v.string(),
  type: v.object({ typeName: v.string() }),
  rule: v.object({
    id: v.string(),
    description: v.string(),
    issueType: v.string(),
    category: v.object({ id: v.string(), name: v.string() }),
  }),
  ignoreForIncompleteSentence: v.boolean(),
  contextForSureMatch: v.number(),
})
export type Match = v.InferOutput<typeof match>

const language = { name: v.string(), code: v.string() }

const software = v.object({
  name: v.string(),
  version: v.string(),
  buildDate: v.string(),
  apiVersion: v.number(),
  premium: v.boolean(),
  status: v.string(),
})

export const checkReply = v.object({
  software,
  warnings: v.object({ incompleteResults: v.boolean() }),
  language: v.object({ ...language, detectedLanguage: v.object(language) }),
  matches: v.array(match),
})
export type CheckReply = v.InferOutput<typeof checkReply>

export const languagesReply = v.array(v.object({ ...language, longCode: v.string() }))
export type LanguagesReply = v.InferOutput<typeof languagesReply>

export const configReply = v.object({
  software,
  parameter: v.object({ maxTextLength: v.number() }),
  rules: v.array(
    v.object({
      ruleId: v.string(),
      description: v.string(),
      categoryId: v.string(),
      categoryName: v.string(),
      locQualityIssueType: v.string(),
      isDictionaryBasedSpellingRule: v.optional(v.string()),
    }),
  ),
})
export type ConfigReply = v.InferOutput<typeof configReply>
