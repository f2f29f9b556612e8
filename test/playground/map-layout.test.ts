import fc from 'fast-check'
import { expect, test } from 'vitest'
import { circularOrder, placeLabels } from '../../functions/playground/browser/map-layout.ts'
import { misplaced } from './misplaced.ts'

test('items of a kind end up side by side', () => {
  const kinds = [...'abcabcabc']
  const order = circularOrder(kinds.length, (a, b) => Number(kinds[a] !== kinds[b]))
  expect(order.toSorted()).toEqual([...kinds.keys()])
  expect(order.filter((item, place) => kinds[item] !== kinds[order.at(place - 1)])).toHaveLength(3)
})

test.each([
  [310, 12],
  [540, 20],
])('on a map %i wide, %i labels stay inside, clear of one another, and in order of distance', (mapWidth, count) => {
  const size = { width: fc.integer({ min: 60, max: 310 }), height: fc.constant(24) }
  const label = fc.record({ ...size, remoteness: fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100) })

  fc.assert(
    fc.property(fc.record(size), fc.array(label, { minLength: count, maxLength: count }), (centre, labels) => {
      const placed = placeLabels(mapWidth, centre, labels).map((box, index) => ({ ...box, ...labels[index] }))
      const boxes = [{ ...centre, x: 0, y: 0, remoteness: -1 }, ...placed]
      expect(boxes.filter(({ x, width }) => Math.abs(x) > (mapWidth - width) / 2)).toEqual([])
      expect(misplaced(boxes)).toEqual([])
    }),
    { numRuns: 30 },
  )
})
