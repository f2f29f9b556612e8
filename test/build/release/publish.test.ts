import { beforeEach, describe, expect, test, vi } from 'vitest'
import { prune } from '../../../build/release/prune.ts'
import { publish } from '../../../build/release/publish.ts'
import { rollback } from '../../../build/release/rollback.ts'
import { startIsolate } from '../../store/isolate.ts'
import { MemoryKv, toyRelease } from '../../store/toy-models.ts'
import { built } from './built.ts'

const [v1, v2, v3] = await Promise.all(['v1', 'v2', 'v3'].map((version) => toyRelease(version)))

let kv = new MemoryKv()
const release = (toy, options, store = kv.store) => publish(store, toy.manifest.name, { ...built(toy), ...options })
const served = (choice) => startIsolate(kv).ask(choice)
const expireClaims = async () => Promise.all((await kv.store.list('claim/')).map(kv.store.delete))

beforeEach(async () => {
  kv = new MemoryKv()
  await release(v1)
})

describe('publish', () => {
  test('uploads only what is missing, and moves the pointer last', async () => {
    const put = vi.spyOn(kv.store, 'put')
    const next = await toyRelease('v2', { parts: ['b'], base: v1 })
    expect(await release(next)).toMatchObject({ version: 'v2', previous: 'v1', uploadedShards: 1, changed: true })
    expect(put.mock.calls.map(([key]) => key)).toEqual(['claim/en', next.keyOf('b'), 'model/en'])
  })

  test('writes nothing the second time, and keeps the previous release', async () => {
    await release(v2)
    const put = vi.spyOn(kv.store, 'put')
    expect(await release(v2)).toMatchObject({ changed: false, previous: 'v1' })
    expect(put).not.toHaveBeenCalled()
  })

  test.each([0, 1, 2, 3])(
    'killed after %i writes leaves the service as it was, and can be finished',
    async (writes) => {
      let left = writes
      const put = (...args) => (left-- > 0 ? kv.store.put(...args) : Promise.reject(new Error('killed')))
      await expect(release(v2, {}, { ...kv.store, put })).rejects.toThrow('killed')
      expect(await served()).toEqual(['v1 a', 'v1 b'])
      expect(await release(v2)).toMatchObject({ previous: 'v1' })
      expect(await served({ version: 'v2' })).toEqual(['v2 a', 'v2 b'])
    },
  )

  test('refuses a shard that is damaged on disk', async () => {
    const shards = new Map([...v2.shards].map(([hash, bytes]) => [hash, bytes.slice().fill(1, -1)]))
    await expect(release({ ...v2, shards })).rejects.toThrow('checksum')
    expect(await served()).toEqual(['v1 a', 'v1 b'])
  })

  test('mends a damaged shard and pointer when asked to repair', async () => {
    kv.values.get(v1.keyOf('a')).fill(1, -1)
    await kv.store.put('model/en', '{"form')
    await expect(release(v1)).rejects.toThrow('--repair')
    expect(await release(v1, { repair: true })).toMatchObject({ uploadedShards: 1 })
    expect(await served()).toEqual(['v1 a', 'v1 b'])
  })
})

describe('the index', () => {
  const indexed = () => startIsolate(kv).models.names()

  test('takes in models that were published without one', async () => {
    kv.values.delete('models')
    await release(await toyRelease('id1', { name: 'id' }))
    expect([await indexed(), kv.lists]).toEqual([['en', 'id'], 0])
  })

  test("keeps a model that KV's list does not show yet, and loses one that is gone", async () => {
    await release(await toyRelease('id1', { name: 'id' }), {}, { ...kv.store, list: async () => [] })
    expect(await indexed()).toEqual(['en', 'id'])
    await expireClaims()
    kv.values.delete('model/id')
    await prune(kv.store)
    expect(await indexed()).toEqual(['en'])
  })
})

describe('rollback', () => {
  const damage = (toy) => kv.values.get(toy.keyOf('a')).fill(1, -1)

  test('refuses a damaged release until the repair that it advises', async () => {
    await release(v2)
    damage(v1)
    await expect(rollback(kv.store, 'en')).rejects.toThrow('publish en --repair')
    expect(await served()).toEqual(['v2 a', 'v2 b'])
    expect(await release(v2, { repair: true })).toMatchObject({ damaged: ['v1'] })
    expect(await release(v2, { ...built(v2, v1), repair: true })).toMatchObject({ damaged: [], uploadedShards: 1 })
    await rollback(kv.store, 'en')
    expect(await served()).toEqual(['v1 a', 'v1 b'])
  })

  test('is not undone by a repair, only by a plain publish', async () => {
    await release(v2)
    await rollback(kv.store, 'en')
    damage(v1)
    await expect(release(v2, { repair: true })).rejects.toThrow('toy/a of en v1')
    expect(await release(v2, { ...built(v2, v1), repair: true })).toMatchObject({ version: 'v1', withdrawn: 'v2' })
    expect(await served()).toEqual(['v1 a', 'v1 b'])
    expect(await release(v2)).toMatchObject({ version: 'v2', previous: 'v1' })
  })

  test('restores the previous release, once', async () => {
    await release(v2)
    expect(await rollback(kv.store, 'en')).toEqual({ name: 'en', version: 'v1', withdrawn: 'v2' })
    await expect(rollback(kv.store, 'en')).rejects.toThrow('already rolled back')
    expect(await served()).toEqual(['v1 a', 'v1 b'])
    expect(await release(v3)).toMatchObject({ previous: 'v1' })
  })

  test('says why when there is nothing whole to go back to', async () => {
    await expect(rollback(kv.store, 'id')).rejects.toThrow('No model named "id"')
    await expect(rollback(kv.store, 'en')).rejects.toThrow('only one release')
    await release(v2)
    kv.values.delete(v1.keyOf('a'))
    await expect(rollback(kv.store, 'en')).rejects.toThrow('gone from KV')
  })
})

describe('prune', () => {
  test('keeps what live, previous and extending models need, and nothing else of ours', async () => {
    await kv.store.put('unrelated', 'value')
    await release(await toyRelease('bank1', { name: 'bank', parts: ['b'], base: v1 }))
    await release(v2)
    await release(v3)
    await expireClaims()
    const unneeded = [v1.manifest.shards['toy/b'].hash]
    const pruned = { removed: unneeded, kept: 6, olderReleases: [{ name: 'en', version: 'v2' }] }
    expect(await prune(kv.store, { dryRun: true })).toEqual(pruned)
    expect(await prune(kv.store)).toEqual(pruned)
    expect((await prune(kv.store)).removed).toEqual([])
    expect(await served({ model: 'bank' })).toEqual(['v1 a', 'bank1 b'])
    for (const version of ['v2', 'v3']) expect(await served({ version })).toEqual([`${version} a`, `${version} b`])
    expect(kv.values.has('unrelated')).toBe(true)
  })

  test('spares a publish that is under way', async () => {
    const put = async (key, value) => {
      await prune(kv.store)
      await kv.store.put(key, value)
    }
    await release(v2, {}, { ...kv.store, put })
    expect(await served({ version: 'v2' })).toEqual(['v2 a', 'v2 b'])
  })

  test('removes nothing while a pointer cannot be read', async () => {
    await expireClaims()
    await kv.store.put('model/en', '{"format":99}')
    await expect(prune(kv.store)).rejects.toThrow('Upgrade nearword')
    expect(await kv.store.list('shard/')).toHaveLength(2)
  })
})
