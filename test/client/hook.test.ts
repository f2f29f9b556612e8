import { Hono } from 'hono'
import { afterEach, expect, inject, test, vi } from 'vitest'
import { loadEngine } from '../../build/runtime/node.ts'
import { correctMessage, correctWebhook } from '../../functions/client/hook.ts'

const nearword = await loadEngine({ artifacts: inject('artifacts') })
const typed = 'cancel my subscripton 😡'
const corrected = 'cancel my subscription 😡'
const untouched = { original: typed, corrected: typed, corrections: [], suggestions: [], language: null }

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

/** What a handler behind the middleware finds in `c.var.message`. */
async function deliver(body, options) {
  const app = new Hono().post('/', correctWebhook({ nearword, ...options }), (c) => c.json({ ...c.var }))
  return (await (await app.request('/', { method: 'POST', body })).json()).message
}

const multipart = new FormData()
multipart.set('text', typed)

test.each([
  ['nested JSON', JSON.stringify({ message: { text: typed } }), 'message.text'],
  ['an array', JSON.stringify({ events: [{ text: typed }] }), 'events.0.text'],
  ['the second of two places', JSON.stringify({ edited: { text: typed } }), ['message.text', 'edited.text']],
  ['a form', new URLSearchParams({ Body: typed }), 'Body'],
  ['a multipart form', multipart, 'text'],
])('finds the text in %s', async (_, body, path) => {
  expect(await deliver(body, { path })).toMatchObject({ status: 'corrected', original: typed, corrected })
})

test.each(['{"message": {"sticker": 1}}', '{"message": null}', '{"message": {"text": 7}}', '{"mess', '', 'null'])(
  'the body %j reaches the handler with no message',
  async (body) => {
    expect(await deliver(body, { path: 'message.text' })).toBeUndefined()
  },
)

const signedBody = `\ufeff{ "text" :\r\n"caf\\u00e9 ${typed}" }`

test.each([
  ['through Hono, afterwards', (c) => c.req.arrayBuffer(), false],
  ['from the raw request, afterwards', (c) => c.req.raw.arrayBuffer(), false],
  ['through Hono, before and afterwards', (c) => c.req.arrayBuffer(), true],
])('the exact bytes can be read %s', async (_, read, readsFirst) => {
  const app = new Hono()
  if (readsFirst) app.use((c, next) => read(c).then(next))
  app.post('/', correctWebhook({ nearword, path: 'text' }), async (c) =>
    c.body(await read(c), 200, { Status: c.var.message.status }),
  )
  const response = await app.request('/', { method: 'POST', body: signedBody })
  expect(response.headers.get('Status')).toBe('corrected')
  expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(signedBody))
})

test('a step can switch correction off, and its text is then sent nowhere', async () => {
  const correct = vi.fn(nearword.correct)
  const hook = {
    nearword: () => ({ correct }),
    path: 'text',
    options: async (_, { step }) => ({ enabled: step === 1 }),
  }
  expect(await deliver(JSON.stringify({ text: typed, step: 2 }), hook)).toEqual({ ...untouched, status: 'disabled' })
  expect(correct).not.toHaveBeenCalled()
  expect(await deliver(JSON.stringify({ text: typed, step: 1 }), hook)).toMatchObject({ corrected })
})

test("the corrector's options are passed on", async () => {
  const message = await correctMessage(nearword, typed, { vocabulary: ['subscripton'] })
  expect(message).toEqual({ ...untouched, language: 'en', status: 'unchanged' })
})

test('a timeout passes the original through and is reported once, whatever happens later', async () => {
  vi.useFakeTimers()
  const slow = { correct: () => new Promise((_, reject) => setTimeout(reject, 5000, new Error('late'))) }
  const onError = vi.fn()
  const message = correctMessage(slow, typed, { timeoutMs: 200, onError })
  await vi.advanceTimersByTimeAsync(200)
  expect(await message).toMatchObject({ ...untouched, status: 'failed', error: { code: 'timeout' } })
  await vi.runAllTimersAsync()
  expect(onError).toHaveBeenCalledExactlyOnceWith((await message).error)
})

test('an error passes the original through, and is logged without the text', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const message = await deliver(JSON.stringify({ text: typed }), { path: 'text', options: { model: 'fr' } })
  expect(message).toMatchObject({ ...untouched, status: 'failed', error: { code: 'model_not_found' } })
  expect(warn).toHaveBeenCalledExactlyOnceWith('nearword left a message uncorrected: No model named "fr" is built.')
})

test('a binding that was never configured is a failure like any other', async () => {
  const hook = { nearword: () => undefined, path: 'text', options: { onError() {} } }
  expect(await deliver(JSON.stringify({ text: typed }), hook)).toMatchObject({ ...untouched, status: 'failed' })
})
