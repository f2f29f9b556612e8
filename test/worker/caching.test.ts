import { env } from 'cloudflare:workers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createApp, modelsIn } from '../../functions/edge.ts'
import { manifest, PUBLIC, point, startService } from './service.ts'

const LOOKUP = '/v1/suggest?word=helo'
const { get, post, request } = startService()

test('a lookup may be kept for a minute, and then revalidated by the version', async () => {
  const { headers } = await get(LOOKUP)
  expect(headers.get('Cache-Control')).toBe('public, max-age=60')
  expect(headers.get('Nearword-Version')).toBe(manifest.version)
  const tag = `"${manifest.version}"`
  for (const held of [tag, `W/${tag}`, `"other", ${tag}`, '*']) {
    const again = await get(LOOKUP, { 'If-None-Match': held })
    expect([again.status, again.headers.get('ETag'), await again.text()]).toEqual([304, tag, ''])
  }
  expect((await get(LOOKUP, { 'If-None-Match': '"other"' })).status).toBe(200)
})

test('a pinned lookup is immutable, for the day after which an unpublished release must be gone', async () => {
  const { headers } = await get(`${LOOKUP}&version=${manifest.version}`)
  expect(headers.get('Cache-Control')).toBe('public, max-age=86400, immutable')
})

test("users' text, errors and the service's state are never kept", async () => {
  const responses = [
    post('/v1/correct', { text: 'helo', version: manifest.version }),
    post('/v2/check', 'language=en&text=helo'),
    get(`${LOOKUP}&version=0123`),
    get('/v1/suggest'),
    get('/v1/wordnet/synsets/nothing.n.01'),
    get('/nowhere'),
    get('/health'),
    get('/v1/models'),
  ]
  for (const { headers } of await Promise.all(responses)) expect(headers.get('Cache-Control')).toBe('no-store')
})

/** What a fresh isolate answers, and whether it read a shard to do so. */
async function askCold(path, deployment = 'first') {
  const read = vi.fn((key, options) => env.MODELS.get(key, options))
  const cold = startService({ ...PUBLIC, DEPLOYMENT: { id: deployment } }, createApp(modelsIn({ get: read })))
  const body = await (await cold.get(path)).json()
  return { body, computed: read.mock.calls.some(([key]) => key.startsWith('shard/')) }
}

test('the edge cache answers the same lookup however it is written, and no other', async () => {
  const { body, computed } = await askCold('/v1/suggest?word=wrld&limit=5')
  expect(computed).toBe(true)
  for (const query of ['word=wrld', 'limit=05&_=1&word=%77rld&model=en', `word=wrld&version=${manifest.version}`]) {
    expect(await askCold(`/v1/suggest?${query}`)).toEqual({ body, computed: false })
  }
  for (const path of ['/v1/suggest?word=Wrld', '/v1/suggest?word=wrld&limit=4', '/v1/vector?word=wrld']) {
    expect((await askCold(path)).computed).toBe(true)
  }
})

test('the edge cache keeps lookups apart in a zone that ignores queries, and its keys show no words', async () => {
  const stored = new Map()
  const pathOf = (url) => new URL(url).pathname
  const open = vi.spyOn(caches, 'open').mockResolvedValue({
    match: async (url) => (stored.has(pathOf(url)) && new Response(stored.get(pathOf(url)))) || undefined,
    put: async (url, response) => void stored.set(pathOf(url), await response.text()),
  })
  onTestFinished(() => open.mockRestore())
  for (const word of ['plese', 'thnks']) expect((await askCold(`/v1/suggest?word=${word}`)).computed).toBe(true)
  expect([...stored.keys()]).toEqual(Array(2).fill(expect.not.stringMatching(/plese|thnks/)))
})

test('the edge cache does not answer for a release that has been unpublished', async () => {
  await point({ ...manifest, name: 'erased' })
  const path = `${LOOKUP}&model=erased&version=${manifest.version}`
  await askCold(path)
  await point({ ...manifest, name: 'erased', version: 'clean' })
  expect((await askCold(path)).body.code).toBe('version_not_found')
})

test('neither a new deployment nor a new release is answered from the edge cache', async () => {
  await point({ ...manifest, name: 'changing' })
  const path = `${LOOKUP}&model=changing`
  await askCold(path)
  expect((await askCold(path, 'second')).computed).toBe(true)
  await point({ ...manifest, name: 'changing', version: 'next' })
  expect((await askCold(path)).computed).toBe(true)
})

test('a browser may send a key without one in the preflight, and read replies and errors', async () => {
  const headers = { Origin: 'https://example.com', 'Access-Control-Request-Headers': 'authorization,content-type' }
  const preflight = await startService({ NEARWORD_API_KEYS: 'key' }).request('/v1/correct', {
    method: 'OPTIONS',
    headers,
  })
  expect(preflight.status).toBe(204)
  expect(preflight.headers.get('Access-Control-Allow-Headers')).toBe('authorization,content-type')
  for (const response of [preflight, await request(LOOKUP, { method: 'HEAD' }), await post('/v1/correct', '{')]) {
    expect(response.headers.get('Access-Control-Allow-Origin')).toBe('*')
  }
})
