/** What users have stored must keep opening. If this fails, add a reader for the old format: never change the fixtures. */
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { loadKernels, readManifest, readShard } from '../build/artifacts/read.ts'
import { loadDetector } from '../build/runtime/detector.ts'
import { loadRecipe } from '../build/sources/recipe.ts'
import { decodePointer } from '../functions/engine/artifact/pointer.ts'
import { Model } from '../functions/engine/model.ts'
import { createEngine } from '../functions/operations/in-process.ts'
import { samples } from './support/sample-requests.ts'

const GOLDEN = 'test/fixtures/golden'
const ARTIFACTS = `${GOLDEN}/artifacts`

function engineOn(manifest) {
  const unread = new Set(Object.keys(manifest.shards))
  function read(name, entry) {
    unread.delete(name)
    return readShard(ARTIFACTS, name, entry)
  }
  const model = new Model(manifest, read, loadKernels())
  return { nearword: createEngine({ detector: loadDetector(), open: async () => model }), unread }
}

test.each([
  ['en', 'I wnt to cancel my subscripton', 'I want to cancel my subscription'],
  ['shop', 'i want to close my flexipott', 'i want to close my flexipot'],
  ['raw', 'mnk numipeee gulona', 'munike numipe gulona'],
])('every shard of the stored model %s opens, and it corrects', async (name, text, corrected) => {
  const manifest = await readManifest(name, ARTIFACTS)
  const { nearword, unread } = engineOn(manifest)
  expect(await nearword.correct({ text })).toMatchObject({ corrected })

  const isAnswered = ([operation]) => 'wordnet/hierarchy' in manifest.shards || !/synset|hypernym/.test(operation)
  for (const [operation, request] of samples.filter(isAnswered)) await nearword[operation](request)
  expect([...unread]).toEqual([])
})

test.each([
  ['en', 'subscr', 'subscription'],
  ['shop', 'flexi', 'flexipot'],
  ['raw', 'numip', 'numipe'],
])('the stored model %s completes, without the n-grams that one message may have had', async (name, begun, word) => {
  const { nearword } = engineOn(await readManifest(name, ARTIFACTS))
  const scoresAfter = async (earlier) =>
    (await nearword.complete({ text: `${earlier} ${begun[0]}` })).completions.map(({ score }) => score)
  expect((await nearword.complete({ text: begun })).completions.map(({ text }) => text)).toContain(word)
  expect(await scoresAfter(name === 'raw' ? 'munike' : 'my')).toEqual(await scoresAfter('7'))
})

test('a stored pointer leads to a model that still knows its words', async () => {
  const { nearword } = engineOn(decodePointer('en', readFileSync(`${GOLDEN}/pointer.json`, 'utf8')).live)
  expect((await nearword.synsetsOf({ word: 'geese' })).synsets[0].name).toBe('goose.n.01')
  expect((await nearword.synset({ name: 'car.n.01' })).relations.hypernyms).toEqual(['motor_vehicle.n.01'])
  expect((await nearword.similarity({ a: 'cat', b: 'dog' })).similarity).toBeCloseTo(0.485, 2)
  expect((await nearword.keywords({ text: 'i want my subscription' })).keywords[0].term).toBe('subscription')
})

test('a stored recipe is read whole', async () => {
  const path = `${GOLDEN}/recipe.json`
  expect((await loadRecipe(path)).recipe).toMatchObject(JSON.parse(readFileSync(path, 'utf8')))
})
