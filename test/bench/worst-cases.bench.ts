/**
 * The slowest known requests within the limits, in CPU time, from the request's bytes to the reply's. None may take a
 * second. `worst-texts` has the ranked corrector. An argument chooses the cases whose names contain it.
 */
import { createApp, modelsIn } from '../../build/runtime/node.ts'
import { Random } from '../../build/support/random.ts'
import { toHttpRequest } from '../../functions/client/request.ts'
import { MAX_UNKNOWN_WORDS } from '../../functions/engine/vectors/resolver.ts'
import { loadVectorTable } from '../../functions/engine/vectors/table.ts'
import { MAX_UNKNOWN_WORDS as MAX_VOTED_WORDS } from '../../functions/engine/vote/voter.ts'
import { LIMITS } from '../../functions/operations/limits.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { report } from './measure.ts'

const BUDGET_MS = 1000

const models = modelsIn()
const app = createApp(models, { access: 'open' })
const table = await loadVectorTable(await models.open(DEFAULT_MODEL))
const offered = table.offeredWords()

const random = new Random(1)
const many = (length, make) => Array.from({ length }, (_, at) => make(at))
const known = () => offered.at(random.below(offered.size))
const mash = (length, letters = 'eeaairsnntol') => many(length, () => random.pick(letters)).join('')
function unknown(make) {
  for (;;) {
    const word = make()
    if (!table.get(word)) return word
  }
}
const typo = () => unknown(() => known().replace(/(?<=..)./, mash(1)))
const runOn = (length) => many(length, known).join('').slice(0, length)
const affixed = () =>
  `${random.pick(['unre', 'dein', 'misin'])}${mash(5)}${random.pick(['ations', 'alities', 'ingers'])}`
const ideograph = () => String.fromCharCode(0x4e00 + random.below(20_000))

/** Words with spaces between them, up to a length. */
function fill(length, word) {
  let text = word()
  for (let next = word(); text.length + next.length < length; next = word()) text += ` ${next}`
  return text
}
const fullText = (word) => fill(LIMITS.characters, word)
const fullTexts = (word, count = LIMITS.texts) => many(count, () => fill(LIMITS.characters / count, word))
const fullTerm = (word) => fill(LIMITS.termCharacters, word)
const pairsOf = (terms, term) => many(terms >> 1, () => [term(), term()])

const SHORT_WORDS = ['to', 'of', 'in', 'it', 'is', 'an', 'on']
/** In the order that normalizing has to reverse. */
const STACKED_MARKS = `a${'\u0301\u0316'.repeat(99_999)}`
const UNKNOWN_WORDS = {
  typos: typo,
  'short mash': () => unknown(() => mash(5)),
  mash: () => mash(10),
  'stacked affixes': affixed,
  'words run together': () => runOn(24),
  'the longest words': () => runOn(48),
}
const forEachUnknown = (make) => Object.entries(UNKNOWN_WORDS).map(([kind, word]) => make(kind, word))
const inPhrases = (size, word) =>
  pairsOf(Math.floor(MAX_UNKNOWN_WORDS / size), () => many(size, word).join(' ').slice(0, LIMITS.termCharacters))
const voted = (word, knownBetween = 0) => ({
  method: 'embedding-vote',
  window: 0,
  text: many(MAX_VOTED_WORDS, () => [word(), ...many(knownBetween, known)].join(' '))
    .join(' ')
    .slice(0, LIMITS.characters),
})
const check = (fields) => ({ url: '/v2/check', method: 'POST', body: String(new URLSearchParams(fields)) })
const annotated = (count, part) => ({
  url: '/v2/check',
  method: 'POST',
  body: `data=${JSON.stringify({ annotation: many(count, part) })}`,
})

