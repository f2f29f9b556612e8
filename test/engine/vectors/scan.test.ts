import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadKernels } from '../../../build/artifacts/read.ts'
import { blend, dot, quantize } from '../../../functions/engine/vectors/arithmetic.ts'
import { RowScan } from '../../../functions/engine/vectors/scan.ts'
import { randomVectors } from '../../support/vectors.ts'

function scanOf(vectors) {
  const dimensions = vectors[0].length
  const scan = new RowScan(loadKernels().scan, vectors.length, dimensions)
  for (const [row, vector] of vectors.entries())
    scan.scales[row] = quantize(vector, scan.codes.subarray(row * dimensions))
  scan.index()
  return scan
}

const plainNearest = (vectors, query, limit) =>
  vectors
    .map((vector, row) => ({ row, similarity: dot(vector, query) }))

    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, limit)

test('a small table of any shape gives the similarities of a plain float search', () => {
  const shape = [fc.integer({ min: 1, max: 200 }), fc.integer({ min: 2, max: 310 }), fc.integer({ min: 1, max: 30 })]
  fc.assert(
    fc.property(...shape, fc.nat(), (rows, dimensions, limit, seed) => {
      const [query, ...vectors] = randomVectors(rows + 1, dimensions, seed)
      const searched = Math.ceil(rows * 0.8)
      const found = scanOf(vectors).nearest(query, limit, { rows: searched })
      const wanted = plainNearest(vectors.slice(0, searched), query, limit)
      expect(found).toHaveLength(wanted.length)
      for (const [place, { row, similarity }] of found.entries()) {
        expect(row).toBeLessThan(searched)
        expect(Math.abs(similarity - dot(vectors[row], query))).toBeLessThan(0.01)
        expect(Math.abs(similarity - wanted[place].similarity)).toBeLessThan(0.01)
      }
    }),
  )
})

test('a large table, where most rows are passed over, finds 98% of the ten nearest', () => {
  const topics = randomVectors(200, 100, 1)
  const vectors = randomVectors(20_000, 100, 2).map((noise, row) =>
    blend([
      [noise, 1],
      [topics[row % 200], 0.7],
      [topics[row % 193], 0.7],
    ]),
  )
  const scan = scanOf(vectors)
  let shared = 0
  for (const query of vectors.slice(0, 60)) {
    const wanted = plainNearest(vectors, query, 10).map(({ row }) => row)
    shared += scan.nearest(query, 10).filter(({ row }) => wanted.includes(row)).length
  }
  expect(shared / 600).toBeGreaterThanOrEqual(0.98)
})
