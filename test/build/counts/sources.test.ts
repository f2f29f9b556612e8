/** Nothing of a corpus is kept unless enough messages, or writers, have it. */
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readCorpus } from '../../../build/counts/corpus.ts'
import { WordCounter } from '../../../build/counts/word-counter.ts'
import { findCollocations } from '../../../build/models/relevance/collocations.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { silentStage } from '../../../build/support/progress.ts'
import { Random } from '../../../build/support/random.ts'
import { folderWith } from '../../support/folder.ts'

const NAMES = ['Ada', 'Bram', 'Cleo', 'Dov', 'Elke', 'Faruk']
const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday']
const THINGS = ['parcel', 'invoice', 'voucher', 'receipt', 'refund', 'ticket']
const ORDINARY = THINGS.map((thing) => `where is my ${thing}`)

function corpusOf(name, content, settings = {}) {
  const folder = folderWith({ [name]: content })
  const recipe = parseRecipe({ name: 'test', corpus: { files: [name], ...settings } }, 'recipe')
  return readCorpus({ recipe, locate: (path) => join(folder, path), stage: silentStage })
}
const records = (messages) => messages.map((message) => JSON.stringify(message)).join('\n')

const wrapped = (text, words) => text.replace(new RegExp(`((?:\\S+ ){${words}})`, 'g'), '$1\n> ')

describe.each([
  ['a short message', 'passphrase is marzipan'],
  ['a sentence', 'My passphrase is marzipan and I cannot get in'],
  [
    'several sentences',
    'Hello there. My passphrase is marzipan, and it has stopped working since the update! Please help',
  ],
])('%s counts once', (_, message) => {
  test.each([
    ['as it is', () => message],
    ['under quote marks', (n) => `Thanks ${NAMES[n]}.\n${'>'.repeat(n + 1)} ${message}`],
    ['in other case, with a number', (n) => `${n % 2 ? message.toUpperCase() : message.toLowerCase()} ${n}`],
    ['re-wrapped', (n) => `${NAMES[n]} asks\n> ${wrapped(message, n + 2)}`],
    ['after its writer', (n) => `On ${DAYS[n]}, Ida Marzipan <ida@example.com> wrote: ${message}`],
    ['below its writer', (n) => `Am ${DAYS[n]} um 10:30 schrieb Ida Marzipan <ida@example.com>:\n> ${message}`],
    ['after a label', (n) => `Forwarded by ${NAMES[n]}: ${message}`],
    ['in quotation marks', (n) => `${NAMES[n]} heard “${message}” on ${DAYS[n]}`],
  ])('%s', async (_, quote) => {
    const messages = [...ORDINARY, ...NAMES.map((_, n) => quote(n)), message]
    for (const corpus of [await corpusOf('a.txt', messages.join('\n')), await corpusOf('a.jsonl', records(messages))]) {
      expect(corpus.words).toContain('where')
      expect(corpus.words).not.toContain('marzipan')
    }
  })
})

test('a long run of words counts once, though nothing marks it as quoted', async () => {
  const secret = 'the key to the side door is under the marzipan tin'
  const corpus = await corpusOf('a.txt', [...ORDINARY, ...NAMES.map((name) => `${name} said ${secret}`)].join('\n'))
  expect(corpus.rare.get('marzipan')).toBe(1)
})

test('sentences that share a stock phrase all count', async () => {
  const corpus = await corpusOf('a.txt', THINGS.map((thing) => `can you please resend my zappo ${thing}`).join('\n'))
  expect(corpus.counts[corpus.words.indexOf('zappo')]).toBe(THINGS.length)
})

test('one message is one source, however often it says a word', async () => {
  const message = THINGS.map((thing) => `Marzipan sent the ${thing}.`).join(' ')
  expect((await corpusOf('a.txt', [...ORDINARY, message].join('\n'))).words).not.toContain('marzipan')
})

describe('with a column of writers', () => {
  const rows = THINGS.flatMap((thing, n) => [
    { who: n % 2 ? 'ida' : ' IDA', text: `marzipan wants the ${thing}` },
    { who: '', text: `nougat lost a ${thing}` },
    { who: NAMES[n], text: `where is my ${thing}` },
  ])
  test.each([
    ['a.csv', ['who,text', ...rows.map(({ who, text }) => `${who},${text}`)].join('\n')],
    ['a.jsonl', records(rows)],
    ['a.json', JSON.stringify({ messages: rows })],
  ])('each counts once, and so do all who are not named (%s)', async (name, content) => {
    expect((await corpusOf(name, content)).words).toEqual(expect.arrayContaining(['marzipan', 'nougat']))
    expect((await corpusOf(name, content, { authorColumn: 'who' })).words).toEqual(['where', 'is', 'my'])
    await expect(corpusOf(name, content, { authorColumn: 'whom' })).rejects.toThrow('"whom"')
  })
})

test('two common words collocate only if enough sources have them together', async () => {
  const filler = Array.from(
    { length: 300 },
    (_, n) => `filler${'abcdefghijklmnopqrst'[n % 20]}${'abcdefghijklmno'[Math.floor(n / 20)]}`,
  )
  const apart = THINGS.flatMap((thing) => [`marzipan ${thing}`, `${thing} avenue`, `gift card ${thing}`])
  const together = THINGS.map((thing) => `Marzipan avenue ${thing}.`).join(' ')
  const corpus = await corpusOf('a.txt', [...filler, ...apart, together].join('\n'))
  const found = findCollocations(
    corpus,
    () => true,
    { window: 4, minCount: 3 },
    () => {},
  )
  expect(found.get('gift').map(({ word }) => word)).toEqual(['card'])
  expect(found.get('marzipan')).toEqual([])
})

test.each([
  ['with sentences', '. ', 1500],
  ['without punctuation', ' ', 1500],
  ['longer than a chunk', '. ', 20_000],
])('one long line %s is running text', async (_, stop, sentences) => {
  const random = new Random(1)
  const words = [...NAMES, ...DAYS, ...THINGS]
  const line = Array.from({ length: sentences / 10 }, () =>
    Array.from({ length: 25 }, () => random.pick(words)).join(' '),
  )
  expect((await corpusOf('book.txt', `${line.join(stop).slice(0, 12 * sentences)}\n`)).words.length).toBe(words.length)
})

test('of short sentences, the words kept are those that enough writers were the first to use', () => {
  const sentence = fc.array(fc.constantFrom(...'abcdefgh'), { minLength: 1, maxLength: 4 })
  const messages = fc.array(fc.tuple(sentence, fc.constantFrom(...NAMES)), { maxLength: 40, size: 'max' })
  fc.assert(
    fc.property(messages, fc.integer({ min: 2, max: 4 }), (messages, minCount) => {
      const counter = new WordCounter(minCount)
      const seen = new Set()
      const writers = new Map()
      for (const [at, [words, writer]] of messages.entries()) {
        // A word of its own after each message keeps the runs that cross messages from recurring.
        counter.add(`${words.join(' ')}. z${'z'.repeat(at)}`, writer)
        if (seen.has(words.join())) continue
        seen.add(words.join())
        for (const word of words) writers.set(word, (writers.get(word) ?? new Set()).add(writer))
      }
      const expected = [...writers.keys()].filter((word) => writers.get(word).size >= minCount)
      expect(counter.finish().words.toSorted()).toEqual(expected.sort())
    }),
  )
})
