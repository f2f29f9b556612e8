/** Errors as RFC 9457 problem details. */
import * as v from 'valibot'
import type { ErrorCode } from '../engine/error.ts'
import { replyHeaders } from './reply.ts'

const TITLES = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  413: 'Content Too Large',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
}

/** Only a browser's request can be `forbidden`, so no other interface has that code. */
type ProblemCode = ErrorCode | 'forbidden'

export const STATUS_OF: Record<ProblemCode, keyof typeof TITLES> = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  model_not_found: 404,
  version_not_found: 404,
  synset_not_found: 404,
  not_in_model: 404,
  route_not_found: 404,
  method_not_allowed: 405,
  limit_exceeded: 413,
  rate_limited: 429,
  internal_error: 500,
  access_not_configured: 503,
  artifact_missing: 503,
  artifact_corrupt: 503,
  artifact_too_new: 503,
  artifact_too_old: 503,
  store_unavailable: 503,
  unhealthy: 503,
}

/** The rate limiter's period in wrangler.toml, and long enough for a fault in KV to pass. */
export const RETRY_SECONDS = 10

export const problemSchema = v.object({
  type: v.literal('about:blank'),
  title: v.string(),
  status: v.number(),
  code: v.picklist(Object.keys(STATUS_OF) as ProblemCode[]),
  detail: v.string(),
})
type Problem = v.InferOutput<typeof problemSchema>

export function problemReply(code: ProblemCode, detail: string): Response {
  const status = STATUS_OF[code]
  const problem: Problem = { type: 'about:blank', title: TITLES[status], status, code, detail }
  const headers = {
    // Without the CORS headers, a page that is refused cannot even read why.
    ...(code === 'forbidden' ? { 'Cache-Control': 'no-store' } : replyHeaders()),
    'Content-Type': 'application/problem+json',
    ...(status === 401 && { 'WWW-Authenticate': 'Bearer' }),
    ...((status === 429 || status === 503) && { 'Retry-After': String(RETRY_SECONDS) }),
  }
  return new Response(JSON.stringify(problem), { status, headers })
}
