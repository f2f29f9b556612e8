import fc from 'fast-check'
import { expect, test } from 'vitest'
import { topK } from '../../../functions/engine/structures/top-k.ts'

test('it gives the start of a stable sort', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ score: fc.nat(5), name: fc.nat() })), fc.nat(6), (items, limit) => {
      const sorted = items.toSorted((a, b) => b.score - a.score)
      expect(topK(items, limit, ({ score }) => score)).toEqual(sorted.slice(0, limit))
    }),
  )
})
