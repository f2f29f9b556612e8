/** The part of Cloudflare's API that wrangler and the release commands use, on loopback. */
import { Hono } from 'hono'
import { MemoryKv } from '../../store/toy-models.ts'
import { listen } from '../../support/loopback.ts'

export const TOKEN = 'stand-in-token'
const KEYS_PER_PAGE = 2

const ok = (c, result, more) => c.json({ success: true, errors: [], messages: [], result, ...more })
export const refuse = (c, status, code, message) => c.json({ success: false, errors: [{ code, message }] }, status)

function kvRoutes({ kv }) {
  return new Hono()
    .get('/', (c) => ok(c, [], { result_info: { page: 1, per_page: 100, count: 0, total_count: 0 } }))
    .post('/', (c) => ok(c, { id: 'made' }))
    .get('/made/keys', async (c) => {
      const keys = await kv.store.list(c.req.query('prefix'))
      const end = Number(c.req.query('cursor') ?? 0) + KEYS_PER_PAGE
      const page = keys.slice(end - KEYS_PER_PAGE, end).map((name) => ({ name }))
      return ok(c, page, { result_info: { cursor: end < keys.length ? String(end) : '' } })
    })
    .get('/made/values/:key', (c) => {
      const value = kv.values.get(c.req.param('key'))
      return value ? c.body(value) : refuse(c, 404, 10009, 'key not found')
    })
    .put('/made/values/:key', async (c) => ok(c, await kv.store.put(c.req.param('key'), await c.req.arrayBuffer())))
    .delete('/made/values/:key', async (c) => ok(c, await kv.store.delete(c.req.param('key'))))
}

function workerRoutes(account) {
  const ifDeployed = (result) => (c) =>
    account.worker?.name === c.req.param('name')
      ? ok(c, result(account.worker))
      : refuse(c, 404, 10007, 'no such Worker')
  return new Hono()
    .get('/subdomain', (c) => ok(c, { subdomain: 'example' }))
    .get(
      '/services/:name',
      ifDeployed(() => ({ default_environment: { script: { last_deployed_from: 'wrangler' } } })),
    )
    .get(
      '/scripts/:name/settings',
      ifDeployed(({ metadata }) => metadata),
    )
    .get(
      '/scripts/:name/secrets',
      ifDeployed(({ metadata }) => metadata.bindings.filter(({ type }) => type === 'secret_text')),
    )
    .get(
      '/scripts/:name/deployments',
      ifDeployed(() => ({ deployments: [] })),
    )
    .get(
      '/workers/:name',
      ifDeployed(() => ({
        subdomain: { enabled: true, previews_enabled: false, url: 'https://nearword.example.workers.dev' },
      })),
    )
    .put('/scripts/:name', async (c) => {
      const { metadata, ...modules } = await c.req.parseBody()
      account.worker = { name: c.req.param('name'), metadata: JSON.parse(metadata), modules }
      return ok(c, { id: c.req.param('name'), deployment_id: '0'.repeat(32), startup_time_ms: 1 })
    })
    .on(['GET', 'POST'], '/scripts/:name/subdomain', (c) => ok(c, { enabled: true, previews_enabled: false }))
}

export async function startStandIn() {
  const account = { kv: new MemoryKv(), token: TOKEN, worker: undefined, interfere: (_c) => undefined }
  const app = new Hono()
    .use(async (c, next) => {
      if (c.req.header('Authorization') !== `Bearer ${account.token}`)
        return refuse(c, 403, 10000, 'Authentication error')
      return account.interfere(c) ?? next()
    })
    .get('/accounts', (c) => ok(c, [{ id: 'mine', name: 'Example' }]))
    .route('/accounts/mine/storage/kv/namespaces', kvRoutes(account))
    .route('/accounts/mine/workers', workerRoutes(account))
    .notFound((c) => refuse(c, 404, 7003, `the stand-in has no ${c.req.method} ${c.req.path}`))
  const { url, close } = await listen(app)
  return Object.assign(account, { url, stop: close })
}
