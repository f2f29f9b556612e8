import type { Handler } from 'hono'
import { answer } from '../../operations/answer.ts'
import type { CorrectedText } from '../../operations/api.ts'
import { LIMITS } from '../../operations/limits.ts'
import { operations } from '../../operations/table/index.ts'
import { modelChoice, refuseMisspeltFields, validate } from '../../operations/validate.ts'
import type { Models } from '../../store/models.ts'
import type { Access } from '../access.ts'
import { readBody } from '../body.ts'
import { jsonReply } from '../reply.ts'
import { describeLanguage, listLanguages, modelFor } from './languages.ts'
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

async function check(models: Models, fields: Record<string, string | undefined>): Promise<Response> {
  // The other fields are LanguageTool's. A user cannot mend how a plug-in spells those, so none is refused.
  refuseMisspeltFields(modelChoice, fields)
  const request = validate(checkRequest, fields)
  const passage = passageOf(request)
  const model = fields.model ?? (await modelFor(models, request.language))
  const { reply, manifest } = await answer(models, operations.correct, {
    text: passage.text,
    model,
    version: fields.version,
  })

  const { corrections, suggestions } = reply as CorrectedText
  const kinds = wantedKinds(request)
  const edits = [...corrections, ...(request.level === 'picky' ? suggestions : [])]
    .filter(({ kind }) => kinds.includes(kind))
    .sort((a, b) => a.start - b.start)
  const matches = edits.slice(0, MAX_MATCHES).flatMap((edit) => {
    const offset = passage.offsetOf(edit.start, edit.end)
    return offset === undefined ? [] : [matchOf(passage, edit, offset)]
  })
  const language = describeLanguage(request.language === 'auto' ? manifest.language : request.language)
  const body: CheckReply = {
    software: software(manifest.version),
    warnings: { incompleteResults: edits.length > MAX_MATCHES },
    language: { ...language, detectedLanguage: language },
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
