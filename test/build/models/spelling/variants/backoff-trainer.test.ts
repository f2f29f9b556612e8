import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BackoffTrainer } from '../../../../../build/models/spelling/variants/backoff-trainer.ts'
import { BackoffModel } from '../../../../../functions/engine/spelling/variants/backoff-model.ts'

const OUTCOMES = ['x', 'y', 'z']
const observed = (context, outcome) => ({ contexts: ['', context[0], context], outcome, prior: 1 / OUTCOMES.length })
const context = fc.constantFrom('aa', 'ab', 'ba', 'bb')

function learn(observations) {
  const trainer = new BackoffTrainer()
  return new BackoffModel(
    trainer.train(observations.map(([at, outcome, weight]) => [trainer.idsOf([observed(at, outcome)]), weight])).data,
  )
}

test('in any context, the probabilities sum to one', () => {
  const observation = fc.tuple(context, fc.constantFrom(...OUTCOMES), fc.double({ min: 0, max: 9, noNaN: true }))
  fc.assert(
    fc.property(fc.array(observation), context, (observations, at) => {
      const model = learn(observations)
      expect(OUTCOMES.reduce((sum, outcome) => sum + model.probabilityOf(observed(at, outcome)), 0)).toBeCloseTo(1, 5)
    }),
  )
})

test('only what recurs is learned', () => {
  expect(learn([['aa', 'x', 1]]).probabilityOf(observed('aa', 'x'))).toBe(1 / 3)
  expect(learn([['aa', 'x', 2]]).probabilityOf(observed('aa', 'x'))).toBeGreaterThan(0.5)
})
