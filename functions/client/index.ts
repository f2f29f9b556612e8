/**
 * `nearword/client`: the API over HTTP, for any runtime that has `fetch`.
 *
 * @example
 * const nearword = createClient({ url: 'http://127.0.0.1:8787' })
 * const { corrected } = await nearword.correct({ text: 'I wnt to cancel' })
 */
import { type ModelList, methodsFrom, type Nearword } from '../operations/api.ts'
import { endpoints } from './endpoints.ts'
import { refuseMisspeltOptions } from './options.ts'
import { toHttpRequest } from './request.ts'
import { send, type Transport } from './send.ts'

export type * from '../operations/api.ts'
export { ClientError } from './error.ts'

export interface ClientOptions {
  /** Where the API is served, with the path that it is mounted under, if any. */
  url: string
  apiKey?: string
  /** For requests that name no model. */
  model?: string
  /** For a whole call, retries included. 10,000 unless set. */
  timeoutMs?: number
  /** Further attempts after a network failure, a 429 or a 5xx. 2 unless set. */
  retries?: number
  fetch?: Transport['fetch']
}

export interface CallOptions {
  signal?: AbortSignal
}

export type Client = Nearword<[options?: CallOptions]> & { models(options?: CallOptions): Promise<ModelList> }

export function createClient(options: ClientOptions): Client {
  refuseMisspeltOptions(options, ['url', 'apiKey', 'model', 'timeoutMs', 'retries', 'fetch'])
  const { url, apiKey, model, timeoutMs = 10_000, retries = 2, fetch = globalThis.fetch } = options
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new TypeError(`url must be an address such as "http://127.0.0.1:8787", not ${JSON.stringify(url)}.`)
  }
  const base = url.replace(/\/$/, '')
  const transport = { apiKey, timeoutMs, retries, fetch }
  return {
    ...methodsFrom(endpoints, async (operation, request, { signal }: CallOptions = {}) =>
      send(toHttpRequest(base, operation, { ...request, model: request.model ?? model }), transport, signal),
    ),
    models: ({ signal } = {}) =>
      send({ method: 'GET', url: `${base}/v1/models` }, transport, signal) as Promise<ModelList>,
  }
}
