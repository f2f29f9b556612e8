import { expect, inject, test } from 'vitest'
import { createApp, modelsIn } from '../../build/runtime/node.ts'

const app = createApp(modelsIn(inject('artifacts')), { access: 'open' })
const LOCAL = {
  NEARWORD_ALLOWED_HOSTS: 'spell.test',
  NEARWORD_ALLOWED_ORIGINS: 'app://obsidian.md, moz-extension://*, https://*.shop.test',
}
const statusOf = async (server, headers, bindings = LOCAL) =>
  (await app.request(`${server}/v1/suggest?word=helo`, { headers }, bindings)).status

test.each([
  [undefined, 200],
  ['http://127.0.0.1:8787', 200],
  ['http://localhost:5173', 200],
  ['app://obsidian.md', 200],
  ['moz-extension://0b1c', 200],
  ['https://help.shop.test', 200],
  ['https://other.test', 403],
  ['https://othershop.test', 403],
  ['https://help.shop.test.other.test', 403],
  ['http://localhost.other.test', 403],
  ['http://127.0.0.1.other.test', 403],
  ['chrome-extension://abcd', 403],
  ['null', 403],
])('the origin %s gets %i', async (Origin, status) => {
  expect(await statusOf('http://127.0.0.1:8787', Origin && { Origin })).toBe(status)
})

test.each([
  ['http://localhost:8787', 200],
  ['http://[::1]:8787', 200],
  ['http://spell.test', 200],
  ['http://other.test:8787', 403],
  ['http://localhost.other.test', 403],
])('under the name %s, its own page gets %i', async (server, status) => {
  expect(await statusOf(server, { Origin: server })).toBe(status)
})

test("a foreign page's script tag is refused, but not its link", async () => {
  const by = (mode) => statusOf('http://localhost', { 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Mode': mode })
  expect([await by('no-cors'), await by('navigate')]).toEqual([403, 200])
})

test('every route refuses a foreign page, and lets it read nothing', async () => {
  for (const { method, path } of app.routes) {
    const { status, headers } = await app.request(path, { method, headers: { Origin: 'https://other.test' } }, LOCAL)
    expect([path, status, headers.get('Access-Control-Allow-Origin')]).toEqual([path, 403, null])
  }
})

test('a deployed Worker, which has neither list, answers any page', async () => {
  expect(await statusOf('https://nearword.test', { Origin: 'https://other.test' }, {})).toBe(200)
})
