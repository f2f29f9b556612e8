import { expect, test } from 'vitest'
import { termsOf } from '../../../functions/engine/vectors/terms.ts'

test.each([
  ['Is F# under -$5?', 'is f# under $ -5'],
  ['Notepad++, or g++.', 'notepad++ , or g++'],
  ['grade B- or B+ for the 65+ group', 'grade b- or b+ for the 65+ group'],
  ['from −3 to +4 (-1)', 'from -3 to +4 -1'],
  ['9 - 4 × 2 - pre- and post-war', '9 - 4 × 2 pre and post war'],
  ['E♭ or G♯', 'e♭ or g♯'],
  ['20% off, €7 or £6 👍', '20 % off , € 7 or £ 6 👍'],
  ['age > 30', 'age > 30'],
  ['... Well; no!! Really?', 'well , no . really'],
  ['?!', ''],
])('%j has the terms %j', (text, terms) => {
  expect(termsOf(text).join(' ')).toBe(terms)
})
