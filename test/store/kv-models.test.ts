import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { checkHealth, listModels } from '../../functions/operations/service.ts'
import { startIsolate } from './isolate.ts'
import { futureFormat, MemoryKv, toyFormat, toyRelease } from './toy-models.ts'

// A toy model cannot correct, so the health check reads its labels.
vi.mock('../../functions/operations/answer.ts', async () => {
  const { withModel } = await import('../../functions/store/models.ts')
  const { readLabels } = await import('./toy-models.ts')
  return { answer: (models) => withModel(models, {}, (model) => readLabels(model).then(() => model)) }
})

const [v1, v2, v3] = await Promise.all(['v1', 'v2', 'v3'].map((version) => toyRelease(version)))
const labels = (version) => [`${version} a`, `${version} b`]
const never = () => new Promise(() => {})
const pass = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000)

let kv = new MemoryKv()
let isolate = startIsolate(kv)
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] })
  for (const level of ['info', 'warn']) vi.spyOn(console, level).mockImplementation(() => {})
  kv = new MemoryKv()
  kv.release(v1)
  isolate = startIsolate(kv)
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

/** Lets a request set off the background refresh, and waits for that. */
async function refresh(choice, work) {
  pass(16)
  await isolate.ask(choice, work).catch(() => {})
  await isolate.settle()
}

const health = async () => (await checkHealth(isolate.models)).reply

const manyParts = (count) => Array.from({ length: count }, (_, part) => `p${part}`)
const readAll = (model) => Promise.all(Object.keys(model.manifest.shards).map((name) => model.shard(toyFormat, name)))

/** Holds back reads of one key until `open` is called. */
function gate(gated) {
  const [reached, opened] = [Promise.withResolvers(), Promise.withResolvers()]
  kv.beforeRead = (key) => key === gated && (reached.resolve() ?? opened.promise)
  return { reached: reached.promise, open: opened.resolve }
}

describe('loading', () => {
  test('concurrent cold requests share each read, and each part', async () => {
    const assemble = vi.fn(async (model) => (await model.read(toyFormat, 'toy/a')).label)
    await Promise.all(Array.from({ length: 20 }, () => isolate.ask({}, (model) => model.part(assemble))))
    expect(assemble).toHaveBeenCalledOnce()
    expect(kv.reads).toEqual(['model/en', v1.keyOf('a')])
  })

  test('at most six reads wait at once, and hinted shards leave room for the pointer', async () => {
    const wide = await toyRelease('wide', { parts: manyParts(13) })
    kv.release(wide)
    const waiting = { now: 0, most: 0 }
    kv.beforeRead = async () => {
      waiting.most = Math.max(waiting.most, ++waiting.now)
      await setImmediate()
      waiting.now--
    }
    isolate = startIsolate(kv, { preloadHint: [...wide.shards.keys()].map((hash) => `en=${hash}`).join('&') })
    isolate.models.preload('en')
    expect(await isolate.ask({}, readAll)).toHaveLength(13)
    expect([waiting.most, kv.reads.indexOf('model/en'), kv.reads.length]).toEqual([6, 5, 14])
  })

  test('a warm request waits for no read, even when the pointer is due', async () => {
    await isolate.ask()
    kv.beforeRead = never
    pass(16)
    expect(await isolate.ask()).toEqual(labels('v1'))
    expect(kv.reads.slice(3)).toEqual(['model/en'])
  })

  test('a model is found as soon as it is published, and gone once its pointer is deleted', async () => {
    await expect(isolate.ask({ model: 'id' })).rejects.toMatchObject({ code: 'model_not_found' })
    kv.release(await toyRelease('id1', { name: 'id' }))
    expect(await isolate.ask({ model: 'id' })).toEqual(labels('id1'))
    kv.values.delete('model/id')
    await refresh({ model: 'id' })
    await expect(isolate.ask({ model: 'id' })).rejects.toMatchObject({ code: 'model_not_found' })
  })
})

describe('a preload hint', () => {
  function preload({ shards }) {
    isolate = startIsolate(kv, { preloadHint: [...shards.keys()].map((hash) => `en=${hash}`).join('&') })
    isolate.models.preload('en')
    isolate.models.preload('en')
  }

  test('has the shards read once, beside the pointer', async () => {
    preload(v1)
    expect(await isolate.ask()).toEqual(labels('v1'))
    expect(kv.reads).toEqual([v1.keyOf('a'), v1.keyOf('b'), 'model/en'])
  })

  test('skips what another model has loaded', async () => {
    isolate = startIsolate(kv, { preloadHint: `bank=${v1.manifest.shards['toy/a'].hash}` })
    await isolate.ask()
    isolate.models.preload('bank')
    expect(kv.reads).toHaveLength(3)
  })

  test('changes no answer when it is out of date, or its reads fail', async () => {
    kv.release(v2, v1)
    for (const hinted of [v1, v2, v3]) {
      kv.beforeRead = vi.fn().mockRejectedValueOnce(new Error('KV GET failed: 500'))
      preload(hinted)
      expect(await isolate.ask()).toEqual(labels('v2'))
    }
  })
})

