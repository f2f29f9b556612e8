import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, inject, onTestFinished, test, vi } from 'vitest'
import { buildModel } from '../../build/pipeline.ts'
import { startWorker } from '../../build/release/local-worker.ts'
import { publish } from '../../build/release/publish.ts'
import { createApp, loadEngine, modelsIn } from '../../build/runtime/node.ts'
import { loadRecipe } from '../../build/sources/recipe.ts'
import { correctMessage } from '../../functions/client/hook.ts'
import { createClient } from '../../functions/client/index.ts'
import { Budget } from '../../functions/engine/spelling/budget.ts'
import { createEngine } from '../../functions/operations/in-process.ts'
import { correctByLanguage } from '../../functions/operations/table/correction.ts'
import { startIsolate } from '../store/isolate.ts'
import { MemoryKv } from '../store/toy-models.ts'
import { folderWith } from '../support/folder.ts'

const SPANISH = 'quiero cambiar la tarjeta\nnecesito la factura de mi pedido\nquiero cambiar mi pedido\n'
const GERMAN = 'ich möchte meine bestellung ändern\nwo ist meine rechnung\n'
const typed = {
  en: 'I want to cancel my subscripton',
  es: 'quiero cambiar la tarjteta',
  de: 'wo ist meine rechnnung',
  nl: 'ik wil mijn subscripton niet meer',
}
const meant = { en: 'I want to cancel my subscription', es: 'quiero cambiar la tarjeta', de: 'wo ist meine rechnung' }

async function build(artifacts, name, language, text) {
  const recipe = {
    name,
    language,
    corpus: { files: ['./text.txt'], minCount: 1 },
    spelling: { dictionaries: [['./text.txt']] },
  }
  const folder = folderWith({ 'recipe.json': JSON.stringify(recipe), 'text.txt': text.repeat(20) })
  return buildModel(await loadRecipe(join(folder, 'recipe.json')), { artifacts })
}

const artifacts = folderWith()
cpSync(inject('artifacts'), artifacts, { recursive: true })
const spanish = await build(artifacts, 'es', 'es', SPANISH)
await build(artifacts, 'bank', 'es', SPANISH)
await build(artifacts, 'laden', 'de-AT', GERMAN)
// Its name is a language's code, but not its own language's.
await build(artifacts, 'nl', 'de', GERMAN)
const NAMES = ['en', 'es', 'bank', 'laden', 'nl']

const nearword = await loadEngine({ artifacts, model: 'auto' })
const app = createApp(modelsIn(artifacts), { access: 'open' })
const post = (body) => app.request('/v1/correct', { method: 'POST', body: JSON.stringify(body) })

const texts = [typed.es, typed.en, typed.nl, '4821', typed.de, typed.es]
const routed = [
  { corrected: meant.es, language: 'es', model: 'es' },
  { corrected: meant.en, language: 'en', model: 'en' },
  { corrected: typed.nl, language: 'nl', model: null, corrections: [], suggestions: [] },
  { corrected: '4821', language: null, model: null },
  { corrected: meant.de, language: 'de', model: 'laden' },
  { corrected: meant.es, language: 'es', model: 'es' },
]

async function isolateWith(names, from = artifacts) {
  const kv = new MemoryKv()
  for (const name of names) await publish(kv.store, name, { artifacts: from })
  const { models } = startIsolate(kv)
  return { kv, engine: createEngine(models, 'auto') }
}

afterEach(() => vi.useRealTimers())

describe('each text of a batch goes to the model of its language', () => {
  test('in the process', async () => expect((await nearword.correct({ texts })).results).toMatchObject(routed))

  test('through the client, in workerd', async () => {
    const worker = await startWorker({ open: true, state: false })
    onTestFinished(worker.stop)
    for (const name of NAMES) await publish(worker.store, name, { artifacts })
    const { results } = await createClient({ url: worker.url, model: 'auto' }).correct({ texts })
    expect(results).toMatchObject(routed)
  })

  test('through the hook', async () => {
    expect(await correctMessage(nearword, typed.es)).toMatchObject({ ...routed[0], status: 'corrected' })
  })

  test('on the command line', () => {
    const options = {
      input: texts.join('\n'),
      env: { ...process.env, NEARWORD_ARTIFACTS: artifacts },
      encoding: 'utf8',
    }
    const output = execFileSync(process.execPath, ['build/cli/main.ts', 'correct', '--model', 'auto'], options)
    expect(output.split('\n')).toEqual(routed.map(({ corrected }) => corrected))
  })
})

test('a named model says the language too, and names no model', async () => {
  const result = await nearword.correct({ text: typed.es, model: 'en' })
  expect(result.language).toBe('es')
  expect(result).not.toHaveProperty('model')
})

test('a text that is too short to tell follows `before`', async () => {
  const result = await nearword.correct({ text: 'no', before: '¿Quieres cambiar la dirección?' })
  expect(result).toMatchObject({ language: 'es', model: 'es' })
})

