import { afterAll, expect, test } from 'vitest'
import { preloadHint } from '../../../build/release/preload.ts'
import { publish } from '../../../build/release/publish.ts'
import { rollback } from '../../../build/release/rollback.ts'
import { startIsolate } from '../../store/isolate.ts'
import { MemoryKv, toyFormat, toyRelease } from '../../store/toy-models.ts'
import { built } from './built.ts'

// workerd has this, and Node 24 does not.
Uint8Array.fromBase64 = (text) => new Uint8Array(Buffer.from(text, 'base64'))
afterAll(() => delete Uint8Array.fromBase64)

const LARGE = ['a', 'b', 'c', 'd', 'e']

/** Seven shards for a correction, of which the first two are small. */
async function sevenShards(version, smallBytes = 64) {
  const base = await toyRelease(version, { feature: 'spelling', parts: ['x', 'y'], bytes: smallBytes })
  return toyRelease(version, { feature: 'spelling', parts: LARGE, bytes: 200_000, base })
}
const [v1, v2] = await Promise.all(['v1', 'v2'].map((version) => sevenShards(version)))

async function kvWith(...toys) {
  const kv = new MemoryKv()
  for (const toy of toys) await publish(kv.store, 'en', built(toy))
  return kv
}

/** The keys that a fresh isolate reads for a correction, in order. */
async function coldReads(kv, { manifest }) {
  const { models, ask } = startIsolate(kv, { preloadHint: preloadHint([manifest]) })
  models.preload('en')
  const readAll = (model) => Promise.all(Object.keys(manifest.shards).map((name) => model.shard(toyFormat, name)))
  const labels = (await ask({}, readAll)).map(({ label }) => label)
  expect(labels).toEqual(['x', 'y', ...LARGE].map((part) => `${manifest.version} ${part}`))
  return kv.reads.splice(0)
}

test('seven shards take one round of six reads, after a publish and after a rollback', async () => {
  const kv = await kvWith(v1, v2)
  expect(await coldReads(kv, v2)).toEqual([...LARGE.map(v2.keyOf), 'model/en'])
  await rollback(kv.store, 'en')
  expect(await coldReads(kv, v1)).toEqual([...LARGE.map(v1.keyOf), 'model/en'])
})

test('a damaged copy in the pointer is passed over for the shard itself', async () => {
  const kv = await kvWith(v1)
  const pointer = JSON.parse(Buffer.from(kv.values.get('model/en')).toString())
  pointer.enclosed[v1.manifest.shards['spelling/x'].hash] = 'AAAA'
  await kv.store.put('model/en', JSON.stringify(pointer))
  expect((await coldReads(kv, v1)).slice(6)).toEqual([v1.keyOf('x')])
})

test('the pointer encloses only what fits', async () => {
  const wide = await sevenShards('wide', 100_000)
  expect((await coldReads(await kvWith(wide), wide)).slice(6)).toEqual([wide.keyOf('x')])
})
