import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadKernels } from '../../../build/artifacts/read.ts'
import { blend, dot, quantize } from '../../../functions/engine/vectors/arithmetic.ts'
import { instantiate } from '../../../functions/engine/vectors/kernel.ts'
import { layOut, RowScan } from '../../../functions/engine/vectors/scan.ts'
import { QUERY_UNIT, SignComparison } from '../../../functions/engine/vectors/signs.ts'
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

test('each band holds the rows that a plain count of differing signs puts in it', () => {
  const shape = [fc.integer({ min: 1, max: 1300 }), fc.integer({ min: 24, max: 400 })]
  const property = fc.property(...shape, fc.nat(), (rows, dimensions, seed) => {
    const [unit, ...vectors] = randomVectors(rows + 1, dimensions, seed)
    // The query and its reverse reach the least and the greatest distance.
    vectors[0] = unit.map((value) => -value)
    vectors[rows >> 1] = unit
    const at = layOut(rows, dimensions)
    let offered = []
    const offer = (row) => offered.push(row) && -Infinity
    const { kernel, buffer } = instantiate(loadKernels().scan, at.end, { ...at, dimensions, batchRows: 512, offer })
    const codes = vectors.map((_, row) => new Int8Array(buffer, at.codes + row * dimensions, dimensions))
    for (const [row, vector] of vectors.entries()) quantize(vector, codes[row])
    const query = Int16Array.from(unit, (value) => value * QUERY_UNIT)
    const signs = new SignComparison(new Int32Array(buffer, at.comparisons), dimensions)
    signs.setQuery(query)
    kernel.packSigns(rows)
    kernel.measureDistances(rows, signs.compared, signs.doubled)

    const largest = [...query.keys()].sort((a, b) => Math.abs(query[b]) - Math.abs(query[a]) || b - a)
    const weighed = [...largest.slice(0, signs.compared), ...largest.slice(0, signs.doubled)]
    const distances = codes.map((row) => weighed.filter((at) => row[at] < 0 !== query[at] < 0).length)
    for (let furthest = 0; furthest <= 255; furthest += 3) {
      offered = []
      kernel.scoreBand(rows, furthest, -Infinity)
      const wanted = [...distances.keys()].filter((row) => distances[row] <= furthest && distances[row] > furthest - 3)
      expect(offered.sort((a, b) => a - b)).toEqual(wanted)
    }
  })
  fc.assert(property, { numRuns: 15 })
})

test.each([8, 24, 384])('a large table of %i dimensions gives as many rows as are asked for', (dimensions) => {
  const vectors = randomVectors(4500, dimensions, 3)
  const scan = scanOf(vectors)
  expect(scan.nearest(vectors[4321], 1)[0].row).toBe(4321)
  expect(scan.nearest(new Float32Array(dimensions), 10)).toHaveLength(10)
  expect(new Set(scan.nearest(vectors[0], 4500).map(({ row }) => row)).size).toBe(4500)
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
