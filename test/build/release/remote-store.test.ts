import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { createApi } from '../../../build/release/cloudflare.ts'
import { prune } from '../../../build/release/prune.ts'
import { publish } from '../../../build/release/publish.ts'
import { namespaceOf, remoteStore } from '../../../build/release/remote-store.ts'
import { rollback } from '../../../build/release/rollback.ts'
import { startIsolate } from '../../store/isolate.ts'
import { toyRelease } from '../../store/toy-models.ts'
import { built } from './built.ts'
import { refuse, startStandIn, TOKEN } from './stand-in.ts'

const [v1, v2, v3] = await Promise.all(['v1', 'v2', 'v3'].map((version) => toyRelease(version)))

const cloudflare = await startStandIn()
const bearer = (token) => ({ Authorization: `Bearer ${token}` })
const accountWith = (logIn) => createApi(`${cloudflare.url}/accounts/mine`, logIn, 1)
const account = (token = TOKEN) => accountWith(async () => bearer(token))
const store = (token) => remoteStore(account(token), 'made')

beforeEach(() => {
  cloudflare.kv.values.clear()
  cloudflare.interfere = () => {}
  cloudflare.token = TOKEN
  vi.unstubAllEnvs()
})
afterAll(cloudflare.stop)

test('publish, prune and rollback work through the API, over several pages of keys', async () => {
  for (const release of [v1, v2, v3]) await publish(store(), 'en', built(release))
  expect(await publish(store(), 'en', built(v3))).toMatchObject({ changed: false })
  expect(new Set((await prune(store())).removed)).toEqual(new Set(v1.shards.keys()))
  await rollback(store(), 'en')
  expect(await startIsolate(cloudflare.kv).ask()).toEqual(['v2 a', 'v2 b'])
})

test('each call outlasts throttling, a server error and a cut connection', async () => {
  const troubles = [
    (c) => refuse(c, 429, 10429, 'one write a second'),
    (c) => c.html('<h1>Bad gateway</h1>', 502),
    (c) => c.env.incoming.socket.destroy() && c.body(null),
  ]
  const attempts = new Map()
  cloudflare.interfere = (c) => {
    const call = c.req.method + c.req.url
    attempts.set(call, (attempts.get(call) ?? -1) + 1)
    return troubles[attempts.get(call)]?.(c)
  }
  await publish(store(), 'en', built(v1))
  expect(await startIsolate(cloudflare.kv).ask()).toEqual(['v1 a', 'v1 b'])
})

test('an outage ends in an error that quotes Cloudflare, with the pointer unmoved', async () => {
  cloudflare.interfere = (c) => (c.req.path.includes('/values/shard') ? refuse(c, 503, 10001, 'try later') : undefined)
  // One shard, so that no second upload is still being tried when the test ends.
  await expect(publish(store(), 'en', built(await toyRelease('v1', { parts: ['a'] })))).rejects.toThrow(
    /PUT .*status 503, try later/,
  )
  expect(cloudflare.kv.values.has('model/en')).toBe(false)
})

test('a refusal is not tried again', async () => {
  cloudflare.interfere = vi.fn((c) => refuse(c, 400, 10048, 'the daily limit is reached'))
  await expect(store().put('key', 'value')).rejects.toThrow('the daily limit is reached')
  expect(cloudflare.interfere).toHaveBeenCalledOnce()
})

test('a token that expires during an upload is renewed, once for all the calls that it failed', async () => {
  const logIn = vi.fn(async () => bearer(cloudflare.token))
  cloudflare.interfere = (c) => {
    if (c.req.path.includes('/values/shard')) cloudflare.token = 'renewed'
  }
  const wide = await toyRelease('v1', { parts: [...'abcdefgh'] })
  await publish(remoteStore(accountWith(logIn), 'made'), 'en', built(wide))
  expect(logIn).toHaveBeenCalledTimes(2)
  expect(await startIsolate(cloudflare.kv).ask()).toEqual(['v1 a', 'v1 b'])
})

/** Records the tunnels that are asked for, and leads every one to the stand-in. */
async function startProxy() {
  const tunnels = []
  const server = createServer().on('connect', (request, client) => {
    tunnels.push(request.url)
    const upstream = connect(Number(new URL(cloudflare.url).port), '127.0.0.1')
    client.write('HTTP/1.1 200 OK\r\n\r\n')
    client.pipe(upstream).pipe(client)
    for (const socket of [client, upstream]) socket.on('error', () => {})
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { url: `http://127.0.0.1:${server.address().port}`, tunnels }
}

test('calls go through the proxy that the environment names, unless NO_PROXY exempts the host', async () => {
  const { url, tunnels } = await startProxy()
  const { host } = new URL(cloudflare.url)
  vi.stubEnv('HTTP_PROXY', url)
  vi.stubEnv('NO_PROXY', '127.0.0.1')
  await store().put('key', 'value')
  expect(tunnels).toEqual([])
  vi.stubEnv('NO_PROXY', '')
  expect(await store().list('')).toEqual(['key'])
  expect(tunnels.splice(0)).toEqual([host])

  // The stand-in speaks no TLS, so this call gets as far as the tunnel and then names the reason.
  vi.stubEnv('HTTP_PROXY', '')
  vi.stubEnv('HTTPS_PROXY', url)
  await expect(createApi(`https://${host}`, async () => ({}), 1).send('GET', '/')).rejects.toThrow(/SSL/)
  expect(tunnels).toContain(host)

  vi.stubEnv('HTTPS_PROXY', 'not a URL')
  expect(account).toThrow('HTTPS_PROXY')
})

test('a wrong token, a wrong namespace and a Worker never deployed each say what to do', async () => {
  await expect(store('wrong').list('')).rejects.toThrow('wrangler login')
  await expect(remoteStore(account(), 'other').list('')).rejects.toThrow('Check its id')
  await expect(namespaceOf(account(), { workerName: 'nearword' })).rejects.toThrow('nearword deploy')
})
