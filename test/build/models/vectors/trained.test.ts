import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test, vi } from 'vitest'
import { openModel } from '../../../../build/artifacts/read.ts'
import { exportCommand } from '../../../../build/cli/export.ts'
import { fingerprintOf, trainedFormat } from '../../../../build/models/vectors/trained.ts'
import { buildModel } from '../../../../build/pipeline.ts'
import { loadEngine } from '../../../../build/runtime/node.ts'
import { parseRecipe } from '../../../../build/sources/recipe.ts'
import { readVectors } from '../../../../build/sources/vectors/file.ts'
import { dot } from '../../../../functions/engine/vectors/arithmetic.ts'
import { ENCODER_SHARD, encoderFormat } from '../../../../functions/engine/vectors/format.ts'
import { loadVectorTable } from '../../../../functions/engine/vectors/table.ts'
import { DIMENSIONS, randomTerms, storedVectors, untrainedEncoder } from '../../../support/encoder.ts'
import { folderWith } from '../../../support/folder.ts'

const terms = randomTerms(['pay', 'the', 'bill', 'card', 'credit card'])
const trained = storedVectors(terms)
const folder = folderWith({
  'words.bin': trainedFormat.encode(trained),
  'encoder.bin': encoderFormat.encode(untrainedEncoder(terms, fingerprintOf(trained)).store()),
  'stranger.bin': encoderFormat.encode(untrainedEncoder(terms, 'other').store()),
  'glossary.txt': 'plastic: card\n',
  'withheld.txt': 'bill\n',
  'corpus.txt': 'pay the bill\npay the tab\n',
})
const artifacts = join(folder, 'artifacts')
const corpus = { files: ['corpus.txt'], minCount: 1 }
const build = (name, sections) =>
  buildModel({ recipe: parseRecipe({ name, corpus, ...sections }, name), folder }, { artifacts })
const tableOf = async (name) => loadVectorTable(await openModel(name, artifacts))
const vectors = { trained: 'words.bin', encoder: 'encoder.bin' }
const base = await build('base', { vectors })

test('finished vectors are packed as they are, whatever the corpus says', async () => {
  const table = await tableOf('base')
  expect(table.words()).toHaveLength(terms.length)
  for (const { word, vector } of terms) expect(dot(table.get(word).vector, vector)).toBeGreaterThan(0.999)
})

test("a recipe's own lists apply on top of them", async () => {
  await build('listed', { vectors: { ...vectors, glossary: ['glossary.txt'], withheld: ['withheld.txt'] } })
  const table = await tableOf('listed')
  expect(dot(table.get('plastic').vector, table.get('card').vector)).toBeCloseTo(1, 3)
  expect([table.get('bill').offered, table.get('card').offered]).toEqual([false, true])
})

test("a subset of WordNet follows their words, not only the corpus's", async () => {
  const own = folderWith({
    'words.bin': trainedFormat.encode(storedVectors(randomTerms(['goose', 'dog']))),
    'corpus.txt': 'pay the bill\n',
  })
  const wordnet = { database: resolve('test/fixtures/model/wordnet'), subset: { words: 1 } }
  const recipe = parseRecipe({ name: 'subset', corpus, vectors: { trained: 'words.bin' }, wordnet }, 'subset')
  await buildModel({ recipe, folder: own }, { artifacts })
  const engine = await loadEngine({ artifacts, model: 'subset' })
  expect((await engine.synsetsOf({ word: 'goose' })).synsets).not.toEqual([])
  expect((await engine.synsetsOf({ word: 'dog' })).synsets).toEqual([])
})

test('an extending model keeps the encoder, and places its words in the same space', async () => {
  const { shards } = await build('own', { extends: 'base', training: { threads: 1 } })
  expect(shards[ENCODER_SHARD]).toEqual(base.shards[ENCODER_SHARD])
  expect((await tableOf('own')).get('tab').vector).toHaveLength(DIMENSIONS)
})

test.each([
  [{ vectors: { ...vectors, encoder: 'stranger.bin' } }, 'beside other word vectors'],
  [{ vectors: { encoder: 'encoder.bin' } }, 'needs the vectors.trained'],
  [{ vectors: { trained: 'encoder.bin' } }, 'is not a word-vectors file'],
  [{ vectors, extends: 'base' }, 'cannot go with extends'],
])('%j is refused', async (sections, message) => {
  await expect(build('refused', sections)).rejects.toThrow(message)
})

test('export writes the vectors in the text format of word2vec', async () => {
  const out = join(folder, 'base.vec')
  vi.stubEnv('NEARWORD_ARTIFACTS', artifacts)
  await exportCommand.parseAsync(['base', '--out', out], { from: 'user' })
  vi.unstubAllEnvs()
  expect(readFileSync(out, 'utf8')).toMatch(`${terms.length} ${DIMENSIONS}\n`)
  const { words, values } = await readVectors(out)
  expect(
    dot(values.subarray(words.indexOf('credit_card') * DIMENSIONS).subarray(0, DIMENSIONS), terms[4].vector),
  ).toBeCloseTo(1, 2)
})
