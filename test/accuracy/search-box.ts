/**
 * Misspelt queries and prefixes on a catalogue, beside MiniSearch. Constants were set on `department-store` alone.
 *
 *     node test/accuracy/search-box.ts [CATALOGUE] [--products N] [--mistakes]
 */
import { parseArgs } from 'node:util'
import { openModel } from '../../build/artifacts/read.ts'
import { loadCompleter } from '../../functions/engine/completion/completer.ts'
import { Budget } from '../../functions/engine/spelling/budget.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { wordsOf } from '../../functions/engine/text/tokenize.ts'
import { evalLines } from '../bench/measure.ts'
import { rounded } from './sets.ts'
import { buildShop, miniSearchOf, misspeltQueries, multiply, prefixes, titlesOf, writtenQueriesOf } from './shop.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { products: { type: 'string' }, mistakes: { type: 'boolean' } },
})
const [name = 'specialist-shops'] = positionals
const titles = values.products ? multiply(titlesOf(name), Number(values.products)) : titlesOf(name)
const count = values.products ? 400 : 2000
const { model } = await buildShop('shop', titles)
const [corrector, completer] = [await model.part(loadCorrector), await model.part(loadCompleter)]
const general = await (await openModel('en')).part(loadCorrector)
const autoSuggest = miniSearchOf(titles)

function percent(pairs, answer, isRight, shows) {
  const wrong = pairs
    .map(([typed, meant]) => [typed, meant, answer(typed)])
    .filter(([, meant, got]) => !isRight(got, meant))
  if (shows && values.mistakes) for (const row of wrong.slice(0, 45)) console.log(row.join(' | '))
  return rounded(100 - (100 * wrong.length) / pairs.length)
}

const mended = (text) => corrector.correct(text).corrected
const isExact = (got, meant) => got.toLowerCase() === meant
/** MiniSearch gives terms in any order and without their marks, and may add more, so it only has to have the right ones. */
const termsOf = (text) => text.split(/[\s\p{P}]+/u).filter(Boolean)
const hasTerms = (got, meant) => termsOf(meant).every((term) => got.includes(term))
const bestTerms = (fuzzy) => (text) => autoSuggest(text, { fuzzy, prefix: true })[0]?.terms ?? []
const correction = (pairs) => ({
  nearword: percent(pairs, mended, isExact, true),
  'MiniSearch 0.2': percent(pairs, bestTerms(0.2), hasTerms),
  'MiniSearch 0.4': percent(pairs, bestTerms(0.4), hasTerms),
})

const hasWord = (texts, word) => texts.some((text) => wordsOf(text).includes(word))
const fiveOf = (fuzzy) => (text) =>
  autoSuggest(text, { fuzzy })
    .slice(0, 5)
    .map(({ suggestion }) => suggestion)
const completed = (text) => completer.complete(text, 5, new Budget()).map(({ text }) => text)
const begun = prefixes(titles, count)
const random = misspeltQueries(titles, count)
const messages = evalLines('clean.txt').slice(0, count)

console.log(`${name}: ${titles.length} products`)
console.table({
  'Written misspellings mended': correction(writtenQueriesOf(name)),
  'Random misspellings mended': correction(random),
  'Right queries kept': correction(random.map(([, meant]) => [meant, meant])),
  'Word among five completions': {
    nearword: percent(begun, completed, hasWord, true),
    'MiniSearch 0.2': percent(begun, fiveOf(0.2), hasWord),
    'MiniSearch 0.4': percent(begun, fiveOf(0.4), hasWord),
  },
  'Other messages as en has them': {
    nearword: percent(
      messages.map((text) => [text, general.correct(text).corrected.toLowerCase()]),
      mended,
      isExact,
      true,
    ),
  },
})
