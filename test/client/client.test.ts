import { Hono } from 'hono'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { ClientError, createClient } from '../../functions/client/index.ts'
import { listen } from '../support/loopback.ts'

const url = 'http://127.0.0.1'
const success = () => Response.json({ corrected: 'ok' })
const problem = (status, headers) => () => Response.json({ code: 'a_code', detail: 'A cause.' }, { status, headers })
const dropped = () => Promise.reject(new TypeError('fetch failed'))
const silent = () => new Promise(() => {})

/** Calls a stand-in for `fetch` that gives these replies in turn, and lets all waiting pass at once. */
async function call(replies, options, callOptions) {
  const started = Date.now()
  const sentAt = []
  const fetch = () => replies[sentAt.push(Date.now() - started) - 1]()
  const outcome = createClient({ url, fetch, ...options })
    .correct({ text: 'ok' }, callOptions)
    .catch((error) => error)
  await vi.runAllTimersAsync()
  return { outcome: await outcome, sentAt }
}

describe('retries and timeouts', () => {
  beforeEach(() => vi.useFakeTimers())
  afterEach(() => vi.useRealTimers())

  test('a dropped connection and a 503 are tried again, after a pause', async () => {
    const { outcome, sentAt } = await call([dropped, problem(503), success])
    expect(outcome).toEqual({ corrected: 'ok' })
    expect(sentAt[1]).toBeGreaterThanOrEqual(50)
    expect(sentAt[2] - sentAt[1]).toBeGreaterThanOrEqual(100)
  })

  test('the last failure is thrown when the retries are spent', async () => {
    const { outcome, sentAt } = await call([dropped, problem(502), success], { retries: 1 })
    expect(outcome).toBeInstanceOf(ClientError)
    expect(outcome).toMatchObject({ status: 502, code: 'a_code', message: 'A cause.' })
    expect(sentAt).toHaveLength(2)
  })

  test.each([400, 401, 404, 413])('a %i is not tried again', async (status) => {
    expect(await call([problem(status), success])).toMatchObject({ outcome: { status }, sentAt: [0] })
  })

  test('Retry-After is obeyed, or passed on at once if it outlasts the timeout', async () => {
    const replies = [problem(429, { 'Retry-After': '3' }), success]
    expect((await call(replies)).sentAt).toEqual([0, 3000])
    const hurried = await call(replies, { timeoutMs: 2000 })
    expect(hurried).toMatchObject({ outcome: { status: 429, retryAfterMs: 3000 }, sentAt: [0] })
  })

  test('the timeout covers a reply that never starts and one that never ends', async () => {
    for (const stalled of [silent, () => new Response(new ReadableStream())]) {
      expect((await call([stalled], { timeoutMs: 50 })).outcome).toMatchObject({ code: 'timeout' })
    }
  })

  test("the caller's signal ends a call, between attempts too", async () => {
    const controller = new AbortController()
    setTimeout(() => controller.abort('stop'), 10)
    expect(await call([dropped, success], {}, controller)).toEqual({ outcome: 'stop', sentAt: [0] })
    expect(await call([success], {}, controller)).toEqual({ outcome: 'stop', sentAt: [] })
  })

  test.each([200, 404])("another server's page with status %i is named as such", async (status) => {
    const { outcome } = await call([() => new Response('<html>', { status })])
    expect(outcome).toMatchObject({ code: 'bad_reply', status })
  })
})

test("a request's model overrides the client's", async () => {
  const fetch = vi.fn(success)
  const client = createClient({ url, fetch, model: 'bank' })
  await client.suggest({ word: 'a', limit: undefined })
  await client.suggest({ word: 'a', model: 'en' })
  expect(fetch.mock.calls.map(([url]) => new URL(url).search)).toEqual(['?word=a&model=bank', '?word=a&model=en'])
})

test('a server that has stopped is named, without the word that was looked up', async () => {
  const server = await listen(new Hono())
  server.close()
  await expect(createClient({ url: server.url, retries: 0 }).suggest({ word: 'private' })).rejects.toMatchObject({
    code: 'unreachable',
    message: `Could not reach ${server.url}.`,
  })
})

test.each([undefined, '', 'localhost:8787'])('the address %j is refused at once', (url) => {
  expect(() => createClient({ url })).toThrow('url must be an address')
})

test("Cloudflare's refusal to let one Worker fetch another is named, with what to do", async () => {
  const fetch = () => new Response('error code: 1042', { status: 404 })
  await expect(createClient({ url, fetch }).correct({ text: 'ok' })).rejects.toMatchObject({
    code: 'bad_reply',
    message: expect.stringMatching(/error 1042.*service binding/),
  })
})
