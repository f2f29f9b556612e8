import fc from 'fast-check'
import { expect, test } from 'vitest'
import { EditDistance } from '../../../functions/engine/structures/edit-distance.ts'
import { narrow, visitNearPrefixes } from '../../../functions/engine/structures/prefix-search.ts'
import { packStringList, StringList } from '../../../functions/engine/structures/string-table.ts'

const word = (minLength) => fc.string({ unit: fc.constantFrom(...'abéक'), minLength, maxLength: 5 })

test('finds the words that a full scan finds, by their exact and their near beginnings', () => {
  fc.assert(
    fc.property(fc.uniqueArray(word(1), { maxLength: 40 }), word(2), (unsorted, typed) => {
      const words = unsorted.toSorted()
      const [list, all] = [new StringList(packStringList(words)), { from: 0, to: words.length, depth: 0 }]
      const exact = narrow(list, all, [...typed])
      expect(words.slice(exact.from, exact.to)).toEqual(words.filter((each) => each.startsWith(typed)))

      const found = new Set()
      visitNearPrefixes(list, all, typed, ({ from, to }) => words.slice(from, to).forEach(found.add, found))
      const distance = new EditDistance()
      distance.from(typed)
      const isNear = (each) => [...each].some((_, at) => distance.to(each.slice(0, at + 1)) === 1)
      expect(found).toEqual(new Set(words.filter(isNear)))
    }),
  )
})