describe('a new release', () => {
  test('takes over already warm, while the old one keeps answering', async () => {
    const work = async (model) => [(await model.shard(toyFormat, 'toy/a')).label, (await model.part(copyOfB)).label]
    const copyOfB = (model) => model.read(toyFormat, 'toy/b')
    await isolate.ask({}, work)
    kv.release(v2, v1)
    const { reached, open } = gate(v2.keyOf('b'))
    pass(16)
    await isolate.ask({}, work)
    await reached
    expect(await isolate.ask({}, work)).toEqual(labels('v1'))
    expect((await health()).status).toBe('ok')
    open()
    await isolate.settle()
    kv.beforeRead = never
    expect(await isolate.ask({}, work)).toEqual(labels('v2'))
    expect(kv.reads.filter((key) => key === v2.keyOf('b'))).toHaveLength(1)
  })

  test('that is slow to read is warmed in spells that each end within 30 s, with no shard read twice', async () => {
    const [old, next] = await Promise.all(['v1', 'v2'].map((version) => toyRelease(version, { parts: manyParts(60) })))
    kv.release(old)
    await isolate.ask({}, readAll)
    kv.release(next, old)
    kv.beforeRead = () => setImmediate().then(() => pass(1))
    kv.reads = []
    for (let spell = 0; (await isolate.models.open('en')).manifest.version === 'v1'; spell++) {
      expect(spell).toBeLessThan(10)
      const begunAt = Date.now() + 16_000
      await refresh({}, readAll)
      expect(Date.now() - begunAt).toBeLessThan(30_000)
    }
    expect(kv.reads.filter((key) => key.startsWith('shard/'))).toHaveLength(60)
  })

  test('is warmed several shards at a time', async () => {
    await isolate.ask()
    kv.release(v2, v1)
    const { reached, open } = gate(v2.keyOf('a'))
    const refreshed = refresh()
    await reached
    await setImmediate()
    expect(kv.reads).toContain(v2.keyOf('b'))
    open()
    await refreshed
  })

  test.each([
    ['unpublished', () => kv.point(v2)],
    ['rolled back', () => kv.point(v2, undefined, v1)],
  ])('that cannot be read is not stood in for by one that was %s', async (_how, point) => {
    await isolate.ask()
    point()
    await refresh()
    await expect(isolate.ask()).rejects.toMatchObject({ code: 'artifact_missing' })
  })

  test('reads only the shards that changed', async () => {
    await isolate.ask()
    const next = await toyRelease('v2', { parts: ['b'], base: v1 })
    kv.release(next, v1)
    await refresh()
    expect(await isolate.ask()).toEqual(['v1 a', 'v2 b'])
    expect(kv.reads.slice(3)).toEqual(['model/en', next.keyOf('b')])
  })

  test('may lack a feature that the old one had in use', async () => {
    await isolate.ask()
    kv.release(await toyRelease('v2', { parts: ['a'] }), v1)
    await refresh()
    await expect(isolate.ask()).rejects.toMatchObject({ code: 'not_in_model' })
  })

  test('answers the first request to an isolate that has been idle', async () => {
    await isolate.ask()
    kv.release(v2, v1)
    pass(301)
    expect(await isolate.ask()).toEqual(labels('v2'))
  })

  test('during a load does not mix into it', async () => {
    const { reached, open } = gate(v1.keyOf('a'))
    const slow = isolate.ask()
    await reached
    kv.release(v2, v1)
    pass(16)
    await isolate.models.open('en')
    await vi.waitFor(async () => expect((await isolate.models.open('en')).manifest.version).toBe('v2'))
    expect(await isolate.ask()).toEqual(labels('v2'))
    open()
    expect(await slow).toEqual(labels('v1'))
    expect(await isolate.ask()).toEqual(labels('v2'))
  })

  test('answers when the old one is pruned under a half-warm isolate', async () => {
    await isolate.ask({}, (model) => model.shard(toyFormat, 'toy/a'))
    kv.release(v3, v2)
    kv.values.delete(v1.keyOf('b'))
    pass(2)
    expect(await isolate.ask()).toEqual(labels('v3'))
  })
})

