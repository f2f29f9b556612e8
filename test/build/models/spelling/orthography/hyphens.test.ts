import { expect, test } from 'vitest'
import { HyphenCounter } from '../../../../../build/models/spelling/orthography/hyphens.ts'

function count(messages, minCount) {
  const counter = new HyphenCounter(minCount)
  for (const [text] of messages) counter.findPairs(text)
  for (const [text, author] of messages) counter.countUses(text, author)
  return counter.logOdds()
}

test('the word before tells apart a pair that is written in both ways', () => {
  const texts = [1, 2, 3, 4].flatMap((number) => [[`${number} un rendez-vous`], [`${number} puis rendez vous`]])
  const logOdds = count(texts, 2)
  expect(Math.abs(logOdds.get('rendez-vous'))).toBeLessThan(0.2)
  expect(logOdds.get('un rendez-vous')).toBeGreaterThan(1)
  expect(logOdds.get('puis rendez-vous')).toBeLessThan(-1)
})

test("one writer's pair is left out", () => {
  const messages = [
    ['ici Anne-Zoé', 'a'],
    ['merci Anne-Zoé', 'a'],
    ['un porte-clé', 'a'],
    ['le porte-clé', 'b'],
  ]
  expect([...count(messages, 2).keys()]).toEqual(['porte-clé'])
})
