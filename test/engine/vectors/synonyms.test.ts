import { expect, test } from 'vitest'
import { packPartitions } from '../../../build/models/vectors/pack.ts'
import { blend } from '../../../functions/engine/vectors/arithmetic.ts'
import { AFFIXES_SHARD } from '../../../functions/engine/vectors/format.ts'
import { vectorOperations } from '../../../functions/operations/table/vector.ts'
import { DIMENSIONS, randomTerms, shardsOf, storedVectors } from '../../support/encoder.ts'
import { modelOf } from '../../support/shard-model.ts'
import { ask } from '../../support/test-model.ts'

/** Words that are all alike, so that only WordNet and the word lists can part them. */
const [{ vector: common }] = randomTerms(['any'], 2)
const terms = randomTerms('car cars auto automobile machine truck good bad jalopy jalopies'.split(' ')).map((term) => ({
  ...term,
  vector: blend([
    [common, 2],
    [term.vector, 1],
  ]),
  rank: term.word === 'auto' ? 200_000 : term.rank,
  offered: term.word !== 'machine',
}))
const vectors = { ...packPartitions(terms, DIMENSIONS), [AFFIXES_SHARD]: storedVectors(terms).affixes }
const wordnet = await shardsOf('wordnet/')

const synonyms = async (request, shards = { ...vectors, ...wordnet }) =>
  (await ask(vectorOperations.synonyms, request, modelOf(shards))).synonyms.map(({ word }) => word)

test.each(['car', 'Cars'])(
  '%s has the words of its senses, everyday ones first, and no form of itself',
  async (word) => {
    const found = await synonyms({ word })
    expect(found[0]).toBe('automobile')
    expect(found).toContain('auto')
    expect(found.filter((other) => ['car', 'cars', 'machine', 'truck', 'good'].includes(other))).toEqual([])
  },
)

test('an opposite is no synonym, however alike its vector', async () => {
  expect(await synonyms({ word: 'good' })).not.toContain('bad')
})

test('pos and limit narrow the list', async () => {
  expect(await synonyms({ word: 'car', pos: 'v' })).toEqual([])
  expect(await synonyms({ word: 'car', pos: 'n', limit: 1 })).toEqual(['automobile'])
})

test('a word that WordNet lacks has its neighbours', async () => {
  const found = await synonyms({ word: 'jalopy', pos: 'n' })
  expect(found).toContain('car')
  expect(found.filter((other) => ['jalopies', 'machine'].includes(other))).toEqual([])
})

test('a model without WordNet gives neighbours, and cannot tell parts of speech', async () => {
  expect(await synonyms({ word: 'car' }, vectors)).toContain('truck')
  expect(await synonyms({ word: 'car' }, vectors)).not.toContain('cars')
  await expect(synonyms({ word: 'car', pos: 'n' }, vectors)).rejects.toMatchObject({ code: 'not_in_model' })
})

test('a word without a vector is placed by its synonyms in WordNet', async () => {
  const others = terms.filter(({ word }) => word !== 'auto')
  const shards = { ...vectors, ...packPartitions(others, DIMENSIONS), ...(await shardsOf('spelling/')) }
  const similarity = async (given) =>
    (await ask(vectorOperations.similarity, { a: 'auto', b: 'automobile' }, modelOf(given))).similarity
  expect(await similarity(shards)).toBeNull()
  expect(await similarity({ ...shards, ...wordnet })).toBeGreaterThan(0.85)
})
