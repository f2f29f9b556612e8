import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import { beforeEach, expect, test } from 'vitest'
import { prune } from '../../../build/release/prune.ts'
import { publish } from '../../../build/release/publish.ts'
import { rollback } from '../../../build/release/rollback.ts'
import { unpublish } from '../../../build/release/unpublish.ts'
import { startIsolate } from '../../store/isolate.ts'
import { MemoryKv, toyRelease } from '../../store/toy-models.ts'
import { folderWith } from '../../support/folder.ts'
import { built } from './built.ts'

const [v1, v2, v3] = await Promise.all(['v1', 'v2', 'v3'].map((version) => toyRelease(version)))

let kv = new MemoryKv()
async function release(...toys) {
  for (const toy of toys) await publish(kv.store, toy.manifest.name, built(toy))
}
const served = (choice) => startIsolate(kv).ask(choice)
const keysHolding = (text) => [...kv.values].flatMap(([key, bytes]) => (Buffer.from(bytes).includes(text) ? [key] : []))

beforeEach(() => {
  kv = new MemoryKv()
})

test('a whole model leaves nothing in KV, not even the shards of a forgotten release', async () => {
  await release(v1, v2, v3)
  expect(await unpublish(kv.store, 'en')).toMatchObject({ versions: ['v3', 'v2'], live: undefined, removedShards: 6 })
  await expect(served()).rejects.toMatchObject({ code: 'model_not_found' })
  expect([...kv.values.keys()]).toEqual(['models'])
  expect(await startIsolate(kv).models.names()).toEqual([])
})

test.each([
  ['previous', 'v1', 'v2', () => release(v1, v2)],
  ['live', 'v2', 'v1', () => release(v1, v2)],
  ['withdrawn', 'v2', 'v1', () => release(v1, v2).then(() => rollback(kv.store, 'en'))],
])('a %s release is neither served nor stored afterwards', async (_role, gone, live, arrange) => {
  await arrange()
  expect(await unpublish(kv.store, 'en', gone)).toMatchObject({ versions: [gone], live, removedShards: 2 })
  expect(await served()).toEqual([`${live} a`, `${live} b`])
  await expect(served({ version: gone })).rejects.toMatchObject({ code: 'version_not_found' })
  expect(keysHolding(`${gone} a`)).toEqual([])
  await expect(rollback(kv.store, 'en')).rejects.toThrow('only one release')
})

test("a model's only release takes the model with it", async () => {
  await release(v1)
  await unpublish(kv.store, 'en', 'v1')
  await expect(served()).rejects.toMatchObject({ code: 'model_not_found' })
})

test('the shards go although KV still gives the old pointer', async () => {
  await release(v1, v2)
  const stale = new Map(kv.values)
  await unpublish({ ...kv.store, get: async (key) => stale.get(key) }, 'en', 'v1')
  expect(keysHolding('v1 a')).toEqual([])
})

test('it changes nothing for an unknown name or version, or if no sound release could take over', async () => {
  await release(v1, v2)
  kv.values.get(v1.keyOf('a')).fill(1, -1)
  const before = new Map(kv.values)
  await expect(unpublish(kv.store, 'id')).rejects.toThrow('No model named "id"')
  await expect(unpublish(kv.store, 'en', '')).rejects.toThrow('It has v2 and v1')
  await expect(unpublish(kv.store, 'en', 'v2')).rejects.toThrow('damaged')
  expect(kv.values).toEqual(before)

  await release(v3)
  await rollback(kv.store, 'en')
  await expect(unpublish(kv.store, 'en', 'v2')).rejects.toThrow('has been rolled back')
})

test('models built on it keep answering, and are named', async () => {
  const shop = await toyRelease('shop1', { name: 'shop', parts: ['b'], base: v1 })
  const kiosk = await toyRelease('kiosk1', { name: 'kiosk', parts: ['b'], base: shop })
  await release(v1, shop, kiosk, v2, await toyRelease('bank1', { name: 'bank', parts: ['b'], base: v2 }))
  const { dependents } = await unpublish(kv.store, 'en', 'v1')
  expect(dependents.map(({ version }) => version)).toEqual(['shop1', 'kiosk1'])
  expect(await served({ model: 'kiosk' })).toEqual(['v1 a', 'kiosk1 b'])
  expect((await unpublish(kv.store, 'shop')).dependents).toEqual([{ name: 'kiosk', version: 'kiosk1' }])
})

test("its own damaged pointer does not stop it, and another's spares every shard until a prune", async () => {
  await release(v1, await toyRelease('id1', { name: 'id' }))
  for (const name of ['en', 'id']) await kv.store.put(`model/${name}`, '{"form')
  await expect(unpublish(kv.store, 'en')).rejects.toThrow(/out of service.*model id is damaged.*prune/)
  expect(await kv.store.list('shard/')).toHaveLength(4)
  await unpublish(kv.store, 'id')
  expect(await prune(kv.store)).toMatchObject({ kept: 0 })
})

test("the command takes --version as a release, not as a question about nearword's own", async () => {
  const cwd = folderWith({ 'wrangler.toml': readFileSync('wrangler.toml', 'utf8').replace(/^main = .*$/m, '') })
  const nearword = (toy, ...args) =>
    promisify(execFile)(process.execPath, [resolve('build/cli/main.ts'), ...args], {
      cwd,
      env: { ...process.env, NEARWORD_ARTIFACTS: built(toy).artifacts },
    })
  await nearword(v1, 'publish')
  const { stdout } = await nearword(v1, 'unpublish', 'en', '--version', 'v1')
  expect(stdout).toMatch(/^Took en v1 out of local KV. Shards removed: 2.\nen v1 is still built on this machine/)
})
