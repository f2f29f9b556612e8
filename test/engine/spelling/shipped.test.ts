/** What `en` does with its real network and ranker. */
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { buildShippedCorrector } from '../../support/shipped-corrector.ts'

const corrector = await buildShippedCorrector()
const corrected = (text, options) => corrector.correct(text, options).corrected

describe('leaves alone', () => {
  const cases = {
    'a word with an odd apostrophe': ['she doesn´t live here', 'we hadn‘t heard', "they couldn''t come"],
    'a word with an escape or a broken encoding': [
      'he doesn&#39;t mind',
      'we hadn&rsquo;t heard',
      'she doesnâ€™t mind',
      'he doesn\ufffdt mind',
      'he doesn?t mind',
      "he doesn 't mind",
    ],
    'a word with something invisible in it': ['a new apart\u200bment', 'a new apart\ufeffment', 'a new apart&shy;ment'],
    'a word that is hyphenated at a line end': [
      'the state-\nment is here',
      'the state-\r\n> ment is here',
      'the state- ment is here',
    ],
    'a word with letters in markup': ['press [s]ubmit now', 'choose (e)xport', 'then <u>s</u>ubmit it'],
    'a word that is cut short': ["they keep callin' me", 'I was wonderin’ about it', 'it says subscriptio…'],
    'code and templates': [
      'Dear {{ recipent name }}, welcome',
      'send {"delivry date": "tomorow"} to it',
      'the "adress line": null',
      '<img alt="my pasword" src=x>',
      'set titel="my pasword" there',
      'run `` git comit `` now',
      '~~~js\nlet respnse = recieve\n~~~',
      '```\nlet respnse = recieve',
      'use <code>recieve it</code> here',
    ],
    'a path': ['open the folder reports/invocies', 'see docs/instalation'],
    'an announced value': [
      'the password is sunshyne',
      'my wifi password: yelow bananna',
      'try the code SUMER at checkout',
      'enter voucher freedelivery',
      'the password for my account is dolfin',
    ],
    'a misspelling that is talked about': [
      'is "seperate" right',
      'the menu says "fresh tomatos daily"',
      'is it calender or calendar',
      'how do I spell neccessary',
    ],
    'a name': ['please ask Thsi Oyelaran about it', 'the room is for Wen Yu Tsai'],
    'two short words that are right apart': ['sign in to the app'],
    'a word that begins a clause': ['if it takes longer then call me', 'if the price is higher then forget it'],
    'one letter over and over': ['zzzzzz'],
    'an id': ['my customer id is on the letter', 'the seat is b3', 'I need an a4 sheet'],
    'another language': ['donde esta mi paquete', 'je veux un remboursement', 'meine karte ist gesperrt'],
  }
  test.each(Object.entries(cases).flatMap(([kind, texts]) => texts.map((text) => [kind, text])))(
    '%s: %j',
    (_, text) => {
      expect(corrected(text)).toBe(text)
    },
  )

  test('the answer to a prompt for a code, but not to any other', () => {
    expect(corrected('wintr', { before: 'Please enter your discount code.' })).toBe('wintr')
    expect(corrected('tomorow', { before: 'When shall we deliver?' })).toBe('tomorrow')
  })
})

test.each([
  ['real-word', 'how much does a ticket coat', 'how much does a ticket cost'],
  ['real-word', 'what is the weather lie today', 'what is the weather like today'],
  ['real-word', 'please set an alarm for tomorrow mourning', 'please set an alarm for tomorrow morning'],
  ['real-word', 'that is more then enough', 'that is more than enough'],
  ['spacing', 'what timenis it', 'what time is it'],
  ['spacing', 'can you sen dme the bill', 'can you send me the bill'],
  ['misspelling', 'the link is br0ken', 'the link is broken'],
  ['misspelling', 'hange my seat please', 'change my seat please'],
  ['apostrophe', 'she doesn;t know', "she doesn't know"],
  ['misspelling', 'ask about pickup/delivry', 'ask about pickup/delivery'],
  ['misspelling', 'it never arived.Please help', 'it never arrived.Please help'],
  ['misspelling', 'it is <b>definitly</b> broken', 'it is <b>definitely</b> broken'],
  ['misspelling', 'my password is not wroking', 'my password is not working'],
  ['misspelling', 'the code is incorect', 'the code is incorrect'],
])('mends a %s: %s', (kind, text, expected) => {
  const { corrected, corrections } = corrector.correct(text)
  expect(corrected).toBe(expected)
  expect(corrections.map((correction) => correction.kind)).toEqual([kind])
})

