import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packCues } from '../../../build/models/distil/cues.ts'
import { Conflicts } from '../../../functions/engine/vectors/conflicts.ts'
import { termsOf } from '../../../functions/engine/vectors/terms.ts'
import { englishContrasts } from '../../support/encoder.ts'

const conflicts = new Conflicts(packCues([], englishContrasts))
const between = (a, b) => conflicts.between(conflicts.mentionsIn(termsOf(a)), conflicts.mentionsIn(termsOf(b)), () => 0)

test.each([
  ['the oven is hot', "the oven isn't hot"],
  ["I'm not going to pay", 'pay the bill'],
  ['soup with leeks', 'soup without leeks'],
  ['rice, not beans', 'beans, not rice'],
  ['lock the gate', 'unlock the gate'],
  ['put the lamp off', 'put on the lamp'],
  ['ferry to Cork', 'ferry from Cork'],
  ['ferry from Port Ellen to Oban', 'Oban to Port Ellen ferry'],
  ['yards to metres', 'metres into yards'],
  ['the fox chased the hen', 'the hen chased the fox'],
  ['the fox chased the hen', 'the fox was chased by the hen'],
  ['she called me', 'I called she'],
  ['learn F#', 'learn F'],
  ['set it at -4', 'set it at 4'],
])('%j conflicts with %j', (a, b) => {
  expect([between(a, b), between(b, a)]).toEqual([1, 1])
})

test.each([
  ["the oven isn't hot", 'oven not hot'],
  ['I have no coins', "I don't have coins"],
  ['soup without leeks', 'remove the leeks'],
  ['soup without leeks', 'leek-free soup'],
  ['no, pay the bill', 'pay the bill'],
  ["don't lock the gate", 'unlock the gate'],
  ['shut off sounds', 'silence sounds on tablets'],
  ['ferry from Oban to Cork', 'ferry to Cork from Oban'],
  ['ferry from Oban to Cork', 'Oban to Cork ferry'],
  ['ferry from Oban to Cork', 'ferry to Cork'],
  ['the fox chased the hen', 'the hen was chased by the fox'],
  ['salt and pepper', 'pepper and salt'],
  ['learn F#', 'learn F sharp'],
])('%j does not conflict with %j', (a, b) => {
  expect([between(a, b), between(b, a)]).toEqual([0, 0])
})

test('two words that only change places are part of a conflict', () => {
  expect(between('boat house', 'house boat')).toBeGreaterThan(0)
  expect(between('boat house', 'house boat')).toBeLessThan(1)
})

test('no text conflicts with itself', () => {
  const word = fc.constantFrom(...'not to from by on off lock unlock fox hen F F# the , free'.split(' '))
  fc.assert(
    fc.property(fc.array(word), (words) => between(words.join(' '), words.join(' ')) === 0),
    { numRuns: 1000 },
  )
})
