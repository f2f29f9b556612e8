import { env } from 'cloudflare:workers'
import { Hono } from 'hono'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createApp, modelsIn } from '../../functions/edge.ts'
import { PUBLIC, startService } from './service.ts'

const KEYED = { NEARWORD_API_KEYS: 'old-key, new-key\n' }
const LOOKUP = '/v1/suggest?word=helo'
const bearer = (key) => ({ Authorization: `Bearer ${key}` })
const statusOf = async (response) => (await response).status

vi.spyOn(console, 'error').mockImplementation(() => {})

test.each([{}, { NEARWORD_API_KEYS: ' , ' }, { NEARWORD_PUBLIC: 'false' }])(
  'with %j it refuses, and says how to set a key',
  async (bindings) => {
    for (const path of [LOOKUP, '/health']) {
      const response = await startService(bindings).get(path, bearer('anything'))
      expect(response.status).toBe(503)
      expect((await response.json()).detail).toContain('wrangler secret put NEARWORD_API_KEYS')
    }
  },
)

test('every route needs a key, but for those that a monitor, browser or plug-in must reach without one', async () => {
  const app = createApp(modelsIn(env.MODELS))
  const { request } = startService(KEYED, app)
  const open = []
  for (const { method, path } of app.routes.filter((route) => route.method !== 'OPTIONS')) {
    if ((await statusOf(request(path, { method }))) !== 401) open.push(path)
  }
  expect(new Set(open)).toEqual(
    new Set(['/', '/health', '/openapi.json', '/v2/languages', '/v2/configinfo', '/v2/maxtextlength']),
  )
  expect(await statusOf(request('/health?model=en'))).toBe(401)
})

test('each of several keys works, in any of its headers, and nothing like one does', async () => {
  const { get } = startService(KEYED)
  for (const headers of [
    bearer('old-key'),
    { Authorization: 'bearer new-key' },
    { 'X-API-Key': 'new-key' },
    { Authorization: `Basic ${btoa('any:new-key')}` },
  ]) {
    expect(await statusOf(get(LOOKUP, headers))).toBe(200)
  }
  for (const key of ['', 'old-ke', 'old-keyold-key', 'OLD-KEY', 'old-key, new-key']) {
    const response = await get(LOOKUP, bearer(key))
    expect([response.status, response.headers.get('WWW-Authenticate')]).toEqual([401, 'Bearer'])
  }
})

test('a key that is taken out of the secret stops working in the same isolate', async () => {
  const bindings = { ...KEYED }
  const { get } = startService(bindings)
  expect(await statusOf(get(LOOKUP, bearer('old-key')))).toBe(200)
  bindings.NEARWORD_API_KEYS = 'new-key'
  expect(await statusOf(get(LOOKUP, bearer('old-key')))).toBe(401)
})

test('no cache gives a keyed reply to a caller without a key', async () => {
  const { get } = startService({ ...KEYED, DEPLOYMENT: { id: 'keyed' } })
  const keyed = await get(LOOKUP, { 'X-API-Key': 'old-key' })
  expect(keyed.headers.get('Cache-Control')).toBe('private, max-age=60')
  expect(await statusOf(get(LOOKUP))).toBe(401)
  expect(await statusOf(get(LOOKUP, { 'If-None-Match': keyed.headers.get('ETag') }))).toBe(401)
  expect(await caches.default.match(`http://localhost${LOOKUP}`)).toBeUndefined()
})

test('the rate limiter counts by key or else address, never sees a secret, and gives 429', async () => {
  const limit = vi.fn().mockResolvedValue({ success: true })
  const { get } = startService({ ...KEYED, ...PUBLIC, RATE_LIMITER: { limit } })
  for (const headers of [bearer('old-key'), bearer('new-key'), { 'CF-Connecting-IP': '192.0.2.1' }])
    await get(LOOKUP, headers)
  expect(limit.mock.calls.map(([{ key }]) => key)).toEqual(['key 0', 'key 1', 'address 192.0.2.1'])

  limit.mockResolvedValue({ success: false })
  const response = await get(LOOKUP)
  expect([response.status, response.headers.get('Retry-After')]).toEqual([429, '10'])
  expect((await response.json()).code).toBe('rate_limited')
})

test("wrangler.toml's rate limiter stops one address, and not another", async () => {
  // The local binding takes a lower limit with the call.
  const limit = (options) => env.RATE_LIMITER.limit({ ...options, limit: 2 })
  const { get } = startService({ ...PUBLIC, RATE_LIMITER: { limit } })
  const from = (address) => statusOf(get('/health', { 'CF-Connecting-IP': address }))
  await expect.poll(() => from('192.0.2.1'), { interval: 1, timeout: 10_000 }).toBe(429)
  expect(await from('192.0.2.2')).toBe(200)
})

test('an address that sends too many wrong keys learns nothing from its next guesses', async () => {
  const counts = new Map()
  const limit = async ({ key }) => {
    counts.set(key, (counts.get(key) ?? 0) + 1)
    return { success: key.startsWith('key') || counts.get(key) <= 2 }
  }
  const { get } = startService({ ...KEYED, RATE_LIMITER: { limit } })
  async function statuses(address, ...keys) {
    const found = []
    for (const key of keys) found.push(await statusOf(get(LOOKUP, { ...bearer(key), 'CF-Connecting-IP': address })))
    return found
  }
  expect(await statuses('192.0.2.1', 'a', 'b', 'c', 'new-key')).toEqual([401, 401, 429, 429])
  expect(await statuses('192.0.2.2', 'new-key', 'a', 'b', 'c', 'new-key')).toEqual([200, 401, 401, 429, 200])
  expect(await statuses('2001:db8::1', 'a', 'b')).toEqual([401, 401])
  expect(await statuses('2001:db8:0:0:5::2', 'c', 'new-key')).toEqual([429, 429])
  expect(await statuses('2001:db8:0:1::1', 'c', 'new-key')).toEqual([401, 200])

  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 10_000)
  onTestFinished(() => clock.mockRestore())
  expect(await statuses('192.0.2.1', 'new-key')).toEqual([200])
})

test('a rate limiter that is down lets requests through', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  const { get } = startService({ ...PUBLIC, RATE_LIMITER: { limit: () => Promise.reject(new Error('down')) } })
  expect(await statusOf(get(LOOKUP))).toBe(200)
})

test("mounted in another app, it keeps its errors, leaves the host's routes alone, and shares nothing with caches", async () => {
  const host = new Hono()
    .post('/words/*', (c, next) => c.req.text().then(next))
    .route('/words', createApp(modelsIn(env.MODELS), { access: 'open' }))
    .get('/words/mine', (c) => c.text('mine'))
  const { get, post } = startService({}, host)
  expect((await get(`/words${LOOKUP}`)).headers.get('Cache-Control')).toBe('private, max-age=60')
  expect((await (await post('/words/v1/correct', { text: 5 })).json()).detail).toBe('"text" must be a string.')
  expect((await get('/words/mine')).headers.has('Access-Control-Allow-Origin')).toBe(false)
})
