import { expect, test } from 'vitest'
import { Affixes } from '../../../../functions/engine/spelling/variants/affixes.ts'

const affixes = new Affixes({
  vowels: 'aeiou',
  prefixes: { productive: ['un', 're', 'z'], clitics: ['d'] },
  suffixes: { productive: ['s', 'ed', 'ing', 'in'], clitics: [] },
})

test.each([
  ['unlock', 'lock', 'a prefix is removed'],
  ['unlck', 'lock', 'its stem is shortened too'],
  ['unlockkkk', 'lock', 'its stem is stretched too'],
  ['zpen', 'open', 'it is taken for a wrong letter'],
  ['zzoom', 'zoom', 'it doubles a letter'],
  ['locksss', 'lock', 'a stretched suffix is removed'],
  ['lock', 'unlock', 'a prefix is added'],
  ['unlock', 'relock', 'a prefix is exchanged'],
  ['locks', 'locked', 'a suffix is exchanged'],
  ['dlck', 'lock', 'a clitic is removed'],
  ['lockout', 'lock', 'several letters are removed'],
])('%s and %s differ: %s', (typed, meant) => {
  expect(affixes.differ(typed, meant)).toBe(true)
})

test.each([
  ['unlck', 'unlock', 'the stem is respelt'],
  ['lockin', 'locking', 'the suffix is respelt'],
  ['lockd', 'locked', 'the suffix is shortened'],
  ['chessss', 'chess', 'a double letter is stretched'],
  ['busss', 'bus', 'a single letter is stretched'],
  ['ddoor', 'door', 'a clitic only repeats a letter'],
  ['dable', 'table', 'a clitic is only a wrong letter'],
  ['dit', 'idiot', 'every letter is kept'],
  ['lockk', 'lock', 'a letter is doubled'],
  ['qlock', 'lock', 'a stray letter is removed'],
])('%s and %s do not differ: %s', (typed, meant) => {
  expect(affixes.differ(typed, meant)).toBe(false)
})
