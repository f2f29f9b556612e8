import { expect, test } from 'vitest'
import { FIRST_WORD, SYMBOL_NAMES, symbolOfGap, symbolOfToken } from '../../../functions/engine/network/symbols.ts'
import { tokenize } from '../../../functions/engine/text/tokenize.ts'

test('every row before the words has a name', () => {
  expect(new Set(SYMBOL_NAMES).size).toBe(FIRST_WORD)
})

test.each([
  [' ', undefined],
  ['', undefined],
  [' 🙂 ', undefined],
  [', ', ','],
  ['", ', ','],
  ['; ', ':'],
  ['-', '-'],
  [' - ', '--'],
  ['—', '--'],
  [' ("', '('],
  ['] ', ')'],
  [' & ', '&'],
  [' «', '"'],
])('the gap %j is %j', (gap, name) => {
  expect(SYMBOL_NAMES[symbolOfGap(`,a${gap}b,`, 2, 2 + gap.length)]).toBe(name)
})

test('stops, numbers and other opaque text have their symbols', () => {
  const text = 'Pay $40 by 9:30 at www.example.com now! Really?! Why? Fine...'
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'word')
  expect(tokens.map((token) => SYMBOL_NAMES[symbolOfToken(text, token)]).join(' ')).toBe(
    '<number> <number> <opaque> ! ! ? .',
  )
})
