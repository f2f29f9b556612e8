import fc from 'fast-check'
import { expect, test } from 'vitest'
import { editsOf, SAME } from '../../../../functions/engine/spelling/variants/alignment.ts'

test.each([
  ['dengan', 'dgn', ['=', '', '', '=', '', '=']],
  ['boleh', 'boleeeh', ['=', '=', '=', '===', '=']],
  ['teman', 'temen', ['=', '=', '=', 'e', '=']],
  ['ya', 'iyah', ['i=', '=h']],
])('%s becomes %s', (source, typed, edits) => {
  expect(editsOf([...source], [...typed])).toEqual(edits)
})

test('the edits, applied to the source, give what was typed', () => {
  const letters = fc.array(fc.constantFrom(...'abcक𐐨'), { minLength: 1 })
  fc.assert(
    fc.property(letters, letters, (source, typed) => {
      const applied = editsOf(source, typed).map((edit, at) => edit.replaceAll(SAME, source[at]))
      expect(applied.join('')).toBe(typed.join(''))
    }),
  )
})
