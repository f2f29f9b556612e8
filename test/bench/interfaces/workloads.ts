/** Requests for every operation, of the usual size and of ten times that. They are drawn from text that no setting was chosen on. */
import { Random } from '../../../build/support/random.ts'
import { misspeltQueries, mistype, prefixes } from '../../accuracy/shop.ts'
import { evalLines } from '../measure.ts'

/** Requests are taken in turn, so that no cache of the processor's flatters one that is repeated. */
const REQUESTS_EACH = 60

export async function drawWorkloads(engine, titles) {
  const random = new Random(1)
  const many = (count, draw) => Array.from({ length: count }, () => draw())
  const pickerOf = (items) => () => random.pick(items)

  const messages = evalLines('corpora', 'banking.txt').filter(({ length }) => length <= 120)
  const message = pickerOf(messages)
  const spanish = pickerOf(evalLines('languages', 'es.jsonl').map((line) => JSON.parse(line).text.slice(0, 120)))
  const words = [...new Set(messages.join(' ').match(/\b[a-z]{4,}\b/g))]
  const word = pickerOf(words)
  const typo = () => mistype(word(), random)
  const noisy = () => `${message()} ${typo()}`
  const passage = (count, draw = message) => many(count, draw).join(' ')
  const query = pickerOf(misspeltQueries(titles, 500).map(([typed]) => typed))
  const begun = pickerOf(prefixes(titles, 500).map(([typed]) => typed))
  const synsets = (await Promise.all(many(200, word).map((word) => engine.synsetsOf({ word })))).flatMap(
    ({ synsets }) => synsets.map(({ name }) => name),
  )
  const synset = pickerOf(synsets)
  const brands = titles.map((title) => title.split(' ', 2).join(' '))

  /** The operation, what is asked, and a request that is `times` the usual size. One without `times` has only one size. */
  const kinds = [
    ['correct', '1 message with a typo', (times) => ({ text: passage(times, noisy) })],
    ['correct', '100 messages', (times) => ({ texts: many(100 * times, message) })],
    ['correct', '100 own words', (times) => ({ text: noisy(), vocabulary: brands.slice(0, 100 * times) })],
    ['correct', 'auto, 1 message', (times) => ({ model: 'auto', text: passage(times, random.pick([noisy, spanish])) })],
    [
      'correct',
      'auto, 100 messages',
      (times) => ({ model: 'auto', texts: many(100 * times, () => random.pick([message, spanish])()) }),
    ],
    ['correct', 'catalogue, 1 message', (times) => ({ model: 'shop', text: passage(times, noisy) })],
    ['correct', 'by vote, 1 message', (times) => ({ method: 'embedding-vote', text: passage(times, noisy) })],
    ['didYouMean', 'catalogue, 1 query', (times) => ({ model: 'shop', text: passage(times, query).slice(0, 256) })],
    ['complete', '5 completions', (times) => ({ text: `${word()} ${word().slice(0, 4)}`, limit: 5 * times })],
    ['complete', 'catalogue, 5 completions', (times) => ({ model: 'shop', text: begun(), limit: 5 * times })],
    ['suggest', '5 suggestions', (times) => ({ word: typo(), limit: 5 * times })],
    ['similarity', 'of 1 word', (times) => ({ a: passage(times, word), b: passage(times, word) })],
    ['similarities', '100 pairs', (times) => ({ pairs: many(100 * times, () => [word(), word()]) })],
    ['neighbors', '10 words', (times) => ({ word: word(), limit: 10 * times })],
    ['analogy', '10 words', (times) => ({ a: word(), b: word(), c: word(), limit: 10 * times })],
    ['synonyms', '10 words', (times) => ({ word: word(), limit: 10 * times })],
    ['vector', 'of 1 word', (times) => ({ word: passage(times, word) })],
    ['vectorInContext', '100 messages', (times) => ({ texts: many(100 * times, message) })],
    ['rank', '100 that came before', (times) => ({ query: noisy(), candidates: messages.slice(0, 100 * times) })],
    ['rank', '100 new', (times) => ({ query: noisy(), candidates: many(100 * times, message) })],
    ['synsetsOf', '1 word', () => ({ word: word() })],
    ['synset', '1 synset', () => ({ name: synset() })],
    ['hypernymPaths', '1 synset', () => ({ name: synset() })],
    ['synsetSimilarity', '2 words', () => ({ a: word(), b: word() })],
    ['oneHot', '1 message', (times) => ({ text: passage(times) })],
    ['tfidf', '100 messages', (times) => ({ documents: many(100 * times, message) })],
    ['keywords', '1 message', (times) => ({ text: passage(times) })],
    ['cooccurrence', '100 messages', (times) => ({ documents: many(100 * times, message) })],
    ['collocations', '10 words', (times) => ({ word: word(), limit: 10 * times })],
  ]
  return kinds.flatMap(([operation, label, draw]) =>
    (draw.length > 0 ? [1, 10] : [1]).map((times) => ({
      operation,
      label: `${operation}, ${label}${times > 1 ? ` × ${times}` : ''}`,
      requests: many(REQUESTS_EACH, () => draw(times)),
    })),
  )
}
