/** The own words that a request brings: `vocabulary` and `rewrites`. */
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Budget } from '../../../../functions/engine/spelling/budget.ts'
import { applyCorrections } from '../../../../functions/engine/spelling/correction.ts'
import { loadCorrector } from '../../../../functions/engine/spelling/load.ts'
import { operations } from '../../../../functions/operations/table/index.ts'
import { ask, testModel } from '../../../support/test-model.ts'

const corrector = await testModel.part(loadCorrector)
const corrected = (text, options) => corrector.correct(text, options).corrected

const vocabulary = [
  'BrewMate',
  'Cash4Kin',
  'Orvia 220',
  'Tolvex Glider S',
  'QN-450TX2 Soundbar',
  'My Order',
  'Dog',
  'Q++',
]

describe('names', () => {
  test.each([
    ['brew mate', 'BrewMate'],
    ['brew mtae', 'BrewMate'],
    ['a brewmate', 'a BrewMate'],
    ["my brew mate's price", "my BrewMate's price"],
    ['cash 4 kin', 'Cash4Kin'],
    ['csah4kin', 'Cash4Kin'],
    ['orvia220', 'Orvia 220'],
    ['ovria 220', 'Orvia 220'],
    ['qn450xt2', 'QN-450TX2'],
    ['TOLVX GLIDR S', 'TOLVEX GLIDER S'],
    ['I like q++', 'I like Q++'],
    ['cancle the brew mate, plese', 'cancel the BrewMate, please'],
  ])('%j is written %j', (text, expected) => {
    expect(corrected(text, { vocabulary })).toBe(expected)
  })

  test.each([
    'orvia230',
    'orvia2200',
    'qn-450tx3',
    'qn-450tz2',
    'tolvex glider',
    'tolvex glider x',
    'two brewmates',
    'cancel my order',
    'the dog chased a ball',
    'see brewmate.com or `brew mate` or @brewmate',
  ])('%j stays', (text) => {
    expect(corrected(text, { vocabulary })).toBe(text)
  })
})

describe('rewrites', () => {
  test.each([
    [{ 'red cat': 'red car' }, 'The Red  cat and the cat', 'The Red  car and the cat'],
    [{ cat: 'car' }, 'CAT, cats, cat.com', 'CAR, cats, cat.com'],
    [{ cat: 'car', 'cat door': 'flap' }, 'the cat door', 'the flap'],
    [{ card: 'gift card' }, 'my card or my gift card', 'my gift card or my gift card'],
    [{ cat: 'dog', dog: 'cat' }, 'the cat and the dog', 'the dog and the cat'],
    [{ pwd: 'pasword' }, 'my pwd or my pasword', 'my pasword or my pasword'],
    [{ 'my order': 'my parcel' }, 'cancel my ordr', 'cancel my parcel'],
    [{ 'w/': 'with', ':)': 'thanks', erm: '' }, 'erm tea w/ milk :)', 'tea with milk thanks'],
  ])('%j makes %j %j', (rewrites, text, expected) => {
    expect(corrected(text, { rewrites })).toBe(expected)
  })

  test.each([{ minConfidence: 1 }, { kinds: [] }, { method: 'embedding-vote' }, { vocabulary: ['constructor'] }])(
    'apply with %j',
    async (options) => {
      const { corrections } = await ask(operations.correct, {
        text: 'a constructor',
        rewrites: { constructor: 'builder' },
        ...options,
      })
      expect(corrections).toMatchObject([{ start: 2, end: 13, replacement: 'builder', confidence: 1, kind: 'rewrite' }])
    },
  )

  test.each([[['a']], [{ a: 1 }], [{ ' ': 'a' }], ['a']])('%j are refused', async (rewrites) => {
    await expect(ask(operations.correct, { text: 'a', rewrites })).rejects.toThrow(/JSON object|blank/)
  })

  test('pay for what they write', () => {
    expect(() =>
      corrector.correct('a '.repeat(50_000), { rewrites: { a: 'b'.repeat(256) } }, Budget.ofRequest()),
    ).toThrow(expect.objectContaining({ code: 'limit_exceeded' }))
  })
})

test('edits add up to the result, which is final, and have the same confidence at any threshold', () => {
  const options = { vocabulary, rewrites: { 'my order': 'my parcel', erm: '', pwd: 'secret word' } }
  const word = fc.constantFrom(
    ...'cancel cancle my ordr order erm pwd brew mate mtae ovria 220 qn450xt2 a , . 😊 subscrip tion'.split(' '),
  )
  fc.assert(
    fc.property(fc.array(word, { maxLength: 8 }), (words) => {
      const text = words.join(' ')
      const { corrected: result, corrections, suggestions } = corrector.correct(text, options)
      expect(applyCorrections(text, corrections)).toBe(result)
      corrections.forEach(({ start, end, original }, at) => {
        expect(original).toBe(text.slice(start, end))
        expect(start).toBeGreaterThanOrEqual(corrections[at - 1]?.end ?? 0)
      })
      expect(corrected(result, options)).toBe(result)
      const strict = corrector.correct(text, { ...options, minConfidence: 0.99 })
      expect(new Set([...strict.corrections, ...strict.suggestions])).toEqual(new Set([...corrections, ...suggestions]))
    }),
    { numRuns: 400 },
  )
})
