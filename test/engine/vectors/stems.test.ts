import { expect, test } from 'vitest'
import { changedAlike } from '../../../functions/engine/vectors/stems.ts'

test.each([
  ['tidy', 'untidy', 'zip', 'unzip'],
  ['untidy', 'tidy', 'unzip', 'zip'],
  ['knit', 'knits', 'purl', 'purls'],
  ['mend', 'mending', 'bake', 'baking'],
  ['mend', 'mended', 'hop', 'hopped'],
  ['bake', 'baking', 'mend', 'mending'],
  ['ponies', 'pony', 'lilies', 'lily'],
])('%s is to %s as %s may be to %s', (a, b, c, d) => {
  expect(changedAlike(a, b, c)).toContain(d)
})

test('words of two stems suggest no spelling', () => {
  expect(changedAlike('cow', 'calf', 'cat')).toEqual([])
})
