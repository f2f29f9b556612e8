// A user's program, run against the installed package and type-checked against its declarations.
import assert from 'node:assert/strict'
import { Hono } from 'hono'
import { createApp, loadEngine, modelsIn } from 'nearword'
import { createClient } from 'nearword/client'
import { correctMessage, correctWebhook } from 'nearword/hook'

const text = 'cancel my subscripton'

for (const nearword of [await loadEngine(), createClient({ url: String(process.env.NEARWORD_URL) })]) {
  assert.equal((await nearword.correct({ text })).corrected, 'cancel my subscription')
  assert.equal((await correctMessage(nearword, text)).corrected, 'cancel my subscription')
  assert.equal((await nearword.neighbors({ word: 'order', limit: 3 })).neighbors.length, 3)
  assert.equal((await nearword.synsetsOf({ word: 'car' })).synsets[0].name, 'car.n.01')
  // @ts-expect-error The declarations know each request's fields.
  await assert.rejects(nearword.correct({ text: 7 }), { code: 'invalid_request' })
}

const app = new Hono()
  .route('/words', createApp(modelsIn(), { access: 'open' }))
  .post('/webhook', correctWebhook({ nearword: await loadEngine(), path: 'text' }), (c) => c.json({ ...c.var.message }))

for (const path of ['/words/v1/correct', '/webhook']) {
  const response = await app.request(path, { method: 'POST', body: JSON.stringify({ text }) })
  assert.match(await response.text(), /"corrected":"cancel my subscription"/)
}
assert.equal((await app.request('/words/v1/suggest')).status, 400)
