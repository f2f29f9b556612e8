import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packPartition, packPartitions } from '../../../build/models/vectors/pack.ts'
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { ADDED_SHARD, partitionOf, partitionShard } from '../../../functions/engine/vectors/format.ts'
import { similarities } from '../../../functions/engine/vectors/queries.ts'
import { loadVectorTable } from '../../../functions/engine/vectors/table.ts'
import { modelOf } from '../../support/shard-model.ts'
import { randomVectors } from '../../support/vectors.ts'

const DIMENSIONS = 20
const PARTS = 5
const terms = randomVectors(300, DIMENSIONS, 1).map((vector, rank) => ({
  word: `w${rank}`,
  vector,
  rank,
  offered: rank % 4 > 0,
}))
const shards = Object.fromEntries(
  Array.from({ length: PARTS }, (_, part) => [
    partitionShard(part),
    packPartition(
      terms.filter(({ word }) => partitionOf(word, PARTS) === part),
      DIMENSIONS,
    ),
  ]),
)

test('a pair of known words reads their own parts, in one round and once', async () => {
  const model = modelOf(shards)
  const [{ similarity }] = await similarities(model, [['w1', 'W2']])
  await similarities(model, [['w2', 'w1']])
  expect(similarity).toBeCloseTo(dot(terms[1].vector, terms[2].vector), 1)
  expect(model.rounds).toEqual([[...new Set(['w1', 'w2'].map((word) => partitionShard(partitionOf(word, PARTS))))]])
})

test('no two parts of a large vocabulary come to 3 MB', () => {
  const [vector] = randomVectors(1, 300, 1)
  const many = Array.from({ length: 12_000 }, (_, rank) => ({ word: `word${rank}`, vector, rank, offered: true }))
  const sizes = Object.values(packPartitions(many, 300)).map(({ length }) => length)
  expect(sizes).toHaveLength(3)
  expect(Math.max(...sizes)).toBeLessThan(1_400_000)
})

test('every word keeps its vector and its standing when the parts move into the scan', async () => {
  const table = await loadVectorTable(modelOf(shards))
  for (const { word, vector, rank, offered } of terms) {
    const entry = table.get(word)
    expect(dot(entry.vector, vector)).toBeCloseTo(1, 3)
    expect(entry.offered).toBe(offered)
    expect(Math.abs(entry.rank - rank)).toBeLessThanOrEqual(0.03 * (rank + 1))
  }
  const { size, at } = table.offeredWords()
  const offered = terms.flatMap(({ word, offered }) => (offered ? word : []))
  expect(Array.from({ length: size }, (_, row) => at(row)).sort()).toEqual(offered.sort())
})

test('neighbours are those of a plain search, without the words that are withheld or excepted', async () => {
  const table = await loadVectorTable(modelOf(shards))
  fc.assert(
    fc.property(
      fc.constantFrom(...terms),
      fc.integer({ min: 1, max: 400 }),
      fc.boolean(),
      ({ word, vector }, limit, unfiltered) => {
        const wanted = terms
          .filter((other) => other.word !== word && (other.offered || unfiltered))
          .map((other) => dot(table.get(other.word).vector, vector))
          .sort((a, b) => b - a)
        const found = table.nearest(vector, { limit, except: [word], unfiltered })
        const similarities = found.map((neighbor) => dot(table.get(neighbor.word).vector, vector))
        expect(similarities).toHaveLength(Math.min(limit, wanted.length))
        expect(Math.max(...similarities.map((similarity, place) => Math.abs(similarity - wanted[place])))).toBeLessThan(
          1e-3,
        )
      },
    ),
    { numRuns: 30 },
  )
})

test('an added word is found, and one that the base has too replaces it', async () => {
  const added = [
    { ...terms[5], word: 'new' },
    { ...terms[6], word: 'w1' },
  ]
  const table = await loadVectorTable(modelOf({ ...shards, [ADDED_SHARD]: packPartition(added, DIMENSIONS) }))
  const closest = ({ word, vector }, except = [word]) => table.nearest(vector, { limit: 1, except })[0].word
  expect(closest(terms[5])).toBe('new')
  expect(closest(terms[6])).toBe('w1')
  expect(closest(terms[1], [])).not.toBe('w1')
  expect(table.words()).toHaveLength(terms.length + 1)
})

test('a model without vectors says so', async () => {
  await expect(loadVectorTable(modelOf({}))).rejects.toMatchObject({ code: 'not_in_model' })
})
