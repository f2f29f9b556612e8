import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countEdits, editKey } from '../../../../build/counts/edits.ts'
import { packEditCosts } from '../../../../build/models/spelling/pack/edit-costs.ts'
import { EditCosts, ERROR_COST } from '../../../../functions/engine/spelling/channel/edit-costs.ts'

const costsOf = (edits) => new EditCosts(packEditCosts([[1, edits]]))

test('an edit that misspellings show is cheaper than one that they do not', () => {
  const words = ['photo', 'phone', 'graph', 'phase', 'alpha', 'nephew']
  const costs = costsOf(countEdits(words.map((word) => [word.replace('ph', 'f'), word])))
  expect(costs.of('elefant', 'elephant', 2)).toBeLessThan(costs.of('elephunt', 'elephant', 1))
  expect(costs.of('elefant', 'elephant', 2, 4)).toBe(Infinity)
})

test('the pruned search finds the cheapest single edit, in any context', () => {
  const word = fc.stringMatching(/^[ab]{1,5}$/)
  const piece = fc.stringMatching(/^[ab]{0,3}$/)
  const rules = fc.array(fc.tuple(piece, piece, fc.integer({ min: 2, max: 9 })), { minLength: 30, maxLength: 60 })
  fc.assert(
    fc.property(rules, word, fc.nat(), (list, meant, place) => {
      const at = place % meant.length
      const typed = meant.slice(0, at) + (meant[at] === 'a' ? 'b' : 'a') + meant.slice(at + 1)
      const edits = new Map(list.filter(([a, b]) => a !== b).map(([a, b, cost]) => [editKey(a, b), Math.exp(-cost)]))
      const fitting = [...edits].filter(([key]) => {
        const [from, to] = key.split('\t')
        const startsAt = (start) =>
          meant.startsWith(from, start) && meant.slice(0, start) + to + meant.slice(start + from.length) === typed
        return [...meant].some((_, start) => startsAt(start))
      })
      const cheapest = Math.min(10, ...fitting.map(([, probability]) => -Math.log(probability)))
      expect(costsOf(edits).of(typed, meant, 1)).toBeCloseTo(ERROR_COST + cheapest)
    }),
    { numRuns: 200 },
  )
})
