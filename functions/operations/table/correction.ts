import * as v from 'valibot'
import type { Detector } from '../../engine/language/detector.ts'
import type { Model } from '../../engine/model.ts'
import { Budget } from '../../engine/spelling/budget.ts'
import { type Corrected, DEFAULT_MIN_CONFIDENCE, KINDS } from '../../engine/spelling/correction.ts'
import { loadCorrector } from '../../engine/spelling/load.ts'
import { rewritesOf, withRewrites } from '../../engine/spelling/own/rewrites.ts'
import { applyVotes } from '../../engine/vote/corrections.ts'
import { DEFAULT_WINDOW, loadVoter, MAX_WINDOW } from '../../engine/vote/voter.ts'
import type { Models } from '../../store/models.ts'
import { entriesField, maxTotalLength, termField, textField, textsField } from '../limits.ts'
import { defineOperation, described, integerField } from '../operation.ts'
import { routeTexts } from '../routing.ts'

const DEFAULT_SUGGESTIONS = 5
/** More than the corrector ever proposes, so a caller can ask for all of them. */
const MAX_SUGGESTIONS = 100
/** What an edit needs in a text that only might be in the model's language. */
const SURE_CONFIDENCE = 0.9
const FROM_0_TO_1 = 'must be a number from 0 to 1'

const kind = v.picklist(KINDS, `must be one of ${KINDS.join(', ')}`)
const confidence = v.pipe(v.number(FROM_0_TO_1), v.minValue(0, FROM_0_TO_1), v.maxValue(1, FROM_0_TO_1))
const suggestion = v.object({ word: v.string(), confidence })

const vocabularyField = v.pipe(
  entriesField(termField),
  maxTotalLength((entry) => entry.length),
)

/** A record's schema would drop the phrases `constructor` and `prototype`. */
const rewritesField = v.pipe(
  v.custom<Record<string, string>>(
    (given) => v.is(v.record(v.string(), v.string()), given) && !Array.isArray(given),
    'must be a JSON object of phrases, each with the string that replaces it',
  ),
  v.metadata({ type: 'object', additionalProperties: { type: 'string' } }),
  v.transform((given) => Object.entries(given)),
  entriesField(v.tuple([v.pipe(termField, v.regex(/\S/, 'must not be blank')), termField])),
  maxTotalLength(([from, to]: [string, string]) => from.length + to.length),
  v.transform((pairs) => Object.fromEntries(pairs)),
)

export const correctRequest = v.pipe(
  v.object({
    text: described(textField, 'The text to correct. Give this or `texts`.'),
    texts: described(textsField, 'Several texts, each corrected by itself.'),
    vocabulary: described(vocabularyField, 'Your own words: never changed, and typos of them are corrected to them.'),
    rewrites: described(rewritesField, 'Words or phrases, each with what always replaces it.'),
    minConfidence: described(
      confidence,
      `The lowest confidence that is applied; ${DEFAULT_MIN_CONFIDENCE} by default.`,
    ),
    kinds: described(v.array(kind), 'Only these kinds of edit.'),
    before: described(textField, "Earlier text, such as the bot's question. It is context only."),
    method: described(
      v.picklist(['ranked', 'embedding-vote'], 'must be ranked or embedding-vote'),
      '`ranked` by default.',
    ),
    window: described(
      integerField(0, MAX_WINDOW),
      `For \`embedding-vote\`: the places on each side that vote; ${DEFAULT_WINDOW} by default, 0 for the sentence.`,
    ),
  }),
  v.forward(
    v.check(
      ({ text, texts }) => (text === undefined) !== (texts === undefined),
      'must be given, or "texts", but not both',
    ),
    ['text'],
  ),
)

const correction = v.object({
  start: v.number(),
  end: v.number(),
  original: v.string(),
  replacement: v.string(),
  confidence,
  kind,
  alternatives: v.array(suggestion),
  candidates: described(v.array(v.string()), 'With `embedding-vote`: the closest spellings.'),
  votes: described(v.array(v.object({ word: v.string(), votes: v.number() })), 'With `embedding-vote`.'),
})

export const corrected = v.object({
  corrected: v.string(),
  corrections: v.array(correction),
  suggestions: v.pipe(v.array(correction), v.description('Edits that were too doubtful to apply.')),
  language: v.pipe(
    v.nullable(v.string()),
    v.description("The BCP 47 code of the text's language, or null if there is too little to tell."),
  ),
  model: described(v.nullable(v.string()), 'With "auto": the model that corrected the text, or null if none did.'),
})

type CorrectRequest = v.InferOutput<typeof correctRequest>

const textsOf = (request: CorrectRequest) => request.texts ?? [request.text ?? '']
const replyOf = <Result>(request: CorrectRequest, results: Result[]) => (request.texts ? { results } : results[0])

async function correctTexts(model: Model, texts: string[], request: CorrectRequest, budget: Budget) {
  if (request.method !== 'embedding-vote') return (await model.part(loadCorrector)).correctAll(texts, request, budget)
  const rewrites = rewritesOf(request, budget)
  const votes = (await model.part(loadVoter)).vote(texts, request)
  return texts.map((text, at) => withRewrites(text, applyVotes(text, votes[at], request), rewrites, budget))
}

/** Corrects every text with one model, whatever its language. */
export async function correctInModel(
  model: Model,
  request: CorrectRequest,
  detector: Detector,
  budget = Budget.ofRequest(),
) {
  const texts = textsOf(request)
  // In a cold isolate, the detector runs while the shards are on their way.
  const correcting = correctTexts(model, texts, request, budget)
  const languages = detector.detectAll(texts, request.before)
  return (await correcting).map((result, at) => Object.assign(result, { language: languages[at] }))
}

/** Corrects each text with the model of its language. The models share one budget. */
export function correctByLanguage(
  models: Models,
  request: CorrectRequest,
  { budget = Budget.ofRequest(), sureConfidence = SURE_CONFIDENCE } = {},
) {
  const cautious = { ...request, minConfidence: Math.max(request.minConfidence ?? 0, sureConfidence) }
  const rewrites = rewritesOf(request, budget)
  return routeTexts<Corrected>(models, {
    texts: textsOf(request),
    before: request.before,
    answer: (model, texts, isGuess) => correctTexts(model, texts, isGuess ? cautious : request, budget),
    unanswered: (text) => withRewrites(text, { corrected: text, corrections: [], suggestions: [] }, rewrites, budget),
  })
}

const correct = defineOperation({
  summary: 'Correct the typos in a text, and touch nothing else',
  request: correctRequest,
  reply: v.union([corrected, v.object({ results: v.array(corrected) })]),
  async answer(model, request, detector) {
    return replyOf(request, await correctInModel(model, request, detector))
  },
  async route(models, request) {
    const { results, manifest } = await correctByLanguage(models, request)
    return { reply: replyOf(request, results), manifest }
  },
})

const suggest = defineOperation({
  summary: 'Suggest what a single word may stand for',
  request: v.object({ word: termField, limit: v.optional(integerField(1, MAX_SUGGESTIONS), DEFAULT_SUGGESTIONS) }),
  reply: v.object({ known: v.boolean(), suggestions: v.array(suggestion) }),
  answer: async (model, { word, limit }) => (await model.part(loadCorrector)).suggest(word, limit),
})

export const correctionOperations = { correct, suggest }
