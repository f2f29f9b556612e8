/** Requests made from each route's own schema, right and wrong: each gets a reply that fits the route, or a 4xx. */

import fc from 'fast-check'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { loadDetector } from '../../build/runtime/detector.ts'
import { endpoints } from '../../functions/client/endpoints.ts'
import { createApp } from '../../functions/http/app.ts'
import { operations } from '../../functions/operations/table/index.ts'
import { testModel } from '../support/test-model.ts'

const app = createApp(
  { detector: loadDetector(), names: async () => ['en'], open: async () => testModel },
  { access: 'open' },
)

const AWKWARD = [
  '__proto__',
  'constructor',
  'toString',
  'length',
  '\ud83d',
  '\ude00',
  '\0',
  '%',
  '\\',
  "'",
  '😡',
  'İ',
  'ß',
  'e\u0301',
]
const ORDINARY = [
  'car',
  'dog',
  'geese',
  'car.n.01',
  'dog.n.01',
  'wnt',
  'subscripton',
  'the',
  'I',
  '9/11',
  'a'.repeat(65),
]
const piece = fc.oneof(fc.constantFrom(...AWKWARD, ...ORDINARY), fc.string({ unit: 'binary' }), fc.string())
const text = fc.oneof(
  piece,
  fc.tuple(fc.array(piece), fc.constantFrom(' ', '', '\n', '_', '-', '.')).map(([pieces, gap]) => pieces.join(gap)),
)

function fitting(schema) {
  if (schema.wrapped) return fc.option(fitting(schema.wrapped), { nil: undefined, freq: 2 })
  if (schema.entries) return fieldsFor(schema, fitting)
  if (schema.item) return fc.array(fitting(schema.item), { maxLength: 4 })
  if (schema.items) return fc.tuple(...schema.items.map(fitting))
  // The one custom schema is that of `rewrites`, and an unknown one takes what a URL spells.
  if (schema.type === 'custom') return fc.dictionary(text, text, { maxKeys: 3 })
  if (schema.type === 'unknown') return fitting(schema.pipe.at(-1))
  if (schema.type === 'picklist') return fc.constantFrom(...schema.options)
  if (schema.options) return fitting(schema.options[0])
  return { string: text, boolean: fc.boolean(), number: fc.oneof(fc.nat(5), fc.constant(0.5)) }[schema.type]
}

const fieldsFor = ({ entries }, valueFor) =>
  fc.record(Object.fromEntries(Object.entries(entries).map(([name, field]) => [name, valueFor(field)])))
const spoiled = (field) => fc.oneof(fitting(field), fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(-1, 1e21, undefined))

function send([method, path], fields) {
  if (method === 'POST') return app.request(path, { method, body: JSON.stringify(fields) })
  const given = Object.entries(fields).filter(([, value]) => value !== undefined)
  const query = new URLSearchParams(
    given.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  )
  return app.request(`${path.replace(/:(\w+)/, (_, name) => encodeURIComponent(query.get(name)))}?${query}`)
}

test.each(Object.entries(operations))('%s', async (name, operation) => {
  const statuses = new Set()
  await fc.assert(
    fc.asyncProperty(fc.oneof(fitting(operation.request), fieldsFor(operation.request, spoiled)), async (fields) => {
      const response = await send(endpoints[name], fields)
      const body = await response.json()
      statuses.add(response.status)
      expect(response.status).toBeLessThan(500)
      if (response.ok) v.parse(operation.reply, body)
      else expect(body.detail).not.toMatch(/is not valid \(|undefined|\[object/)
    }),
    { numRuns: 150 },
  )
  expect(statuses).toContain(200)
})