/** A name, an operation, and a function that makes its fields. With no operation, the function makes the HTTP request. */
const CASES = [
  ['known words', 'similarities', () => ({ pairs: pairsOf(2 * LIMITS.entries, () => random.pick(SHORT_WORDS)) })],
  ['phrases of known words', 'similarities', () => ({ pairs: pairsOf(780, () => fullTerm(() => mash(1))) })],
  ...forEachUnknown((kind, word) => [kind, 'similarities', () => ({ pairs: pairsOf(MAX_UNKNOWN_WORDS, word) })]),
  ...forEachUnknown((kind, word) => [
    `phrases of ${kind}`,
    'similarities',
    () => ({ pairs: inPhrases(kind.includes('words') ? 5 : 14, word) }),
  ]),
  ['full phrases of short mash', 'similarities', () => ({ pairs: inPhrases(42, UNKNOWN_WORDS['short mash']) })],
  [
    'typos among real words',
    'similarities',
    () => ({
      pairs: pairsOf(780, () => many(5, () => `${mash(6)} ${fill(42, () => random.pick(SHORT_WORDS))}`).join(' ')),
    }),
  ],
  [
    'three phrases of mash',
    'analogy',
    () => ({
      a: fullTerm(() => mash(5)),
      b: fullTerm(() => mash(5)),
      c: fullTerm(() => mash(5)),
      limit: 100,
      unfiltered: true,
    }),
  ],
  [
    'a phrase of one-letter words',
    'neighbors',
    () => ({ word: fullTerm(() => mash(1)), limit: 100, unfiltered: true }),
  ],
  [
    'mash in a context of mash',
    'vectorInContext',
    () => ({ word: fullTerm(() => mash(5)), context: fullText(() => mash(5)) }),
  ],
  [
    'typos in a context of short words',
    'vectorInContext',
    () => ({
      texts: many(LIMITS.texts, () => many(4, typo).join(' ')),
      context: fullText(() => random.pick(SHORT_WORDS)),
    }),
  ],
  ['a context of combining marks', 'vectorInContext', () => ({ word: 'ordr', context: STACKED_MARKS })],

  ['texts of known words', 'vectorInContext', () => ({ texts: fullTexts(known) })],
  [
    'texts that are all alike',
    'rank',
    () => ({ query: fill(190, () => 'x to y'), candidates: fullTexts(() => 'y to x') }),
  ],
  ['distinct known words', 'rank', () => ({ query: fullText(known), candidates: fullTexts(known) })],
  [
    'candidates that share a prefix',
    'rank',
    () => ({ query: fullText(() => `zorbla${mash(4)}`), candidates: fullTexts(() => `zorbla${mash(5)}`) }),
  ],
  [
    'distinct numbers',
    'rank',
    () => ({ query: fullText(known), candidates: fullTexts(() => String(random.below(1e4))) }),
  ],
  [
    'the shortest words',
    'rank',
    () => ({ query: fullText(known), candidates: fullTexts(() => mash(2, 'abcdefghijklmnopqrstuvwxyz')) }),
  ],
  ...forEachUnknown((kind, word) => [
    `${kind} in the candidates`,
    'rank',
    () => ({ query: `${fill(900, known)} ${typo()}`, candidates: fullTexts(word) }),
  ]),
  ...forEachUnknown((kind, word) => [
    `${kind} everywhere`,
    'rank',
    () => ({ query: fullText(word), candidates: fullTexts(word) }),
  ]),

  ...forEachUnknown((kind, word) => [`vote on ${kind}`, 'correct', () => voted(word)]),
  ['vote on long mash', 'correct', () => voted(() => mash(20))],
  ['vote on three letters, repeated', 'correct', () => voted(() => mash(14, 'eis'))],
  ['vote on another script', 'correct', () => voted(() => mash(10, 'ффббслщушдѥѡѩѲѳѮѴ'))],
  ['vote with the most voters', 'correct', () => voted(() => mash(10), 12)],

  ...[
    ['ideographs', ideograph],
    ['distinct words', () => mash(4, 'abcdefghijklmnopqrstuvwxyz')],
    ['few words', () => String.fromCharCode(0x4e00 + random.below(900))],
  ].flatMap(([kind, word]) => [
    [kind, 'cooccurrence', () => ({ documents: [fullText(word)], window: 100, weighting: 'distance' })],
    [kind, 'tfidf', () => ({ documents: fullTexts(word) })],
    [kind, 'oneHot', () => ({ text: fullText(word) })],
    [kind, 'keywords', () => ({ text: fullText(word), limit: LIMITS.entries })],
  ]),
  ['one long token', 'rank', () => ({ query: mash(LIMITS.characters), candidates: [mash(LIMITS.characters)] })],
  ['long tokens', 'rank', () => ({ query: fullText(() => runOn(128)), candidates: fullTexts(() => runOn(128)) })],
  ['combining marks', 'tfidf', () => ({ documents: [STACKED_MARKS] })],
  ['combining marks', 'keywords', () => ({ text: STACKED_MARKS })],
  ['combining marks', 'oneHot', () => ({ text: STACKED_MARKS })],
  ['combining marks', 'rank', () => ({ query: STACKED_MARKS, candidates: ['a'] })],
  ['unclosed code spans', 'keywords', () => ({ text: '``` `a\n'.repeat(28_000) })],
  ['brackets', 'keywords', () => ({ text: fullText(() => 'a('.repeat(31)) })],

  ['the words with the most senses', 'synsetSimilarity', () => ({ a: 'breaks', b: 'cuts' })],
  ['the most relations', 'synset', () => ({ name: 'city.n.01' })],
  ['the longest phrase', 'synsetsOf', () => ({ word: fullTerm(() => 'axes') })],

  ['/v2/check: the most matches', undefined, () => check({ text: 'We recieve it '.repeat(14_000), level: 'picky' })],
  ['/v2/check: the most parts', undefined, () => annotated(340_000, () => ({}))],
  [
    '/v2/check: a part for each letter',
    undefined,
    () => annotated(75_000, (at) => ({ text: 'We recieve it '[at % 14] })),
  ],
  [
    '/v2/check: the most rule ids',
    undefined,
    () => check({ text: 'a', disabledRules: many(120_000, () => mash(5)).join() }),
  ],
  [
    '/v2/check: the most fields',
    undefined,
    () => check([['text', 'a'], ...many(140_000, () => [`m${mash(4, 'abcfghijknpqrstuvwxyz')}`, ''])]),
  ],
  [
    'the most unknown fields',
    'correct',
    () => Object.fromEntries([['text', 'a'], ...many(60_000, () => [mash(11), 0])]),
  ],
]

async function measure(operation, make) {
  const { url, ...init } = operation ? toHttpRequest('', operation, make()) : make()
  const before = process.cpuUsage()
  const response = await app.request(url, init)
  const reply = await response.text()
  const { user, system } = process.cpuUsage(before)
  if (!response.ok && response.status !== 413) throw new Error(reply)
  return { millis: (user + system) / 1000, isRefused: !response.ok }
}

for (const [kind, operation, make] of CASES) {
  const name = operation ? `${operation}: ${kind}` : kind
  if (!name.includes(process.argv[2] ?? '')) continue
  // The first request loads the shards and warms the code. The second is a new one, so no cache has seen it.
  await measure(operation, make)
  const { millis, isRefused } = await measure(operation, make)
  report(isRefused ? `${name} (refused)` : name, millis, 'ms')
  if (millis > BUDGET_MS) process.exitCode = 1
}
