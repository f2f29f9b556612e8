import { ClientError } from './error.ts'
import type { HttpRequest } from './request.ts'

export interface Transport {
  apiKey?: string
  timeoutMs: number
  retries: number
  fetch(url: string, init: RequestInit): Response | Promise<Response>
}

/** Short enough that two retries fit within the hook's second. */
const FIRST_BACKOFF_MS = 100
const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504]

/** Cloudflare answers in the Worker's place, as plain text or as a page. */
const SAME_ZONE_ERROR = /\berror(?: code)?:? 1042\b/i
const SAME_ZONE_ADVICE =
  'Cloudflare does not let a Worker fetch another on the same workers.dev subdomain or zone (error 1042). ' +
  'Use a service binding, or the compatibility flag global_fetch_strictly_public.'

/** Sends a request until it succeeds, fails for good or runs out of time. No route writes, so all may be repeated. */
export async function send(request: HttpRequest, transport: Transport, cancel?: AbortSignal): Promise<unknown> {
  cancel?.throwIfAborted()
  const { timeoutMs, retries } = transport
  const deadline = Date.now() + timeoutMs
  const stop = new AbortController()
  const onCancel = () => stop.abort(cancel?.reason)
  const timer = setTimeout(() => stop.abort(new ClientError('timeout', `No reply within ${timeoutMs} ms.`)), timeoutMs)
  cancel?.addEventListener('abort', onCancel)
  try {
    for (let attempt = 0; ; attempt++) {
      const outcome = await untilAborted(sendOnce(request, transport, stop.signal), stop.signal)
      if (!(outcome instanceof ClientError)) return outcome
      const waitMs = outcome.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** attempt * (0.5 + Math.random())
      if (attempt >= retries || !isTransient(outcome) || Date.now() + waitMs >= deadline) throw outcome
      await untilAborted(new Promise((resolve) => setTimeout(resolve, waitMs)), stop.signal)
    }
  } finally {
    clearTimeout(timer)
    cancel?.removeEventListener('abort', onCancel)
  }
}

const isTransient = ({ status }: ClientError) => status === undefined || TRANSIENT_STATUSES.includes(status)

/** Not every `fetch` heeds its signal: a Hono app's does not. */
const untilAborted = <Value>(work: Promise<Value>, signal: AbortSignal) =>
  new Promise<Value>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    work.then(resolve, reject)
  })

/** Gives the reply, or the error in its place. */
async function sendOnce({ method, url, body }: HttpRequest, { apiKey, fetch }: Transport, signal: AbortSignal) {
  const headers: Record<string, string> = {}
  if (body !== undefined) headers['Content-Type'] = 'application/json'
  if (apiKey) headers.Authorization = `Bearer ${apiKey}`
  try {
    const response = await fetch(url, { method, headers, body, signal })
    return readReply(response, await response.text())
  } catch (cause) {
    return new ClientError('unreachable', `Could not reach ${new URL(url).origin}.`, { cause })
  }
}

function readReply({ ok, status, headers }: Response, body: string): object {
  const reply = parseJson(body)
  if (ok && reply) return reply
  const retryAfter = headers.get('Retry-After') ?? ''
  const details = { status, retryAfterMs: /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : undefined }
  if (reply?.code && reply.detail) return new ClientError(reply.code, reply.detail, details)
  const advice = SAME_ZONE_ERROR.test(body) ? SAME_ZONE_ADVICE : 'Check the URL.'
  return new ClientError('bad_reply', `The reply (status ${status}) is not nearword's. ${advice}`, details)
}

function parseJson(body: string): { code?: string; detail?: string } | undefined {
  try {
    return JSON.parse(body)
  } catch {
    return undefined
  }
}
