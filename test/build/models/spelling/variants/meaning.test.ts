/** What the learner must leave alone. Each made-up form is rarer, more informal and used alike, as a variant is. */
import { describe, expect, test } from 'vitest'
import { countContexts } from '../../../../../build/models/spelling/variants/contexts.ts'
import { findLanguages } from '../../../../../build/models/spelling/variants/languages.ts'
import { packVariants } from '../../../../../build/models/spelling/variants/pack.ts'
import { learnStandards } from '../../../../../build/models/spelling/variants/standards.ts'
import { respellingFormat } from '../../../../../functions/engine/spelling/variants/format.ts'
import { Variants } from '../../../../../functions/engine/spelling/variants/variants.ts'
import {
  DEVANAGARI,
  inInformalMessages,
  LATIN,
  madeUpLanguage,
  withForms,
} from '../../../../support/made-up-language.ts'
import { corpusOf } from '../../../../support/sentences.ts'

const corpusOfLines = (lines) =>
  corpusOf(
    lines.map((line) => line.split(' ')),
    5,
  )

async function learn(messages) {
  const corpus = corpusOfLines(messages)
  const learned = learnStandards(corpus, countContexts(corpus, 16), new Set(), () => {})
  const respelling = respellingFormat.decode(respellingFormat.encode(learned.respelling))
  return { corpus, listed: learned.variants, model: new Variants(await packVariants([], learned), respelling) }
}

function expectVariantsLearned({ corpus, listed }, { standardOf }) {
  const present = corpus.words.filter((word) => standardOf.has(word))
  const right = present.filter((word) => listed.get(word)?.standard === standardOf.get(word))
  expect(right.length).toBeGreaterThan(0.9 * present.length)
}

const latin = madeUpLanguage(LATIN, 0.4)

describe('a piece that carries meaning is never dropped', () => {
  const prefix = (piece) => (word, gap) => piece + gap + word
  const suffix = (piece) => (word, gap) => word + gap + piece

  test.each([
    ['a letter that is also a word, in front', latin, prefix('z'), 0.3],
    ['a letter that is also a word, behind', latin, suffix('z'), 0.3],
    ['a bound prefix', latin, prefix('z'), 0],
    ['a bound suffix', latin, suffix('z'), 0],
    ['a vowel in front', latin, prefix('a'), 0],
    ['a prefix that can double the first letter', latin, prefix('m'), 0],
    ['a suffix that can double the last letter', latin, suffix('a'), 0],
    ['two vowels behind', latin, suffix('ia'), 0],
    ['a syllable with a stem’s first consonant', latin, (word) => `${word[0]}e${word}`, 0],
    ['a prefix in another script', madeUpLanguage(DEVANAGARI, 0.4), prefix('ज'), 0.3],
  ])('%s', async (_, language, join, shareApart) => {
    const stems = new Set(language.words.slice(0, 120))
    const learned = await learn(
      inInformalMessages(language, 0.4, (word, random) =>
        stems.has(word) ? join(word, random() < shareApart ? ' ' : '') : word,
      ),
    )
    expect(language.words.filter((word) => learned.corpus.words.includes(join(word, ''))).length).toBeGreaterThan(20)
    for (const word of language.words) {
      const typed = join(word, '')
      expect(learned.model.standardOf(typed)?.standard, typed).not.toBe(word)
      expect(learned.model.dropsMeaning(typed, word), typed).toBe(true)
    }
    expectVariantsLearned(learned, language)
  })

  test('a common word that is joined to only a few others', async () => {
    const stems = latin.unvaried.slice(0, 8)
    const { model } = await learn(
      inInformalMessages(latin, 0.5, (word, random) =>
        stems.includes(word) ? `t${random() < 0.3 ? ' ' : ''}${word}` : word,
      ),
    )
    for (const word of stems) expect(model.standardOf(`t${word}`)?.standard).not.toBe(word)
  })
})

describe('two languages in one corpus', () => {
  const other = madeUpLanguage({ consonants: [...'fhjvwzcrt'], vowels: LATIN.vowels, plural: 'n' }, 0, 4)
  /** The first language's informal writers also change a last vowel to this one. */
  const respell = (word) => `${word.slice(0, -1)}o`

  test('are told apart, even with the same letters', () => {
    const twin = madeUpLanguage(LATIN, 0, 5)
    const corpus = corpusOfLines([...latin.messages, ...twin.messages.slice(0, 1000)])
    const languages = findLanguages(corpus, 'aeiou').map(({ words }) => new Set(words.map((id) => corpus.words[id])))
    const shareIn = (found, { words }) => words.filter((word) => found.has(word)).length / words.length
    expect(languages).toHaveLength(2)
    expect(shareIn(languages[0], latin)).toBeGreaterThan(0.95)
    expect(shareIn(languages[1], twin)).toBeGreaterThan(0.9)
  })

  test.each([0.05, 0.4])('informal writers are no second language, at a share of %d', (share) => {
    expect(findLanguages(corpusOfLines(madeUpLanguage(LATIN, share).messages), 'aeiou')).toHaveLength(1)
  })

  test("one language's habits do not respell the other's words", async () => {
    const paired = new Set(other.words.slice(0, 60))
    const messages = withForms(other, (word) => (paired.has(word) ? [word, word, respell(word)] : [word]))
    const learned = await learn([...latin.messages, ...messages.slice(0, 1500)])
    expect([...paired].map(respell).filter((word) => learned.listed.has(word))).toEqual([])
    expectVariantsLearned(learned, latin)
  })

  test('a word that informal writers borrow is not turned into its cognate', async () => {
    const cognates = latin.unvaried.slice(0, 20)
    const foreignOf = (word) =>
      other.words.indexOf(word) < cognates.length ? cognates[other.words.indexOf(word)] : undefined
    const foreign = withForms(other, (word) => [foreignOf(word) ? respell(foreignOf(word)) : word])
    const borrowing = inInformalMessages(latin, 0.7, (word) => (cognates.includes(word) ? respell(word) : word))
    const abroad = foreign.slice(0, 600)
    const learned = await learn([...borrowing, ...abroad])
    const usesIn = (lines, word) => lines.filter((line) => line.includes(word)).length
    const inBoth = cognates.map(respell).filter((word) => usesIn(abroad, word) > usesIn(borrowing, word) / 5)
    expect(inBoth.length).toBeGreaterThan(10)
    expect(inBoth.filter((word) => learned.listed.has(word))).toEqual([])
    expectVariantsLearned(learned, latin)
  })
})
