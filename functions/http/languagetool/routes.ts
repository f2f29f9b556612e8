import type { Handler } from 'hono'
import { detectedCode } from '../../engine/language/tags.ts'
import { DEFAULT_MIN_CONFIDENCE } from '../../engine/spelling/correction.ts'
import { answer } from '../../operations/answer.ts'
import type { CorrectedText } from '../../operations/api.ts'
import { LIMITS } from '../../operations/limits.ts'
import { correctByLanguage } from '../../operations/table/correction.ts'
import { operations } from '../../operations/table/index.ts'
import { modelChoice, refuseMisspeltFields, validate } from '../../operations/validate.ts'
import { AUTO, type ModelChoice, type Models } from '../../store/models.ts'
import type { Access } from '../access.ts'
import { readBody } from '../body.ts'
import { jsonReply } from '../reply.ts'
import { defaultLanguage, describeLanguage, listLanguages, modelFor } from './languages.ts'
import { matchOf } from './matches.ts'
import { passageOf } from './passage.ts'
import { listRules, wantedKinds } from './rules.ts'
import { type CheckReply, type ConfigReply, checkRequest } from './schemas.ts'

/** A match quotes its surroundings, so a text of nothing but typos would make a reply hundreds of times its size. */
const MAX_MATCHES = 2000

const software = (version: string) => ({
  name: 'nearword',
  version,
  buildDate: '',
  apiVersion: 1,
  premium: false,
  status: '',
})

async function correct(models: Models, text: string, language: string, { model, version }: ModelChoice) {
  if (language === AUTO && model === undefined && version === undefined) {
    // A match is shown, not applied, so a text that is too short to tell needs no more confidence than any other.
    const options = { sureConfidence: DEFAULT_MIN_CONFIDENCE }
    const { results, manifest } = await correctByLanguage(
      models,
      validate(operations.correct.request, { text }),
      options,
    )
    return { result: results[0], manifest }
  }
  const choice = { model: model ?? (await modelFor(models, language)), version }
  const { reply, manifest } = await answer(models, operations.correct, { text, ...choice })
  return { result: reply as CorrectedText, manifest }
}

async function check(models: Models, fields: Record<string, string | undefined>): Promise<Response> {
  // The other fields are LanguageTool's. A user cannot mend how a plug-in spells those, so none is refused.
  refuseMisspeltFields(modelChoice, fields)
  const request = validate(checkRequest, fields)
  const passage = passageOf(request)
  const { result, manifest } = await correct(models, passage.text, request.language, fields)

  const { corrections, suggestions } = result
  const kinds = wantedKinds(request)
  const edits = [...corrections, ...(request.level === 'picky' ? suggestions : [])]
    .filter(({ kind }) => kinds.includes(kind))
    .sort((a, b) => a.start - b.start)
  const matches = edits.slice(0, MAX_MATCHES).flatMap((edit) => {
    const offset = passage.offsetOf(edit.start, edit.end)
    return offset === undefined ? [] : [matchOf(passage, edit, offset)]
  })
  const checkedAs =
    request.language === AUTO
      ? (manifest?.language ?? result.language ?? (await defaultLanguage(models)))
      : request.language
  // The detector knows no regions, and a plug-in that is told "en" for "en-GB" would offer to switch.
  const detected = result.language && result.language !== detectedCode(checkedAs) ? result.language : checkedAs
  const body: CheckReply = {
    software: software(manifest?.version ?? ''),
    warnings: { incompleteResults: edits.length > MAX_MATCHES },
    language: { ...describeLanguage(checkedAs), detectedLanguage: describeLanguage(detected) },
    matches,
  }
  return jsonReply(body, manifest)
}

/** LanguageTool's protocol, spelling only, so that its editor plug-ins work. They send a key only with a check. */
export function languageToolRoutes(models: Models, access: Access): [method: string, path: string, Handler][] {
  const answerCheck: Handler = async (c) => {
    const form = c.req.method === 'POST' ? Object.fromEntries(new URLSearchParams(await readBody(c))) : {}
    const fields = { ...c.req.query(), ...form }
    await access.admit(c, fields.apiKey || undefined)
    return check(models, fields)
  }
  const keyless =
    (reply: () => unknown): Handler =>
    async (c) => {
      await access.admitAnyone(c)
      return jsonReply(await reply())
    }
  // It is the same for every language, so no model is opened, and none gives it a version.
  const config = (): ConfigReply => ({
    software: software(''),
    parameter: { maxTextLength: LIMITS.characters },
    rules: listRules(),
  })
  const handlers = Object.entries({
    '/v2/check': answerCheck,
    '/v2/configinfo': keyless(config),
    '/v2/maxtextlength': keyless(() => LIMITS.characters),
    '/v2/languages': keyless(() => listLanguages(models)),
  })
  // Clients differ in the method that they use, and LanguageTool takes either.
  return handlers.flatMap(([path, handler]) => [
    ['GET', path, handler],
    ['POST', path, handler],
  ])
}
