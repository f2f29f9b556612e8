/** Cloudflare's REST API, with the login that wrangler has. */
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import pRetry from 'p-retry'
import { fetch, type Response } from 'undici'
import * as v from 'valibot'
import { InputError } from '../support/error.ts'
import { proxyFromEnvironment } from '../support/proxy.ts'
import type { Project } from './project.ts'
import { runWrangler } from './wrangler-cli.ts'

const API = 'https://api.cloudflare.com/client/v4'
/** The waits double, so five outlast half a minute of trouble. */
const RETRIES = 5
/** KV takes one write a second to a key, so no retry comes sooner. */
const FIRST_RETRY_MS = 1000
/** Enough for the largest shard at 100 kB a second. */
const REQUEST_TIMEOUT_MS = 300_000

const login = v.variant('type', [
  v.object({ type: v.picklist(['api_token', 'oauth']), token: v.string() }),
  v.object({ type: v.literal('api_key'), key: v.string(), email: v.string() }),
])
const failure = v.object({ errors: v.array(v.object({ code: v.number(), message: v.string() })) })

/** A reply that is not a success. */
class ApiError extends Error {
  readonly isTransient: boolean
  readonly isUnauthorized: boolean
  readonly retryAfterMs: number

  constructor({ status, headers }: Response, body: unknown) {
    const isUnauthorized = status === 401 || status === 403
    const reasons = v.is(failure, body) ? body.errors.map(({ code, message }) => `${message} (${code})`) : []
    const advice = isUnauthorized ? '. Run "npx wrangler login", or check CLOUDFLARE_API_TOKEN' : ''
    super(`${[`status ${status}`, ...reasons].join(', ')}${advice}`)
    this.isUnauthorized = isUnauthorized
    this.isTransient = status === 429 || status >= 500
    this.retryAfterMs = Number(headers.get('Retry-After')) * 1000 || 0
  }
}

/** `fetch` says only "fetch failed", and leaves the reason to its causes. */
const reasonOf = (error: Error): string => (error.cause instanceof Error && reasonOf(error.cause)) || error.message

type Credentials = Record<string, string>

export interface Api {
  /** A reply's bytes. Only a read may find nothing. */
  send(method: 'GET' | 'PUT' | 'DELETE', path: string, body?: Uint8Array | string): Promise<Uint8Array | undefined>
}

/**
 * Every call is safe to repeat, so one that is throttled, fails or is cut off is tried again, at growing intervals.
 * A login's token can expire during a long upload, so a call that is not authorised asks `logIn` for a fresh one.
 */
export function createApi(baseUrl: string, logIn: () => Promise<Credentials>, firstRetryMs = FIRST_RETRY_MS): Api {
  const dispatcher = proxyFromEnvironment()
  let credentials: Promise<Credentials> | undefined

  /** Calls that fail together share one renewal, since a refresh token works only once. */
  async function renew(refused: Promise<Credentials>): Promise<boolean> {
    // Wrangler renews a token only after its own clock says that it has expired, which is a moment after Cloudflare's.
    if (credentials === refused) credentials = sleep(firstRetryMs).then(logIn)
    return !isDeepStrictEqual(await credentials, await refused)
  }

  return {
    async send(method, path, body) {
      let used: Promise<Credentials>
      const attempt = async () => {
        credentials ??= logIn()
        used = credentials
        const headers = { ...(await used), 'Content-Type': 'application/octet-stream' }
        const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS)
        const response = await fetch(baseUrl + path, { method, headers, body, signal, dispatcher })
        if (response.ok) return new Uint8Array(await response.arrayBuffer())
        const error = new ApiError(response, await response.json().catch(() => undefined))
        if (response.status === 404 && method !== 'PUT') return undefined
        throw error
      }
      return pRetry(attempt, {
        retries: RETRIES,
        minTimeout: firstRetryMs,
        async shouldRetry({ error }) {
          if (!(error instanceof ApiError)) return !(error instanceof InputError)
          if (error.isUnauthorized) return renew(used)
          await sleep(error.retryAfterMs)
          return error.isTransient
        },
      }).catch((cause) => {
        if (cause instanceof InputError) throw cause
        throw new InputError(`Cloudflare did not take ${method} ${path.split('?')[0]}: ${reasonOf(cause)}.`, { cause })
      })
    },
  }
}

export async function getJson<Schema extends v.GenericSchema>(api: Api, path: string, schema: Schema) {
  const bytes = await api.send('GET', path)
  return bytes && v.parse(schema, JSON.parse(new TextDecoder().decode(bytes)))
}

/** `wrangler auth token` renews a login that has expired. */
async function credentialsOf(project: Project): Promise<Credentials> {
  const token = process.env.CLOUDFLARE_API_TOKEN
  if (token) return { Authorization: `Bearer ${token}` }
  const found = v.parse(login, JSON.parse(await runWrangler(project, ['auth', 'token', '--json'], { capture: true })))
  return found.type === 'api_key'
    ? { 'X-Auth-Key': found.key, 'X-Auth-Email': found.email }
    : { Authorization: `Bearer ${found.token}` }
}

const accountList = v.object({ result: v.array(v.object({ id: v.string(), name: v.string() })) })

async function onlyAccount(api: Api): Promise<string> {
  const accounts = (await getJson(api, '/accounts', accountList))?.result ?? []
  if (accounts.length === 1) return accounts[0].id
  const choices = accounts.map(({ id, name }) => `${id} (${name})`).join(', ')
  throw new InputError(
    `Put account_id in wrangler.toml, or set CLOUDFLARE_ACCOUNT_ID. This login has: ${choices || 'none'}.`,
  )
}

/** The API of the project's account: paths begin after `/accounts/ID`. */
export async function openAccount(project: Project): Promise<Api> {
  const api = createApi(process.env.CLOUDFLARE_API_BASE_URL ?? API, () => credentialsOf(project))
  const id = project.config.account_id || process.env.CLOUDFLARE_ACCOUNT_ID || (await onlyAccount(api))
  return { send: (method, path, body) => api.send(method, `/accounts/${id}${path}`, body) }
}
