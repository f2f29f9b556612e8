/** Errors as RFC 9457 problem details. */
import * as v from 'valibot'
import type { ErrorCode } from '../engine/error.ts'
import { reportFailure } from '../operations/failure.ts'
import { replyHeaders } from './reply.ts'

const TITLES = {
  400: 'Bad Request',
  401: 'Unauthorized',
  404: 'Not Found',
  405: 'Method Not Allowed',
  413: 'Content Too Large',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
}

export const STATUS_OF: Record<ErrorCode, keyof typeof TITLES> = {
  invalid_request: 400,
  unauthorized: 401,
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
const RETRY_SECONDS = '10'

export const problemSchema = v.object({
  type: v.literal('about:blank'),
  title: v.string(),
  status: v.number(),
  code: v.picklist(Object.keys(STATUS_OF) as ErrorCode[]),
  detail: v.string(),
})
export type Problem = v.InferOutput<typeof problemSchema>

/** Describes any error for the caller, and logs those that are the service's fault. */
export function problemOf(error: unknown, route: string): Problem {
  const { code, message: detail } = reportFailure(error, route)
  const status = STATUS_OF[code]
  return { type: 'about:blank', title: TITLES[status], status, code, detail }
}

export function problemReply(problem: Problem): Response {
  const { status } = problem
  const headers = {
    ...replyHeaders(),
    'Content-Type': 'application/problem+json',
    ...(status === 401 && { 'WWW-Authenticate': 'Bearer' }),
    ...((status === 429 || status === 503) && { 'Retry-After': RETRY_SECONDS }),
  }
  return new Response(JSON.stringify(problem), { status, headers })
}
