import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFingerprintTable, lookUp, store } from '../../../functions/engine/structures/fingerprint-table.ts'
import { packPostingTable, postingsOf } from '../../../functions/engine/structures/posting-table.ts'
import { NOT_FOUND } from '../../../functions/engine/structures/string-table.ts'

test('a fingerprint table gives the last value stored under each key', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(9), fc.nat(0xffff)), { size: 'medium' }), (entries) => {
      const table = createFingerprintTable(entries.length)
      for (const entry of entries) store(table, ...entry)
      for (const [first, second] of entries) {
        expect(lookUp(table, first, second)).toBe(entries.findLast(([a, b]) => a === first && b === second)[2])
      }
    }),
  )
})

test('a full fingerprint table rarely finds an absent key', () => {
  const keys = Array.from({ length: 100_000 }, (_, key) => key)
  const table = createFingerprintTable(keys.length)
  for (const key of keys) store(table, key >> 8, key & 0xff, 1)
  expect(keys.filter((key) => lookUp(table, key >> 8, 0x100 + (key & 0xff)) !== NOT_FOUND).length).toBeLessThan(30)
})

test('a posting table gives every value under a hash', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.integer(), fc.nat(2 ** 22 - 1))), (postings) => {
      const table = packPostingTable((add) => {
        for (const posting of postings) add(...posting)
      })
      for (const [hash, value] of postings) {
        expect(postingsOf(table, [hash])).toContain(value)
      }
    }),
  )
})