describe('a pinned version', () => {
  test('may be the previous, a withdrawn or a brand new release, and no other', async () => {
    await isolate.ask()
    kv.upload(v2, v3)
    kv.point(v2, v1, v3)
    pass(2)
    for (const version of ['v2', 'v1', 'v3']) expect(await isolate.ask({ version })).toEqual(labels(version))
    const refusal = { code: 'version_not_found', message: expect.not.stringMatching(/v\d/) }
    await expect(isolate.ask({ version: 'v0' })).rejects.toMatchObject(refusal)
  })

  test('is never answered from another', async () => {
    kv.point(v2, v1)
    await expect(isolate.ask({ version: 'v2' })).rejects.toMatchObject({ code: 'artifact_missing' })
  })
})

const future = await toyRelease('v9', { parts: ['b'], base: v2, format: futureFormat })
const faults = {
  'a pointer seen before its shards': [
    'artifact_missing',
    () => ['a', 'b'].map((part) => kv.values.delete(v2.keyOf(part))),
  ],
  'a missing shard': ['artifact_missing', () => kv.values.delete(v2.keyOf('b'))],
  'a truncated shard': ['artifact_corrupt', (key) => kv.values.set(key, kv.values.get(key).slice(0, -1))],
  'a flipped bit': ['artifact_corrupt', (key) => kv.values.get(key).fill(1, -1)],
  'a newer format': ['artifact_too_new', (_key, previous) => kv.release(future, previous)],
  'a KV error': ['store_unavailable', (key) => failOn(key, () => Promise.reject(new Error('KV GET failed: 500')))],
  'a KV hang': ['store_unavailable', (key) => failOn(key, never)],
}
function failOn(failing, fail) {
  kv.beforeRead = (key) => key === failing && fail()
}

describe.each(Object.entries(faults))('%s', (_name, [code, cause]) => {
  beforeEach(() => {
    isolate = startIsolate(kv, { timeoutMs: 20 })
  })
  function releaseBroken(previous) {
    kv.release(v2, previous)
    cause(v2.keyOf('b'), previous)
  }
  async function expectRecovery(previous) {
    kv.beforeRead = () => {}
    kv.release(v2, previous)
    await refresh()
    expect(await isolate.ask()).toEqual(labels('v2'))
    expect(await health()).toEqual({ status: 'ok' })
  }
  const degraded = { status: 'degraded', fallback: { version: 'v1', live: expect.stringMatching(/v[29]/), code } }

  test('leaves a warm isolate on the last good version, until it is mended', async () => {
    await isolate.ask()
    releaseBroken(v1)
    await refresh()
    expect(await isolate.ask()).toEqual(labels('v1'))
    expect(console.warn).toHaveBeenCalledWith(expect.stringContaining(code))
    expect(await health()).toMatchObject(degraded)
    await expectRecovery(v1)
  })

  test('sends a cold isolate to the previous version, until it is mended', async () => {
    releaseBroken(v1)
    expect(await isolate.ask()).toEqual(labels('v1'))
    kv.reads = []
    expect(await isolate.ask()).toEqual(labels('v1'))
    expect(kv.reads).toEqual([])
    expect(await health()).toMatchObject(degraded)
    await expectRecovery(v1)
  })

  test('is named when there is no other version, until it is mended', async () => {
    releaseBroken()
    await expect(isolate.ask()).rejects.toMatchObject({ code, message: expect.stringContaining('toy') })
    await expectRecovery()
  })
})

describe.each([
  ['artifact_corrupt', () => kv.values.set('model/en', kv.values.get('model/en').slice(0, -9))],
  ['artifact_too_new', () => kv.store.put('model/en', '{"format":99,"releases":[]}')],
  ['store_unavailable', () => failOn('model/en', never)],
])('a pointer that gives %s', (code, cause) => {
  test('is named by a cold isolate and ridden out by a warm one, until it is mended', async () => {
    isolate = startIsolate(kv, { timeoutMs: 20 })
    const cold = startIsolate(kv, { timeoutMs: 20 })
    await isolate.ask()
    await cause()
    await refresh()
    pass(301)
    expect(await isolate.ask()).toEqual(labels('v1'))
    expect(await health()).toMatchObject({ status: 'degraded', fallback: { version: 'v1', code } })
    await expect(cold.ask()).rejects.toMatchObject({ code })
    kv.beforeRead = () => {}
    kv.release(v2, v1)
    expect(await cold.ask()).toEqual(labels('v2'))
    await refresh()
    expect(await health()).toEqual({ status: 'ok' })
  })
})

