import { expect, test } from 'vitest'
import { buildVectors } from '../../../../build/models/vectors/build.ts'
import { readModelEmbeddings } from '../../../../build/models/vectors/unpack.ts'
import { whiten } from '../../../../build/models/vectors/whiten.ts'
import { createContext } from '../../../../build/pipeline.ts'
import { parseRecipe } from '../../../../build/sources/recipe.ts'
import { addScaled } from '../../../../functions/engine/structures/add-scaled.ts'
import { dot } from '../../../../functions/engine/vectors/arithmetic.ts'
import { ADDED_SHARD } from '../../../../functions/engine/vectors/format.ts'
import { loadVectorTable } from '../../../../functions/engine/vectors/table.ts'
import { folderWith } from '../../../support/folder.ts'
import { modelOf } from '../../../support/shard-model.ts'
import { randomVectors } from '../../../support/vectors.ts'

const DIMENSIONS = 16

async function build(words, { sections, files, base, learned, startWords = [] } = {}) {
  const context = await createContext({
    recipe: parseRecipe({ name: 'test', ...sections }, 'test'),
    folder: folderWith(files),
  })
  const values = Float32Array.from(randomVectors(words.length, DIMENSIONS, words.length).flatMap((row) => [...row]))
  return buildVectors(
    { ...context, base },
    {
      embeddings: { words, dimensions: DIMENSIONS, values },
      startWords,
      learned: learned && { words: new Map(learned.map((word) => [word, 9])) },
    },
  )
}
const tableOf = (shards) => loadVectorTable(modelOf(shards))

test('a model from raw text has the words that were learned to be right, and no variants', async () => {
  const table = await tableOf(await build(['dengan', 'dgn', 'boleh'], { learned: ['dengan', 'boleh'] }))
  expect(table.words().sort()).toEqual(['boleh', 'dengan'])
})

test('word lists keep typos out, and obscenities from being offered', async () => {
  const files = { 'words.txt': 'receive\ndarn\n', 'rude.txt': 'darn\n', 'pairs.txt': 'recieve->receive\n' }
  const spelling = { dictionaries: [['words.txt']], obscenities: ['rude.txt'], misspellings: ['pairs.txt'] }
  const words = ['receive', 'recieve', 'darn', '42', ',']
  const table = await tableOf(await build(words, { files, sections: { spelling }, startWords: words }))
  expect(Object.fromEntries(table.words().map((word) => [word, table.get(word).offered]))).toEqual({
    receive: true,
    darn: false,
  })
})

test('maxWords keeps the commonest, which are read back in order', async () => {
  const shards = await build(['one', 'two', 'three', 'four'], { sections: { vectors: { maxWords: 3 } } })
  expect(await readModelEmbeddings(modelOf(shards))).toMatchObject({
    words: ['one', 'two', 'three'],
    dimensions: DIMENSIONS,
  })
})

test('an extending model adds one shard, which keeps what its base had added', async () => {
  const general = await build(['card', 'bank'])
  const extend = (shards, words, learned) => build(words, { base: modelOf(shards), learned })
  const bank = await extend(general, ['card', "card's", 'iban', 'crad'], ['card', "card's", 'iban'])
  expect(Object.keys(bank)).toEqual([ADDED_SHARD])
  const branch = await extend({ ...general, ...bank }, ['iban', 'sepa'], ['sepa'])
  expect((await tableOf({ ...general, ...branch })).words().sort()).toEqual(['bank', 'card', 'iban', 'sepa'])
  expect(await extend(general, ['card'], ['card'])).toEqual({})
})

const withGlossary = (text) =>
  build(['taxi', 'app'], { files: { 'new.txt': text }, sections: { vectors: { glossary: ['new.txt'] } } })

test('a glossary reads the same however it was saved, and a line may use an earlier one', async () => {
  const clean = await withGlossary('ride, lift: taxi\ncarpool: ride\n')
  expect(await withGlossary('\ufeff# New words\r\n\r\n Ride ,LIFT :Taxi.\r\ncarpool:ride')).toEqual(clean)
  const table = await tableOf(clean)
  expect(dot(table.get('carpool').vector, table.get('taxi').vector)).toBeCloseTo(1)
})

test.each([
  ['ride taxi', /new\.txt, line 1: it must look like/],
  ['\n, ride: taxi', /new\.txt, line 2: it must look like/],
  ['ride: rickshaw', /new\.txt, line 1: the model knows none of the words that define "ride"/],
])('the glossary %j is refused', async (text, message) => {
  await expect(withGlossary(text)).rejects.toThrow(message)
})

test('whitening takes out what all vectors share, and leaves unknown ones at zero', () => {
  const [shared, ...rows] = randomVectors(400, DIMENSIONS, 1)
  for (const row of rows) addScaled(row, shared, 3)
  const meanSimilarity = () => rows.slice(1).reduce((sum, row, at) => sum + dot(row, rows[at]), 0) / rows.length
  const unknown = new Float32Array(DIMENSIONS)
  whiten([unknown, ...rows])
  expect(Math.abs(meanSimilarity())).toBeLessThan(0.05)
  expect(dot(rows[0], rows[0])).toBeCloseTo(1)
  expect(unknown).toEqual(new Float32Array(DIMENSIONS))
})
