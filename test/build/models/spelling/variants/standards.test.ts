import { expect, test } from 'vitest'
import { countContexts } from '../../../../../build/models/spelling/variants/contexts.ts'
import { learnStandards } from '../../../../../build/models/spelling/variants/standards.ts'
import { findVowels } from '../../../../../build/models/spelling/variants/vowels.ts'
import { respellingFormat } from '../../../../../functions/engine/spelling/variants/format.ts'
import { Respeller } from '../../../../../functions/engine/spelling/variants/respeller.ts'
import { DEVANAGARI, LATIN, madeUpLanguage } from '../../../../support/made-up-language.ts'
import { corpusOf } from '../../../../support/sentences.ts'

function learn(messages, kept = []) {
  const corpus = corpusOf(
    messages.map((message) => message.split(' ')),
    5,
  )
  return { corpus, ...learnStandards(corpus, countContexts(corpus, 16), new Set(kept), () => {}) }
}

const language = madeUpLanguage(LATIN, 0.4)
const { corpus, variants, respelling } = learn(language.messages)

test.each([LATIN, DEVANAGARI])('vowels are found in any alphabet: %#', (alphabet) => {
  const { unvaried } = madeUpLanguage(alphabet, 0)
  expect([...findVowels(unvaried)].sort()).toEqual(alphabet.vowels.toSorted())
})

test('dropped vowels, elongations and a regular change lead to the standard spelling, and endings do not', () => {
  const present = corpus.words.filter((word) => language.standardOf.has(word))
  for (const [variant, { standard }] of variants) expect(standard, variant).toBe(language.standardOf.get(variant))
  expect(variants.size).toBeGreaterThan(0.95 * present.length)
  expect(present.length).toBeGreaterThan(100)
})

test('careful writing has no variants, however like each other its words are', () => {
  expect([...learn(madeUpLanguage(LATIN, 0).messages).variants]).toEqual([])
})

test('a word that the recipe keeps is no variant', () => {
  const [variant] = variants.keys()
  expect(learn(language.messages, [variant]).variants.has(variant)).toBe(false)
})

test('variants that the corpus lacks are respelt by the same habits, and new words are not', () => {
  const respeller = new Respeller(respellingFormat.decode(respellingFormat.encode(respelling)))
  for (const word of language.unvaried.filter((word) => corpus.words.includes(word))) {
    for (const typed of [language.shorten(word), word + word.at(-1).repeat(6)]) {
      expect(respeller.respell(typed)).toEqual({
        standard: word,
        confidence: expect.toSatisfy((value) => value > 0.5),
      })
    }
    if (!corpus.words.includes(`${word}s`)) expect(respeller.respell(`${word}s`)).toBeUndefined()
  }
})
