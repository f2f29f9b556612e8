import { expect, inject, test } from 'vitest'
import { createApp, loadEngine, modelsIn } from '../../build/runtime/node.ts'
import { correctMessage, correctWebhook } from '../../functions/client/hook.ts'
import { createClient } from '../../functions/client/index.ts'
import { operations } from '../../functions/operations/table/index.ts'
import { sampleRequests } from '../support/sample-requests.ts'

const artifacts = inject('artifacts')
const engine = await loadEngine({ artifacts })
const app = createApp(modelsIn(artifacts), { access: 'open' })
const ask = (name, fields) => engine[name]({ ...sampleRequests[name][0], ...fields })
const naming = (right) => ({ code: 'invalid_request', message: expect.stringContaining(`Did you mean "${right}"?`) })

test.each([
  ['correct', { min_confidence: 0.9 }, 'minConfidence'],
  ['correct', { MinConfidence: 'high' }, 'minConfidence'],
  ['correct', { minConfidance: 0.9 }, 'minConfidence'],
  ['correct', { minimum_confidence: 0.9 }, 'minConfidence'],
  ['correct', { minConf: 0.9 }, 'minConfidence'],
  ['correct', { vocab: ['Zorblax'] }, 'vocabulary'],
  ['correct', { 'vocabulary[]': 'Zorblax' }, 'vocabulary'],
  ['correct', { vocabluray: [] }, 'vocabulary'],
  ['correct', { kind: 'spacing' }, 'kinds'],
  ['correct', { kind: ['spacing'] }, 'kinds'],
  ['correct', { befor: 'Which plan?' }, 'before'],
  ['correct', { models: 'shop' }, 'model'],
  ['correct', { text: undefined, txet: 'a' }, 'text'],
  ['synsetsOf', { language: 'ms' }, 'lang'],
  ['synsetsOf', { POS: 'n' }, 'pos'],
  ['cooccurrence', { weighting: undefined, weight: 'distance' }, 'weighting'],
  ['cooccurrence', { window: undefined, window_size: 2 }, 'window'],
])('%s refuses %j, and names "%s"', async (name, fields, right) => {
  await expect(ask(name, fields)).rejects.toMatchObject(naming(right))
})

test.each(Object.entries(operations))(
  '%s names each of its fields when two letters are swapped',
  async (name, { request }) => {
    for (const right of [...Object.keys(request.entries), 'model', 'version'].filter(({ length }) => length >= 4)) {
      const swapped = right[0] + right[2] + right[1] + right.slice(3)
      await expect(ask(name, { [right]: undefined, [swapped]: 'a' })).rejects.toMatchObject(naming(right))
    }
  },
)

const ORDINARY =
  `id user context type mode lang next test tests url kind modal content confidence locale language name data
  event body message channel token timestamp source after links node long lng v ver t _ cb nocache utm_source _version
  $limit model2 modelId`.split(/\s+/)

test.each(Object.entries(operations))(
  '%s ignores the fields that webhooks and caches add',
  async (name, { request }) => {
    const isOurs = (key) => key in request.entries || (key === 'language' && 'lang' in request.entries)
    const others = Object.fromEntries(ORDINARY.filter((key) => !isOurs(key)).map((key) => [key, 'message']))
    expect(await ask(name, { ...others, versions: [{ id: 1 }] })).toEqual(await ask(name, {}))
  },
)

test('a lookalike is ignored beside the field itself, or without a value', async () => {
  const fields = { Text: 'other', minConfidence: 0.5, min_confidence: 0.5, vocab: undefined }
  expect(await ask('correct', fields)).toEqual(await ask('correct', {}))
})

test.each([
  ['/v1/correct?modle=shop', '{"text": "a"}', 'Did you mean "model"?'],
  ['/v1/correct?min_confidence=1', '{"text": "a"}', 'Did you mean "minConfidence"?'],
  ['/v1/correct?minConfidence=1', '{"text": "a"}', '"minConfidence" goes in the JSON body'],
  ['/v2/check?modle=shop', 'text=a', 'Did you mean "model"?'],
  ['/health?modle=shop', undefined, 'Did you mean "model"?'],
])('%s is refused', async (path, body, detail) => {
  const response = await app.request(path, { method: body ? 'POST' : 'GET', body })
  expect(await response.json()).toMatchObject({ status: 400, detail: expect.stringContaining(detail) })
})

test.each([
  [{ enable: false }, 'enabled'],
  [{ disabled: true }, 'enabled'],
  [{ timeout: 50 }, 'timeoutMs'],
])('the hook sends nothing when given %j', async (options, right) => {
  const sent = []
  const nearword = { correct: async (request) => sent.push(request) }
  const message = await correctMessage(nearword, 'hunter', { ...options, onError() {} })
  expect(message).toMatchObject({ status: 'failed', corrected: 'hunter', error: naming(right) })
  expect(sent).toEqual([])
})

test('the client, the middleware and the engine check their own options', async () => {
  expect(() => createClient({ url: 'http://127.0.0.1', api_key: 'k1' })).toThrow('Did you mean "apiKey"?')
  expect(() => correctWebhook({ nearword: engine, path: 'text', option: {} })).toThrow('Did you mean "options"?')
  await expect(loadEngine({ artifacts, modle: 'shop' })).rejects.toMatchObject(naming('model'))
})
