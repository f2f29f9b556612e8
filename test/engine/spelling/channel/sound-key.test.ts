import { expect, test } from 'vitest'
import { nearSounds, SoundKeys } from '../../../../functions/engine/spelling/channel/sound-key.ts'
import { hashText } from '../../../../functions/engine/structures/hash.ts'

test('the longest spelling wins, ends are marked, and no sound repeats', () => {
  const keys = new SoundKeys(Object.entries({ '^kn': 'n', ph: 'f', mb$: 'm', o: '', e: '', u: '' }))
  expect(['phone', 'fone', 'knot', 'numb', 'number', 'pepper'].map((word) => keys.of(word))).toEqual([
    'fn',
    'fn',
    'nt',
    'nm',
    'nmbr',
    'pr',
  ])
})

test('near sounds are one edit away, after the first', () => {
  expect(new Set(nearSounds('abc', 'x'))).toEqual(
    new Set(['ac', 'ab', 'acb', 'axbc', 'abxc', 'abcx', 'axc', 'abx'].map(hashText)),
  )
})
