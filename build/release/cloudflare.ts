/** Cloudflare's REST API, with the login that wrangler has. */
import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import * as v from 'valibot'
import { InputError } from '../support/error.ts'
import type { Project } from './project.ts'
import { runWrangler } from './wrangler-cli.ts'

const API = 'https://api.cloudflare.com/client/v4'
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

class Refusal extends Error {
  readonly mayPass: boolean
  readonly waitMs: number

  constructor(response: Response, body: unknown) {
    const reasons = v.is(failure, body) ? body.errors.map(({ code, message }) => `${message} (${code})`) : []
    const mend = [401, 403].includes(response.status) ? '. Run "npx wrangler login", or check CLOUDFLARE_API_TOKEN' : ''
    super(`${[`status ${response.status}`, ...reasons].join(', ')}${mend}`)
    this.mayPass = response.status === 429 || response.status >= 500
    this.waitMs = Number(response.headers.get('Retry-After')) * 1000 || 0
  }
}

export interface Api {
  /** A reply's bytes. Only a read may find nothing. */
  send(method: 'GET' | 'PUT' | 'DELETE', path: string, body?: Uint8Array | string): Promise<Uint8Array | undefined>
}

/** Every call is safe to repeat, so one that is throttled, fails or is cut off is tried again, at growing intervals. */
export function createApi(baseUrl: string, credentials: Record<string, string>, firstRetryMs = FIRST_RETRY_MS): Api {
  const headers = { ...credentials, 'Content-Type': 'application/octet-stream' }
  return {
    async send(method, path, body) {
      const attempt = async () => {
        const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS)
        const response = await fetch(baseUrl + path, { method, headers, body: body as BodyInit | undefined, signal })
        if (response.ok) return new Uint8Array(await response.arrayBuffer())
        const refusal = new Refusal(response, await response.json().catch(() => undefined))
        if (response.status === 404 && method !== 'PUT') return undefined
        throw refusal
      }
      return pRetry(attempt, {
        retries: RETRIES,
        minTimeout: firstRetryMs,
        async shouldRetry({ error }) {
          if (!(error instanceof Refusal)) return true
          await sleep(error.waitMs)
          return error.mayPass
        },
      }).catch((cause) => {
        throw new InputError(`Cloudflare did not take ${method} ${path.split('?')[0]}: ${cause.message}.`, { cause })
      })
    },
  }
}

export async function getJson<Schema extends v.GenericSchema>(api: Api, path: string, schema: Schema) {
  const bytes = await api.send('GET', path)
  return bytes && v.parse(schema, JSON.parse(new TextDecoder().decode(bytes)))
}

async function credentialsOf(project: Project): Promise<Record<string, string>> {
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
  const baseUrl = process.env.CLOUDFLARE_API_BASE_URL ?? API
  const credentials = await credentialsOf(project)
  const id =
    project.config.account_id ||
    process.env.CLOUDFLARE_ACCOUNT_ID ||
    (await onlyAccount(createApi(baseUrl, credentials)))
  return createApi(`${baseUrl}/accounts/${id}`, credentials)
}
