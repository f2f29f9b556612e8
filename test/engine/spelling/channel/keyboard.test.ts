import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Keyboard, QWERTY } from '../../../../functions/engine/spelling/channel/keyboard.ts'

const keyboard = new Keyboard(QWERTY)

test.each([
  ['tble', 'table', 'omitted'],
  ['adress', 'address', 'undoubled'],
  ['tabel', 'table', 'swapped'],
  ['tavle', 'table', 'nearKey'],
  ['tabvle', 'table', 'strayKey'],
  ['tablle', 'table', 'doubled'],
  ['taple', 'table', undefined],
  ['tbel', 'table', undefined],
])('%s for %s is %s', (typed, meant, keystroke) => {
  expect(keyboard.keystrokeOf(typed, meant)).toBe(keystroke)
})

test('it finds a keystroke just where trying every one does', () => {
  const word = fc.string({ unit: fc.constantFrom(...'asp'), minLength: 1, maxLength: 4 })
  const slipsOf = (meant) =>
    [...meant].flatMap((letter, at) => {
      const [head, tail] = [meant.slice(0, at), meant.slice(at + 1)]
      const near = [...keyboard.near(letter)].flatMap((key) => [key, key + letter, letter + key])
      return [
        ...['', letter + letter, ...near].map((typed) => head + typed + tail),
        head + tail.slice(0, 1) + letter + tail.slice(1),
      ]
    })
  fc.assert(
    fc.property(word, word, (typed, meant) => {
      fc.pre(typed !== meant)
      expect(keyboard.keystrokeOf(typed, meant) !== undefined).toBe(slipsOf(meant).includes(typed))
    }),
    { numRuns: 1000 },
  )
})