test.each([
  ['my aunt teached me to sew', 'my aunt taught me to sew'],
  ['the driver taked a wrong turn', 'the driver took a wrong turn'],
  ['we have runned out of paper', 'we have run out of paper'],
])('a regular ending on an irregular verb keeps the verb and its tense: %s', (text, expected) => {
  expect(corrected(text)).toBe(expected)
})

test('an announcer counts even when it is misspelt', () => {
  expect(corrected('my pasword is sunshyne')).toBe('my password is sunshyne')
})

test('the network reads the earlier text', () => {
  const likeliest = (before) => corrected('wnt', { before, minConfidence: 0 })
  expect([likeliest('Last summer we all'), likeliest("I don't")]).toEqual(['went', 'want'])
})

test('a suggestion keeps a possessive', () => {
  expect(corrector.suggest("custmer's", 1).suggestions[0].word).toBe("customer's")
})

/** A change to a feature, a cost or a kernel moves these. If that is meant, fit the ranker again. */
test('the confidences are those that the ranker was fitted to give', () => {
  const texts = [
    'I wnt to cancel',
    'what is the weather lie today',
    'its been a week',
    'send it to Marek Jonsn',
    'a rain coat for hikng',
  ]
  const confidences = texts.flatMap((text) =>
    corrector
      .correct(text, { minConfidence: 0.05 })
      .corrections.map(({ replacement, confidence }) => `${replacement} ${confidence.toFixed(2)}`),
  )
  expect([...confidences, corrector.suggest('helo', 1).suggestions[0].confidence.toFixed(2)]).toMatchInlineSnapshot(`
    [
      "want 1.00",
      "like 1.00",
      "it's 0.93",
      "Johnson 0.56",
      "raincoat 0.84",
      "hiking 0.97",
      "0.62",
    ]
  `)
})

describe('on texts with slips', () => {
  const lines = readFileSync('test/fixtures/model/corpus.txt', 'utf8').trim().split('\n')
  const slip = fc.tuple(
    fc.nat(),
    fc.nat(1),
    fc.constantFrom('', '', 'e', 't', 'n', 'S', ' ', ' ', '’', '3', ';', '.', '/', '"'),
  )
  const mistype = (text, [place, cut, added]) =>
    text.slice(0, place % text.length) + added + text.slice((place % text.length) + cut)
  const texts = fc
    .tuple(fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 2 }), fc.array(slip, { maxLength: 4 }))
    .map(([sentences, slips]) => slips.reduce(mistype, sentences.join(' ')))

  test('correcting the result changes nothing', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const once = corrected(text)
        expect(corrected(once)).toBe(once)
      }),
      { numRuns: 1000 },
    )
  })

  test('an edit has the same confidence at any threshold', () => {
    const edits = (text, minConfidence) => {
      const { corrections, suggestions } = corrector.correct(text, { minConfidence })
      return [...corrections, ...suggestions].sort((a, b) => a.start - b.start)
    }
    fc.assert(
      fc.property(texts, fc.double({ min: 0.15, max: 1, noNaN: true }), (text, threshold) => {
        expect(edits(text, threshold)).toEqual(edits(text, 0.5))
      }),
      { numRuns: 300 },
    )
  })

  test('a text is corrected the same in any batch', () => {
    const batch = fc.sample(texts, 50)
    expect(corrector.correctAll(batch)).toEqual(
      batch
        .toReversed()
        .map((text) => corrector.correct(text))
        .toReversed(),
    )
  })
})
