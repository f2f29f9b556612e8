import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Budget } from '../../../functions/engine/spelling/budget.ts'
import { Vocabulary } from '../../../functions/engine/spelling/lexicon/vocabulary.ts'
import { loadCorrector } from '../../../functions/engine/spelling/load.ts'
import { ListCache } from '../../../functions/engine/structures/list-cache.ts'
import { testModel } from '../../support/test-model.ts'

const corrector = await testModel.part(loadCorrector)
const corrected = (text, options) => corrector.correct(text, options).corrected

test.each([
  ['misspelling', 'I forgot my pasword', 'I forgot my password'],
  ['misspelling', 'the app on my fhone', 'the app on my phone'],
  ['misspelling', 'Plese cancle my ordr', 'Please cancel my order'],
  ['real-word', 'I received a message form the bank', 'I received a message from the bank'],
  ['apostrophe', 'I dont know', "I don't know"],
  ['elongation', 'I need some help pleeeaase', 'I need some help please'],
  ['spacing', 'cancelmyorder please', 'cancel my order please'],
  ['spacing', 'cancel my subscrip tion', 'cancel my subscription'],
  ['spacing', 'thanks alot', 'thanks a lot'],
])('mends a %s: %s', (kind, text, expected) => {
  const result = corrector.correct(text)
  expect(result.corrected).toBe(expected)
  expect(new Set(result.corrections.map((correction) => correction.kind))).toEqual(new Set([kind]))
})

test.each([
  ['I FORGOT MY PASWORD', 'I FORGOT MY PASSWORD'],
  ['Pasword?\r\n\t“my  pasword”…😊', 'Password?\r\n\t“my  password”…😊'],
  ['It’s late and I dont know', 'It’s late and I don’t know'],
  ["my subscripton's price", "my subscription's price"],
  ["I dont' know", "I don't know"],
  ["say 'I dont' now", "say 'I don't' now"],
  ['cafe\u0301 pasword', 'cafe\u0301 password'],
  ['cancel myOrder, CancelMy order', 'cancel myOrder, CancelMy order'],
])('keeps the manner of %j', (text, expected) => {
  expect(corrected(text)).toBe(expected)
})

test.each([
  'see pasword.com/ordr or mail ordr@pasword.org',
  '@pasword #pasword pasword_1 pasword42 `my pasword`',
  'lol plz ughhhh',
  'hola quiero cancelar mi orden por favor',
  'пароль パスワード',
  'please send the form back',
  'this is crapp',
  'constructor __proto__ toString',
  `my ${'pasword'.repeat(10)}`,
  '',
])('leaves %j alone', (text) => {
  expect(corrected(text)).toBe(text)
})

describe('options', () => {
  test("the caller's words are kept, and typos of them mended in the caller's case", () => {
    const vocabulary = ['Pasword Manager', 'ZephyrPay']
    expect(corrected('my pasword for zephrpay and ZephyrPya', { vocabulary })).toBe(
      'my pasword for ZephyrPay and ZephyrPay',
    )
    expect(corrected('my pasword')).toBe('my password')
  })

  test.each([
    ['both Zorpcards and my zorpcard', 'both Zorpcards and my zorpcard', ['zorpcard']],
    ['I have two zorpcrads', 'I have two Zorpcards', ['Zorpcard']],
    ['Ezorpp is late', 'eZorp is late', ['eZorp']],
    ['cancel my ordr', 'cancel my order', ['Express Order']],
  ])('%j keeps its ending and its case', (text, expected, vocabulary) => {
    expect(corrected(text, { vocabulary })).toBe(expected)
  })

  test('a vocabulary is indexed once, and again if it changes', () => {
    const cache = new ListCache((entries) => new Vocabulary(entries, corrector.model.lexicon, []))
    const entries = ['alpha', 'beta']
    const first = cache.get(entries)
    cache.get(['other'])
    expect(cache.get([...entries])).toBe(first)
    entries[1] = 'gamma'
    expect(cache.get(entries).spellings.has('gamma')).toBe(true)
  })

  test('an edit below the threshold is a suggestion', () => {
    const text = 'thanks alot'
    const [edit] = corrector.correct(text).corrections
    expect(corrected(text, { minConfidence: edit.confidence })).not.toBe(text)
    expect(corrector.correct(text, { minConfidence: edit.confidence + 0.01 })).toEqual({
      corrected: text,
      corrections: [],
      suggestions: [edit],
    })
  })

  test('only the given kinds are made', () => {
    expect(corrected('I dont know my pasword', { kinds: ['apostrophe'] })).toBe("I don't know my pasword")
  })

  test('earlier text is context, and is not corrected', () => {
    expect(corrected('wnt', { before: 'my pasword: something' })).toBe('went')
    expect(corrected('wnt to', { before: "I don't" })).toBe('want to')
  })
})

test('every typo of a large batch is mended, or the batch is refused', () => {
  const texts = Array(1000).fill('I forgot my pasword. '.repeat(8))
  expect(corrector.correctAll(texts).flatMap(({ corrections }) => corrections)).toHaveLength(8000)
  expect(() => corrector.correctAll(texts, {}, new Budget(10_000))).toThrow(
    expect.objectContaining({ code: 'limit_exceeded' }),
  )
})

test('tells what a word stands for in its context', () => {
  expect(corrector.intended('wnt', 'something wnt wrong').word).toBe('went')
  expect(corrector.intended('wnt', 'I wnt to cancel').word).toBe('want')
  expect(corrector.intended('qzxvkjw')).toBeUndefined()
})

describe('on texts with typos and odd characters', () => {
  const lines = readFileSync('test/fixtures/model/corpus.txt', 'utf8').trim().split('\n')
  const slip = fc.tuple(
    fc.nat(),
    fc.nat(1),
    fc.constantFrom('', 'e', 'S', ' ', '’', '😊', '\u0301', 'İ', '\r\n', '\ud800'),
  )
  const texts = fc
    .tuple(fc.constantFrom(...lines), fc.array(slip, { maxLength: 3 }))
    .map(([line, slips]) =>
      slips.reduce(
        (text, [place, cut, added]) =>
          text.slice(0, place % text.length) + added + text.slice((place % text.length) + cut),
        line,
      ),
    )

  test('edits are in order, name their originals, and are all that changes', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const result = corrector.correct(text)
        let [rebuilt, at] = ['', 0]
        for (const { start, end, original, replacement } of result.corrections) {
          expect(start).toBeGreaterThanOrEqual(at)
          expect(original).toBe(text.slice(start, end))
          expect(original).toMatch(/^\p{L}[\p{L}\p{M}'’ ]*$/u)
          expect(replacement).not.toBe(original)
          ;[rebuilt, at] = [rebuilt + text.slice(at, start) + replacement, end]
        }
        expect(rebuilt + text.slice(at)).toBe(result.corrected)
      }),
      { numRuns: 500 },
    )
  })

  test('correcting the result changes nothing', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const once = corrected(text)
        expect(corrected(once)).toBe(once)
      }),
      { numRuns: 500 },
    )
  })
})
