import { Hono } from 'hono'
import { answer } from '../../operations/answer.ts'
import type { CorrectedText } from '../../operations/api.ts'
import { operations } from '../../operations/table/index.ts'
import { validate } from '../../operations/validate.ts'
import type { Models } from '../../store/models.ts'
import type { Access } from '../access.ts'
import { readBody } from '../body.ts'
import { jsonReply } from '../reply.ts'
import { describeLanguage, listLanguages, modelFor } from './languages.ts'
import { matchOf, ruleFilter } from './matches.ts'
import { passageOf } from './passage.ts'
import { type CheckReply, checkRequest } from './schemas.ts'

/** A match quotes its surroundings, so a text of nothing but typos would make a reply hundreds of times its size. */
const MAX_MATCHES = 2000

async function check(models: Models, fields: Record<string, string | undefined>): Promise<Response> {
  const request = validate(checkRequest, fields)
  const passage = passageOf(request)
  const model = fields.model ?? (await modelFor(models, request.language))
  const { reply, manifest } = await answer(models, operations.correct, {
    text: passage.text,
    model,
    version: fields.version,
  })

  const { corrections, suggestions } = reply as CorrectedText
  const edits = [...corrections, ...(request.level === 'picky' ? suggestions : [])]
    .filter(ruleFilter(request))
    .sort((a, b) => a.start - b.start)
  const matches = edits.slice(0, MAX_MATCHES).flatMap((edit) => {
    const offset = passage.offsetOf(edit.start, edit.end)
    return offset === undefined ? [] : [matchOf(passage, edit, offset)]
  })
  const language = describeLanguage(request.language === 'auto' ? manifest.language : request.language)
  const body: CheckReply = {
    software: { name: 'nearword', version: manifest.version, buildDate: '', apiVersion: 1, premium: false, status: '' },
    warnings: { incompleteResults: edits.length > MAX_MATCHES },
    language: { ...language, detectedLanguage: language },
    matches,
  }
  return jsonReply(body, manifest)
}

/** LanguageTool's protocol, spelling only, so that its editor plug-ins work. They send a key only with a check. */
export const languageTool = (models: Models, access: Access) =>
  new Hono()
    .post('/v2/check', async (c) => {
      const fields = { ...c.req.query(), ...Object.fromEntries(new URLSearchParams(await readBody(c))) }
      await access.admit(c, fields.apiKey || undefined)
      return check(models, fields)
    })
    .get('/v2/languages', async (c) => {
      await access.admitAnyone(c)
      return jsonReply(await listLanguages(models))
    })
