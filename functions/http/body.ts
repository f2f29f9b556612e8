import type { Context } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { NearwordError } from '../engine/error.ts'
import { atMost, LIMITS } from '../operations/limits.ts'
import type { RequestSchema } from '../operations/operation.ts'
import { refuseMisspeltFields } from '../operations/validate.ts'
import type { ModelChoice } from '../store/models.ts'

const limitBody = bodyLimit({
  maxSize: LIMITS.bodyBytes,
  onError() {
    throw new NearwordError('limit_exceeded', `The body ${atMost(LIMITS.bodyBytes, 'bytes')}. Send it in parts.`)
  },
})

/** The body as text, or a refusal as soon as it is known to be too large. */
export async function readBody(c: Context): Promise<string> {
  // A host app's middleware has read it already, and Hono has kept it.
  if (c.req.raw.bodyUsed) return c.req.text()
  // The middleware opens the body as a stream, which adds a fifth to a request's cost. A declared length needs none.
  if (!(Number(c.req.header('Content-Length')) <= LIMITS.bodyBytes)) await limitBody(c, async () => {})
  return c.req.raw.text()
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new NearwordError('invalid_request', 'The body is not valid JSON. Send an object, such as {"text": "helo"}.')
  }
}

/** Only `model` and `version` are read from a POST's query, so an option that is put there must not pass unnoticed. */
function choiceInQuery(query: Partial<Record<string, string>>, schema: RequestSchema, body: object): ModelChoice {
  const misplaced = Object.keys(schema.entries).find((name) => name in query && !(name in body))
  if (misplaced) throw new NearwordError('invalid_request', `"${misplaced}" goes in the JSON body, not in the URL.`)
  refuseMisspeltFields(schema, { ...query, ...body })
  return { model: query.model, version: query.version }
}

/** A POST's fields: its JSON body, whatever type that claims to be, and `model` and `version` from the query too. */
export async function readFields(c: Context, schema: RequestSchema): Promise<object> {
  const body = parseJson(await readBody(c))
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new NearwordError('invalid_request', 'The body must be a JSON object, such as {"text": "helo"}.')
  }
  return c.req.url.includes('?') ? { ...choiceInQuery(c.req.query(), schema, body), ...body } : body
}