test('without `before`, it gets only the edits that the default model is sure of', async () => {
  const words = ['wnt', 'ordr', 'teh', 'helo', 'cancl', 'acount', 'plese', 'cancell', 'cartd', 'oder', 'hte', 'mony']
  const named = (await nearword.correct({ texts: words, model: 'en' })).results
  const { results } = await nearword.correct({ texts: words })
  const guessed = [...words.keys()].filter(
    (at) => !results[at].language && results[at].model && named[at].corrections[0],
  )
  const areSure = guessed.map((at) => named[at].corrections[0].confidence >= 0.9)
  expect(new Set(areSure)).toEqual(new Set([true, false]))
  expect(guessed.map((at) => results[at].corrected !== words[at])).toEqual(areSure)
})

test('the version header is sent if one release answered, and a version cannot be pinned', async () => {
  const versionFor = async (texts) => (await post({ model: 'auto', texts })).headers.get('Nearword-Version')
  expect(await versionFor([typed.es, typed.nl])).toBe(spanish.version)
  expect(await versionFor([typed.es, typed.en])).toBeNull()
  expect(await versionFor([typed.nl])).toBeNull()
  const pinned = await post({ model: 'auto', text: typed.es, version: spanish.version })
  expect(await pinned.json()).toMatchObject({
    status: 400,
    detail: expect.stringContaining('"version" pins one model'),
  })
})

test('other operations ask for a name', async () => {
  await expect(nearword.suggest({ word: 'tarjteta' })).rejects.toThrow('only for corrections')
  expect((await (await app.request('/v1/suggest?word=a&model=auto')).json()).detail).toContain('only for corrections')
})

test('the models of a request share one budget', async () => {
  const budget = new Budget()
  const spend = vi.spyOn(budget, 'spend')
  const stepsFor = async (...texts) => {
    spend.mockClear()
    await correctByLanguage(modelsIn(artifacts), { texts }, { budget })
    return spend.mock.calls.length
  }
  const [english, other] = [await stepsFor(typed.en), await stepsFor(typed.es)]
  expect(Math.min(english, other)).toBeGreaterThan(0)
  expect(await stepsFor(typed.en, typed.es)).toBe(english + other)
})

test('a model that is named "auto" keeps its requests', async () => {
  const own = folderWith()
  await build(own, 'auto', 'es', SPANISH)
  const result = await (await loadEngine({ artifacts: own, model: 'auto' })).correct({ text: typed.es })
  expect(result.corrected).toBe(meant.es)
  expect(result).not.toHaveProperty('model')
})

test('a default model in a language that the detector lacks is offered what no other model takes', async () => {
  const own = folderWith()
  await build(own, 'duka', 'sw', 'nataka kubadilisha kadi yangu\n')
  const { engine } = await isolateWith(['duka'], own)
  expect(await engine.correct({ text: 'nataka kubadilisha kadi yangu' })).toMatchObject({ model: 'duka' })
})

describe('in KV', () => {
  test('a cold request reads only its own language, and a warm one nothing', async () => {
    const { kv, engine } = await isolateWith(NAMES)
    await engine.correct({ texts: [typed.es, '👍'] })
    const shards = kv.reads.filter((key) => key.startsWith('shard/'))
    expect(shards).not.toEqual([])
    expect(Object.values(spanish.shards).map(({ hash }) => `shard/${hash}`)).toEqual(expect.arrayContaining(shards))
    kv.reads.length = 0
    await engine.correct({ text: typed.es })
    expect(kv.reads).toEqual([])
  })

  test('a language is served soon after it is published, and left alone once it is gone', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { kv, engine } = await isolateWith(['en'])
    const modelUsed = async () => (await engine.correct({ text: typed.es })).model
    expect(await modelUsed()).toBeNull()
    await publish(kv.store, 'es', { artifacts })
    vi.advanceTimersByTime(15_000)
    expect(await modelUsed()).toBe('es')
    kv.values.delete('model/es')
    vi.advanceTimersByTime(300_000)
    expect(await modelUsed()).toBeNull()
  })

  test('a damaged model does not stop other languages, but its own says so', async () => {
    const { kv, engine } = await isolateWith(NAMES)
    await kv.store.put('model/es', '{')
    expect(await engine.correct({ text: typed.de })).toMatchObject(routed[4])
    await expect(engine.correct({ text: typed.es })).rejects.toMatchObject({ code: 'artifact_corrupt' })
  })

  test('with nothing published, it says so', async () => {
    const { engine } = await isolateWith([])
    await expect(engine.correct({ text: typed.en })).rejects.toMatchObject({ code: 'model_not_found' })
  })
})

test.each([
  ['auto', typed.es, 'es', 'es', ['tarjeta']],
  ['auto', typed.nl, 'nl', 'nl', []],
  ['en-GB', typed.en, 'en-GB', 'en-GB', ['subscription']],
  ['en-GB', 'das ist nicht meine Adresse und auch nicht mein Name', 'en-GB', 'de', []],
])("LanguageTool's %s: %s", async (language, text, code, detected, replacements) => {
  const reply = await (await app.request(`/v2/check?${new URLSearchParams({ language, text })}`)).json()
  expect(reply.language).toMatchObject({ code, detectedLanguage: { code: detected } })
  expect(reply.matches.map((match) => match.replacements[0].value)).toEqual(replacements)
})