describe('the list of models', () => {
  test('follows the index, outlasts a failure of KV, and spends no KV list', async () => {
    await kv.store.put('models', '["en"]')
    expect(await isolate.models.names()).toEqual(['en'])
    await kv.store.put('models', '["en","id"]')
    for (const _state of ['working', 'failing']) {
      pass(1)
      expect(await isolate.models.names()).toEqual(['en', 'id'])
      kv.beforeRead = () => Promise.reject(new Error('KV GET failed: 500'))
    }
    expect(kv.lists).toBe(0)
  })

  test('leaves out a model that only the index has', async () => {
    await kv.store.put('models', '["id"]')
    expect(await listModels(isolate.models)).toEqual({ models: [] })
  })

  test.each([
    ['no index', () => {}],
    ['a damaged index', () => kv.store.put('models', '["e')],
  ])('with %s costs one KV list for all isolates, and gives way to a new index', async (_state, arrange) => {
    await arrange()
    await Promise.all([isolate.models.names(), isolate.models.names()])
    for (let other = 0; other < 5; other++) expect(await startIsolate(kv).models.names()).toEqual(['en'])
    expect(kv.lists).toBe(1)
    await kv.store.put('models', '["en","id"]')
    pass(1)
    expect(await isolate.models.names()).toEqual(['en', 'id'])
  })

  test('costs an isolate one KV list when its listing cannot be saved', async () => {
    kv.namespace.put = () => Promise.reject(new Error('KV put() limit exceeded for the day'))
    for (let minute = 0; minute < 5; minute++, pass(60)) expect(await isolate.models.names()).toEqual(['en'])
    expect(kv.lists).toBe(1)
  })
})

test('one failed read is tried again unseen', async () => {
  kv.beforeRead = vi.fn().mockRejectedValueOnce(new Error('KV GET failed: 500'))
  expect(await isolate.ask()).toEqual(labels('v1'))
})

test('a withdrawn release is never fallen back on', async () => {
  kv.upload(v2)
  kv.point(v1, undefined, v2)
  kv.values.delete(v1.keyOf('b'))
  await expect(isolate.ask()).rejects.toMatchObject({ code: 'artifact_missing' })
})

async function collectGarbage() {
  setFlagsFromString('--expose-gc')
  await setImmediate()
  runInNewContext('gc')()
}

test.each([
  ['release', () => kv.release(v2)],
  ['model', () => kv.values.delete('model/en')],
])('an unpublished %s leaves memory', async (_what, unpublish) => {
  await isolate.ask()
  const model = new WeakRef(await isolate.models.open('en'))
  unpublish()
  await refresh()
  await collectGarbage()
  expect(model.deref()).toBeUndefined()
})

describe('the byte budget', () => {
  const bytes = 1000
  const shardReads = async (model) => {
    kv.reads = []
    await isolate.ask({ model })
    return kv.reads.filter((key) => key.startsWith('shard/')).length
  }

  test('evicts the model that was used longest ago', async () => {
    isolate = startIsolate(kv, { budgetBytes: 5 * bytes })
    for (const name of ['x', 'y', 'z']) kv.release(await toyRelease(name, { name, bytes }))
    const reads = []
    for (const name of 'xyxzxy') reads.push(await shardReads(name))
    expect(reads).toEqual([2, 2, 0, 2, 0, 2])
  })

  test('counts once, and reads once, a shard that an extending model shares', async () => {
    isolate = startIsolate(kv, { budgetBytes: 3.5 * bytes })
    const base = await toyRelease('x', { name: 'x', bytes })
    kv.release(base)
    kv.release(await toyRelease('y', { name: 'y', parts: ['b'], bytes, base }))
    const reads = []
    for (const name of 'xyxy') reads.push(await shardReads(name))
    expect(reads).toEqual([2, 1, 0, 0])
  })

  test('lets go of the old release early when the new one does not fit beside it', async () => {
    isolate = startIsolate(kv, { budgetBytes: 3.5 * bytes })
    const [old, next] = [await toyRelease('v1', { bytes }), await toyRelease('v2', { bytes })]
    kv.release(old)
    await isolate.ask()
    const oldModel = new WeakRef(await isolate.models.open('en'))
    kv.release(next, old)
    const { reached, open } = gate(next.keyOf('b'))
    pass(16)
    await isolate.ask()
    await reached
    expect((await isolate.models.open('en')).manifest.version).toBe('v2')
    await collectGarbage()
    expect(oldModel.deref()).toBeUndefined()
    open()
    expect(await isolate.ask()).toEqual(labels('v2'))
  })
})
