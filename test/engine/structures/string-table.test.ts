import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NOT_FOUND, packStringTable, StringTable } from '../../../functions/engine/structures/string-table.ts'

const word = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 30 }),
  fc.string({ unit: fc.constantFrom('a', 'b', 'é') }),
)

test('a table answers as an array of its strings would', () => {
  fc.assert(
    fc.property(fc.uniqueArray(word), fc.array(word), (strings, others) => {
      const table = new StringTable(packStringTable(strings))
      expect(table.toArray()).toEqual(strings)
      for (const key of [...strings, ...others]) expect(table.idOf(key)).toBe(strings.indexOf(key))
    }),
  )
})

test('names of object properties and lone surrogates are ordinary unknown words', () => {
  const table = new StringTable(packStringTable(['a', '\ufffd']))
  for (const key of ['__proto__', 'constructor', '\ud800', '']) expect(table.idOf(key)).toBe(NOT_FOUND)
})
