import { Validator } from '@seriousme/openapi-schema-validator'
import Ajv from 'ajv/dist/2020.js'
import { Hono } from 'hono'
import { expect, inject, test } from 'vitest'
import { createApp, modelsIn } from '../../build/runtime/node.ts'
import { toHttpRequest } from '../../functions/client/request.ts'
import { samples } from '../support/sample-requests.ts'

const app = createApp(modelsIn(inject('artifacts')), { access: 'open' })
const document = await (await app.request('/openapi.json')).json()
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
)
const operationNamed = (name) => operations.find(({ operationId }) => operationId === name)
const ajv = new Ajv({ strictTuples: false, strictTypes: false })

/** Forbids fields that a schema does not list, so that an undocumented one fails too. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.type === 'object' && node.properties ? { additionalProperties: false, ...node } : node,
  )

const faultsIn = (value, schema) => (ajv.validate(closed(schema), value) ? [] : ajv.errors)

function requestSchemaOf({ requestBody, parameters }) {
  if (requestBody) return Object.values(requestBody.content)[0].schema
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  }
}

async function expectDocumented(response, described) {
  const { schema } = described.content[response.headers.get('Content-Type')]
  expect(faultsIn(await response.json(), schema)).toEqual([])
  for (const header of Object.keys(described.headers ?? {})) expect(response.headers.has(header)).toBe(true)
}

test('the document is valid OpenAPI 3.1', async () => {
  const validator = new Validator()
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
})

test('it lists every route but itself and the playground', () => {
  const served = app.routes
    .filter(({ method, path }) => method !== 'OPTIONS' && !['/', '/openapi.json'].includes(path))
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, '{$1}')}`)
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(served.sort())
})

test.each(samples)('%s(%j) and its reply are as documented', async (name, request) => {
  const { url, ...init } = toHttpRequest('', name, request)
  expect(faultsIn(request, requestSchemaOf(operationNamed(name)))).toEqual([])
  await expectDocumented(await app.request(url, init), operationNamed(name).responses[200])
})

test.each([
  ['models'],
  ['health'],
  ['languageToolLanguages'],
  ['languageToolConfig'],
  ['languageToolMaxTextLength'],
  ['languageToolCheck', new URLSearchParams({ text: 'my subscripton', language: 'en-US' })],
])('the reply of %s is as documented', async (name, body) => {
  const { path, method, responses } = operationNamed(name)
  await expectDocumented(await app.request(path, { method, body }), responses[200])
})

test.each([
  ['correct', { text: 'a', minConfidence: 2 }],
  ['neighbors', { word: 'dog', limit: 101 }],
  ['neighbors', { word: 'dog', limit: 1.5 }],
  ['similarity', { a: 'dog' }],
  ['similarities', { pairs: [['dog']] }],
])('%s(%j) is refused by the document and the server alike', async (name, request) => {
  const { url, ...init } = toHttpRequest('', name, request)
  expect(faultsIn(request, requestSchemaOf(operationNamed(name)))).not.toEqual([])
  await expectDocumented(await app.request(url, init), document.components.responses.Problem)
})

test('it needs no key, and names the path that the app is mounted under', async () => {
  const host = new Hono().route('/words', createApp(modelsIn(inject('artifacts'))))
  const response = await host.request('http://127.0.0.1/words/openapi.json', {}, { NEARWORD_API_KEYS: 'k1' })
  expect((await response.json()).servers).toEqual([{ url: 'http://127.0.0.1/words' }])
})
