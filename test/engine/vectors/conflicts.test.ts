import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readShardFile } from '../../../build/sources/shard-file.ts'
import { packagePath } from '../../../build/support/paths.ts'
import { Conflicts } from '../../../functions/engine/vectors/conflicts.ts'
import { encoderFormat } from '../../../functions/engine/vectors/format.ts'
import { sharesStem } from '../../../functions/engine/vectors/stems.ts'
import { termsOf } from '../../../functions/engine/vectors/terms.ts'

const conflicts = new Conflicts(await readShardFile(encoderFormat, packagePath('build/recipes/en/vectors/encoder.bin')))
const mentionsIn = (text) => conflicts.mentionsIn(termsOf(text))
const between = (a, b) => conflicts.between(mentionsIn(a), mentionsIn(b), (x, y) => Number(sharesStem(x, y)))

test.each([
  ['the oven is hot', "the oven isn't hot"],
  ["I'm not going to pay the bill", 'I pay the bill'],
  ['soup with leeks', 'soup without leeks'],
  ['rice, not beans', 'beans, not rice'],
  ['the pump fails to prime', 'the pump primes'],
  ['leek-free soup', 'leek soup'],
  ['lock the gate', 'unlock the gate'],
  ['a glazed pot', 'an unglazed pot'],
  ['overinflated tyres', 'underinflated tyres'],
  ["I can't open the hatch", "I can't shut the hatch"],
  ['switch the fan off', 'switch on the fan'],
  ['put the hood up', 'put the hood down'],
  ['a convex lens', 'a concave lens'],
  ["I can't lock the gate", 'Unlock the gate'],
  ["don't open the hatch", 'Open the hatch'],
  ["the hatch won't open", 'the hatch opens'],
  ['ferry to Cork', 'ferry from Cork'],
  ['ferry from Port Ellen to Oban', 'Oban to Port Ellen ferry'],
  ['yards to metres', 'metres into yards'],
  ['swap rye for oats', 'swap oats for rye'],
  ['the fox chased the hen', 'the hen chased the fox'],
  ['the fox chased the hen', 'the fox was chased by the hen'],
  ['he called me', 'I called him'],
  ['I was billed', 'I billed'],
  ['boat house', 'house boat'],
  ['learn F#', 'learn F'],
  ['set it at -4', 'set it at 4'],
  ['hats for boys', 'hats for girls'],
  ['find my coat', "find my aunt's coat"],
])('%j conflicts with %j', (a, b) => {
  expect(Math.min(between(a, b), between(b, a))).toBeGreaterThan(0.6)
})

test.each([
  ["the oven isn't hot", 'oven not hot'],
  ["the oven isn't hot", 'the oven is cold'],
  ['I have no coins', "I don't have coins"],
  ['the gauge shows no fuel', "the gauge doesn't show fuel"],
  ['the pump does not prime', 'the pump fails to prime'],
  ['the pump is not working', 'the pump is broken'],
  ['soup without leeks', 'remove the leeks'],
  ['soup without leeks', 'leek-free soup'],
  ['no, pay the bill', 'pay the bill'],
  ['is it ripe or not', 'is it ripe'],
  ["don't lock the gate", 'unlock the gate'],
  ['switch the fan off', 'deactivate the fan'],
  ['shut off sounds', 'silence sounds on tablets'],
  ['ferry from Oban to Cork', 'ferry to Cork from Oban'],
  ['ferry from Oban to Cork', 'Oban to Cork ferry'],
  ['ferry from Oban to Cork', 'ferry to Cork'],
  ['ferry to Oban', 'ferry to Cork'],
  ['the fox chased the hen', 'the hen was chased by the fox'],
  ['Ada lent it to me', 'I borrowed it from Ada'],
  ['rinse before soaking', 'soak after rinsing'],
  ['the boy chased the girl', 'the girl was chased by the boy'],
  ['I was billed', 'you billed me'],
  ['why was I billed a fee', 'I was billed a fee'],
  ['salt and pepper', 'pepper and salt'],
  ['learn F#', 'learn F sharp'],
  ['set it at +4', 'set it at 4'],
  ['wash my coat', 'wash your coat'],
  ['how do I wash my coat', 'how do you wash your coat'],
  ['whisk the eggs', 'beat the eggs'],
  ['greet a visitor', 'greet a customer'],
  ['how do I tidy my shed', 'Declutter your shed'],
])('%j does not conflict with %j', (a, b) => {
  expect([between(a, b), between(b, a)]).toEqual([0, 0])
})

test.each([
  ["I can't open the hatch", 'Open the hatch'],
  ["the hatch won't open", 'How do I open the hatch?'],
  ["the fan won't switch on", 'Switch on the fan'],
  ['the ladder was missing', 'Ladder'],
  ["I can't dock in the marina", 'Dock in a marina'],
])('the failure %j barely conflicts with the heading %j', (failure, heading) => {
  for (const conflict of [between(failure, heading), between(heading, failure)]) {
    expect(conflict).toBeGreaterThan(0)
    expect(conflict).toBeLessThan(0.35)
  }
})

test('a conflict counts less the less else two texts share', () => {
  const further = between('open the cellar gate', 'shut the cellar gate tonight, love')
  expect(further).toBeGreaterThan(0)
  expect(further).toBeLessThan(between('open the cellar gate', 'shut the cellar gate'))
})

const words = 'not to from by on off turn lock unlock fox hen F F# the , free my your how and stop cannot forgot'.split(
  ' ',
)
const texts = fc.array(fc.constantFrom(...words)).map((drawn) => drawn.join(' '))

test('no text conflicts with itself', () => {
  fc.assert(
    fc.property(texts, (text) => between(text, text) === 0),
    { numRuns: 2000 },
  )
})

test('a conflict is from 0 to 1', () => {
  fc.assert(fc.property(texts, texts, (a, b) => between(a, b) >= 0 && between(a, b) <= 1))
})
