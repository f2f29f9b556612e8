import { build } from 'esbuild'
import { Hono } from 'hono'
import { afterAll, describe, expect, inject, test } from 'vitest'
import { createApp, loadEngine, modelsIn } from '../../build/runtime/node.ts'
import { correctMessage } from '../../functions/client/hook.ts'
import { createClient } from '../../functions/client/index.ts'
import { methodsFrom } from '../../functions/operations/api.ts'
import { operations } from '../../functions/operations/table/index.ts'
import { startBoundWorker } from '../support/bound-worker.ts'
import { folderWith } from '../support/folder.ts'
import { listen } from '../support/loopback.ts'
import { sampleRequests, samples } from '../support/sample-requests.ts'

const artifacts = inject('artifacts')
const engine = await loadEngine({ artifacts })
const worker = await startBoundWorker('test/client/rpc-caller.ts', { artifacts, vars: { NEARWORD_API_KEYS: 'k1' } })
const host = await listen(new Hono().route('/spelling', createApp(modelsIn(artifacts), { access: 'open' })))
afterAll(() => Promise.all([worker.stop(), host.close()]))

const rpc = methodsFrom(operations, async (operation, request) => {
  const response = await fetch(worker.url, { method: 'POST', body: JSON.stringify({ operation, request }) })
  const { reply, error } = await response.json()
  if (error) throw Object.assign(new Error(), error)
  return reply
})

const remote = {
  'the client, to the Worker': createClient({ url: worker.nearwordUrl, apiKey: 'k1' }),
  'the client, to an app mounted in Node': createClient({ url: `${host.url}/spelling/` }),
  'a service binding': rpc,
}

test('there are samples of every operation', () => {
  expect(Object.keys(sampleRequests).sort()).toEqual(Object.keys(operations).sort())
})

/** Node's and workerd's logarithms can differ in the last bit. */
const rounded = (reply) =>
  JSON.parse(JSON.stringify(reply), (_, value) => (typeof value === 'number' ? Number(value.toPrecision(12)) : value))

test.each(samples)('%s(%j) is the same through every interface', async (operation, request) => {
  const expected = rounded(await engine[operation](request))
  for (const [name, nearword] of Object.entries(remote)) {
    expect(rounded(await nearword[operation](request)), name).toEqual(expected)
  }
})

describe.each(Object.entries({ 'the engine': engine, ...remote }))('%s', (_, nearword) => {
  test('serves the hook', async () => {
    expect(await correctMessage(nearword, 'cancel my subscripton')).toMatchObject({
      status: 'corrected',
      original: 'cancel my subscripton',
      corrected: 'cancel my subscription',
      corrections: [{ start: 10, end: 21 }],
    })
  })

  test.each([
    ['correct', { text: 7 }, 'invalid_request', '"text" must be a string'],
    ['correct', { text: 'a'.repeat(200_001) }, 'limit_exceeded', '200000 characters'],
    ['correct', { text: 'a', min_confidence: 1 }, 'invalid_request', 'Did you mean "minConfidence"?'],
    ['suggest', { word: 'helo', modle: 'fr' }, 'invalid_request', 'Did you mean "model"?'],
    ['suggest', { word: 'helo', model: 'fr' }, 'model_not_found', '"fr"'],
    ['suggest', { word: 'helo', version: 'old' }, 'version_not_found', '"version"'],
    ['synset', { name: 'nothing.n.01' }, 'synset_not_found', 'synset'],
    ['synsetsOf', {}, 'invalid_request', '"word" is required'],
  ])('fails %s (%#) with a code and a cause', async (operation, request, code, cause) => {
    await expect(nearword[operation](request)).rejects.toMatchObject({ code, message: expect.stringContaining(cause) })
  })
})

test('the client lists models, given a key', async () => {
  expect(await remote['the client, to the Worker'].models()).toMatchObject({ models: [{ name: 'en' }] })
  const keyless = createClient({ url: worker.nearwordUrl })
  await expect(keyless.models()).rejects.toMatchObject({ code: 'unauthorized', status: 401 })
})

test.each([
  ['/', '<title>nearword playground</title>'],
  ['/openapi.json', '"operationId":"correct"'],
  ['/v2/languages', '"name":"English (GB)"'],
])('the bundled Worker serves %s without a key', async (path, content) => {
  expect(await (await fetch(worker.nearwordUrl + path)).text()).toContain(content)
})

test('the engine says at once where it found no model', async () => {
  const empty = folderWith()
  await expect(loadEngine({ artifacts: empty })).rejects.toThrow(`No model named "en" in ${empty}`)
})

test('the client and the hook bundle only the interface and the check of options from outside their folder', async () => {
  const entryPoints = ['functions/client/index.ts', 'functions/client/hook.ts']
  const { metafile } = await build({ entryPoints, bundle: true, write: false, outdir: 'unused', metafile: true })
  expect(
    Object.keys(metafile.inputs)
      .filter((path) => !path.startsWith('functions/client/'))
      .sort(),
  ).toEqual([
    'functions/engine/deadline.ts',
    'functions/engine/structures/edit-distance.ts',
    'functions/operations/api.ts',
    'functions/operations/misspelt-fields.ts',
  ])
})
