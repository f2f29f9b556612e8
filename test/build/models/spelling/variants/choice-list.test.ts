import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ChoiceList } from '../../../../../build/models/spelling/variants/choice-list.ts'
import { Chances } from '../../../../../functions/engine/spelling/variants/chances.ts'

const OUTCOMES = ['x', 'y', 'z']
const choice = (context, outcome) => ({ contexts: ['', context[0], context], outcome, prior: 1 / OUTCOMES.length })
const context = fc.constantFrom('aa', 'ab', 'ba', 'bb')

function learn(observations) {
  const list = new ChoiceList()
  return new Chances(
    list.learn(observations.map(([at, outcome, weight]) => [list.idsOf([choice(at, outcome)]), weight])).data,
  )
}

test('in any context, the chances sum to one', () => {
  const observation = fc.tuple(context, fc.constantFrom(...OUTCOMES), fc.double({ min: 0, max: 9, noNaN: true }))
  fc.assert(
    fc.property(fc.array(observation), context, (observations, at) => {
      const chances = learn(observations)
      expect(OUTCOMES.reduce((sum, outcome) => sum + chances.of(choice(at, outcome)), 0)).toBeCloseTo(1, 5)
    }),
  )
})

test('only what recurs is learned', () => {
  expect(learn([['aa', 'x', 1]]).of(choice('aa', 'x'))).toBe(1 / 3)
  expect(learn([['aa', 'x', 2]]).of(choice('aa', 'x'))).toBeGreaterThan(0.5)
})
