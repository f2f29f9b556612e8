import { expect, test, vi } from 'vitest'
import { createApp } from '../../functions/edge.ts'
import { LIMITS } from '../../functions/operations/limits.ts'
import { manifest, PUBLIC, point, startService } from './service.ts'

const { get, post, request } = startService()
const logged = vi.spyOn(console, 'error').mockImplementation(() => {})

async function problemIn(pending) {
  const response = await pending
  expect(response.headers.get('Content-Type')).toBe('application/problem+json')
  const problem = await response.json()
  expect(problem.status).toBe(response.status)
  return `${problem.status} ${problem.code}: ${problem.detail}`
}

test.each([
  ['', 'The body is not valid JSON'],
  ['{"text": "cut', 'The body is not valid JSON'],
  ['null', 'The body must be a JSON object'],
  ['["helo"]', 'The body must be a JSON object'],
  ['{"text": 5}', '"text" must be a string.'],
  ['{"texts": ["a", null]}', '"texts[1]" must be a string.'],
  ['{"texts": "a"}', '"texts" must be an array.'],
  ['{"__proto__": {"text": "a"}}', '"text" must be given'],
  ['{"text": "a", "model": "../en"}', '"model" must be up to 64 lower-case letters'],
])('the body %j is refused with its mend', async (body, detail) => {
  expect(await problemIn(post('/v1/correct', body))).toContain(`400 invalid_request: ${detail}`)
})

test.each([
  ['/v1/suggest', '400 invalid_request: "word" is required.'],
  ['/v1/suggest?word=a&limit=many', '400 invalid_request: "limit" must be a whole number.'],
  ['/v1/suggest?word=a&limit=0', '400 invalid_request: "limit" must be at least 1.'],
  ['/v1/suggest?word=a&model=constructor', '404 model_not_found: No model named "constructor"'],
  ['/v1/suggest?word=a&version=1', '404 version_not_found: "version" is not a release of model en. Leave it out'],
  ['/v1/rank', '405 method_not_allowed: This route takes POST, not GET.'],
  ['/v1/nothing', '404 route_not_found'],
  ['/health?model=unpublished', '503 unhealthy: No model named "unpublished"'],
])('GET %s gives %s', async (path, problem) => {
  expect(await problemIn(get(path))).toContain(problem)
})

test.each(['PUT', 'DELETE', 'PATCH'])('no route takes %s', async (method) => {
  const { status, headers } = await request('/v1/similarity', { method })
  expect([status, headers.get('Allow')]).toEqual([405, 'GET, POST'])
})

const spaces = (length) => ' '.repeat(length)
const many = (length, item = '') => Array(length).fill(item)

test.each([
  ['/v1/correct', 'text', LIMITS.characters, (size) => ({ text: spaces(size) })],
  ['/v1/correct', 'texts', LIMITS.characters, (size) => ({ texts: [spaces(size - 1), ' '] })],
  ['/v1/correct', 'texts', LIMITS.texts, (size) => ({ texts: many(size) })],
  ['/v1/correct', 'vocabulary', LIMITS.entries, (size) => ({ text: '', vocabulary: many(size, 'a') })],
  ['/v1/similarity', 'pairs', LIMITS.entries, (size) => ({ pairs: many(size, ['car', 'dog']) })],
  ['/v1/rank', 'candidates', LIMITS.texts, (size) => ({ query: 'car', candidates: many(size) })],
  ['/v1/tfidf', 'documents', LIMITS.texts, (size) => ({ documents: many(size) })],
])('%s takes "%s" up to %i, and names the limit past it', async (path, field, limit, bodyOf) => {
  expect((await post(path, bodyOf(limit))).status).toBe(200)
  expect(await problemIn(post(path, bodyOf(limit + 1)))).toContain(
    `413 limit_exceeded: "${field}" may have at most ${limit}`,
  )
})

test('a body is taken up to its limit, and refused past it without being read to its end', async () => {
  const padded = (bytes) => '{"text":""}'.padEnd(bytes)
  const refusal = '413 limit_exceeded: The body may have at most 1048576 bytes'
  expect((await post('/v1/correct', padded(LIMITS.bodyBytes))).status).toBe(200)
  const length = { 'Content-Length': String(LIMITS.bodyBytes + 1) }
  expect(await problemIn(post('/v1/correct', padded(LIMITS.bodyBytes + 1), length))).toContain(refusal)
  for (const path of ['/v1/correct', '/v2/check']) {
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1 << 16)) })
    expect(await problemIn(request(path, { method: 'POST', body: endless }))).toContain(refusal)
  }
})

test.each(['__proto__ constructor toString', 'lone \ud83d and \ude00', 'nul \0'])(
  '%j is text like any other',
  async (text) => {
    const { corrected, corrections } = await (await post('/v1/correct', { text, kinds: [] })).json()
    expect([corrected, corrections]).toEqual([text, []])
  },
)

test('a body saved with a byte-order mark is read', async () => {
  for (const headers of [{}, { 'Content-Type': 'application/json' }]) {
    expect((await post('/v1/correct', '\ufeff{"text": "a"}', headers)).status).toBe(200)
  }
})

test('a POST takes its model from the query, unless the body names one', async () => {
  expect((await post('/v1/correct?model=other', { text: 'a' })).status).toBe(404)
  expect((await post('/v1/correct?model=other', { text: 'a', model: 'en' })).status).toBe(200)
})

test('a model that cannot be read gives a 503 that names the shard, from /health too', async () => {
  const lost = { ...manifest.shards['spelling/words'], hash: '0'.repeat(64) }
  await point({ ...manifest, name: 'broken', shards: { ...manifest.shards, 'spelling/words': lost } })
  for (const response of [await post('/v1/correct?model=broken', { text: 'a' }), await get('/health?model=broken')]) {
    expect(response.headers.get('Retry-After')).toBe('10')
    expect(await problemIn(response)).toContain('503 artifact_missing: Shard spelling/words is not in KV')
  }
})

test("an unforeseen error is logged as JSON, and the user's text reaches neither the log nor the reply", async () => {
  const open = () => Promise.reject(new TypeError('cannot handle "my secret"\n    at my secret'))
  logged.mockClear()
  const failing = startService(PUBLIC, createApp({ open }))
  const problem = await problemIn(failing.get('/v1/wordnet/words/secret'))
  expect(problem).toMatch(/^500 internal_error/)
  const [[line]] = logged.mock.calls
  expect(JSON.parse(line)).toMatchObject({
    route: '/v1/wordnet/words/:word',
    detail: expect.stringMatching(/^TypeError\n +at /),
  })
  expect(line + problem).not.toContain('secret')
})
