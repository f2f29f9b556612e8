import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isWord, keyOf, tokenize, wordsOf } from '../../../functions/engine/text/tokenize.ts'

const ofKind = (kind, text) =>
  tokenize(text).flatMap((token) => (token.kind === kind ? [text.slice(token.start, token.end)] : []))

test.each([
  ["Don’t stop, it's FINE!", ["don't", 'stop', "it's", 'fine']],
  ['(well-known) "quotes"—dashes…and,commas', ['well', 'known', 'quotes', 'dashes', 'and', 'commas']],
  ['thanks😊ok *really*', ['thanks', 'ok', 'really']],
  ['cafe\u0301 naïve', ['café', 'naïve']],
  ['मैं हिन्दी बोलता हूँ। আমি বাংলা', ['मैं', 'हिन्दी', 'बोलता', 'हूँ', 'আমি', 'বাংলা']],
  ['run `git comit -m` or\n```\nsome blok\n``` now', ['run', 'or', 'now']],
  ['isn´t and isn‘t', ["isn't", 'and', "isn't"]],
  ['a <b>bold</b> <a href="x y">link</a>', ['a', 'bold', 'link']],
  ['hi~~~ there ~~~', ['hi', 'there']],
  ['a\n~~~\nb c\n~~~\nd', ['a', 'd']],
  ['\ufeffone; two;three', ['one', 'two', 'three']],
  ['one ` tick\nthen ` another', ['one', 'tick', 'then', 'another']],
])('finds the words of %j', (text, words) => {
  expect(wordsOf(text)).toEqual(words)
})

test.each([
  'https://exampel.com/a,b?x=y',
  'exampel.co.uk',
  'jo.blogs@exampel.org',
  '@some_one',
  '@somone',
  '#thrusday',
  'ZR-90417',
  '12kg',
  '$HOME',
  '~/docs/reprot',
  'C:\\Temp',
  'reprot.pdf',
  'getUser()',
  'snake_case',
  '--verbos',
  '.gitignore',
  'f**k',
  '&amp;',
  ':tada:',
  '{{ first name }}',
  '{"a b": {"c": "d e"}}',
  'title="a b"',
  '``a ` b``',
  'hadn&#39;t',
  "hadn''t",
  'hadn;t',
  'hadnâ€™t',
  'apart\u200bment',
  'apart-\nment',
  '[e]xport',
  'x'.repeat(65),
])('keeps %s out of the words', (chunk) => {
  expect(ofKind('opaque', `see ${chunk} now`)).toEqual([chunk])
  expect(wordsOf(`see ${chunk}, now`)).toEqual(['see', 'now'])
})

test('ends sentences at stops and line ends, but not inside a link', () => {
  expect(ofKind('stop', 'Hi. See a.com/x?y. Really?!\r\nBye')).toEqual(['.', '.', '?!', '\n'])
})

const texts = fc.string({
  unit: fc.constantFrom(...'abZé\u0301\'’´ .,;-`~{}<>"=@1/\n\u200b\u200d😊\ud800'),
  maxLength: 40,
})

test('tokens are in order, and a word is keyed by its own text', () => {
  fc.assert(
    fc.property(texts, (text) => {
      let end = 0
      for (const token of tokenize(text)) {
        expect(token.start).toBeGreaterThanOrEqual(end)
        expect(token.end).toBeGreaterThan(token.start)
        end = token.end
        if (token.kind !== 'word') continue
        expect(token.key).toBe(keyOf(text.slice(token.start, token.end)))
        expect(isWord(token.key)).toBe(true)
      }
    }),
    { numRuns: 1000 },
  )
})

test('the ASCII path finds the same words as the general one', () => {
  const chunks = fc.stringMatching(/^[a-cA-C][a-cA-C']{0,6}[.,:!]?$/)
  fc.assert(fc.property(chunks, (chunk) => void expect(wordsOf(chunk)).toEqual(wordsOf(`“${chunk}”`))))
})

test.each([
  ["``quoted''", 300],
  ['`stray', 3000],
  ['``stray', 3000],
])('%s does not hide the prose up to the next one', (mark, distance) => {
  const words = wordsOf(`${mark} ${'plain word '.repeat(distance / 10)}${mark}`)
  expect(words.filter((word) => word === 'plain')).toHaveLength(distance / 10)
})
