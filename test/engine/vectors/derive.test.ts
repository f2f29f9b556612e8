import { expect, test } from 'vitest'
import { packAffixes } from '../../../build/models/vectors/affixes.ts'
import { packPartitions } from '../../../build/models/vectors/pack.ts'
import { blend, dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { Deriver } from '../../../functions/engine/vectors/derive.ts'
import { affixesFormat } from '../../../functions/engine/vectors/format.ts'
import { loadVectorTable } from '../../../functions/engine/vectors/table.ts'
import { modelOf } from '../../support/shard-model.ts'
import { randomVectors } from '../../support/vectors.ts'

// A made-up language, with the prefix "mo" and a suffix that turns "a" into "ik". "-zu" joins unrelated words.
const DIMENSIONS = 64
const stems = ['balta', 'corna', 'dulfa', 'fenga', 'gorba', 'helsa', 'jurna', 'kelpa', 'lomba']
const [prefix, suffix, ...vectors] = randomVectors(2 + 2 * stems.length, DIMENSIONS, 1)
const shifted = (vector, offset) =>
  blend([
    [vector, 1],
    [offset, 0.7],
  ])
const [heldOut] = vectors
const terms = stems
  .flatMap((stem, at) => [
    [stem, vectors[at]],
    ...(at === 0
      ? []
      : [
          [`mo${stem}`, shifted(vectors[at], prefix)],
          [`${stem.slice(0, -1)}ik`, shifted(vectors[at], suffix)],
          [`${stem}zu`, vectors[stems.length + at]],
        ]),
  ])
  .map(([word, vector], rank) => ({ word, vector, rank, offered: true }))
const table = await loadVectorTable(modelOf(packPartitions(terms, DIMENSIONS)))
const deriver = new Deriver(table, affixesFormat.decode(packAffixes(terms, DIMENSIONS)))

test.each([
  ['mobalta', shifted(heldOut, prefix)],
  ['baltik', shifted(heldOut, suffix)],
  ['mobaltik', shifted(shifted(heldOut, suffix), prefix)],
])('affixes learned from other words give %s its vector', (word, wanted) => {
  const { stems, vector } = deriver.derive(word)
  expect(stems).toEqual(['balta'])
  expect(dot(vector, wanted)).toBeGreaterThan(0.95)
})

test('a compound lies between its words, nearer the last', () => {
  const { stems, vector, isInflection } = deriver.derive('baltacorna')
  expect({ stems, isInflection }).toEqual({ stems: ['balta', 'corna'], isInflection: false })
  expect(dot(vector, vectors[1])).toBeGreaterThan(dot(vector, vectors[0]))
  expect(dot(vector, vectors[0])).toBeGreaterThan(0.4)
})

test.each(["balta's", "l'balta"])('%s is a form of the word beside its apostrophe', (word) => {
  expect(deriver.derive(word)).toMatchObject({ stems: ['balta'], isInflection: true })
})

test.each(['baltazu', 'moxyzzy', 'mo', ''])('"%s" has no reading', (word) => {
  expect(deriver.derive(word)).toBeUndefined()
})
