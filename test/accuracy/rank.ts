/**
 * How often the best candidate has the query's intent, beside TF-IDF cosine. Nothing was tuned on these messages.
 *
 * Banking77's text comes without labels but in the order of its intents, none of which has 200 lines. So runs of
 * lines that lie 200 apart have different intents, and most runs have only one. The rest cost both methods alike.
 */
import { openModel } from '../../build/artifacts/read.ts'
import { wordsOf } from '../../functions/engine/text/tokenize.ts'
import { rankCandidates } from '../../functions/engine/vectors/rank.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { seededRandom } from '../support/vectors.ts'

const RUN_SPACING = 200
const QUERIES_PER_RUN = 5
const OFFSETS = [0, 40, 80, 120, 160]
const TYPO_RATE = 0.3

needEvalSets()
const lines = evalLines('corpora', 'banking.txt')
const model = await openModel()

const random = seededRandom(1)
const below = (limit) => Math.floor(random() * limit)
const SLIPS = [(a, b) => b + a, (a) => a, (a, b) => a + b + b, (a) => a + String.fromCharCode(97 + below(26))]

/** Swaps, drops, doubles or replaces a letter in three of ten words of four letters or more. */
const misspell = (text) =>
  text.replace(/[a-z]{4,}/gi, (word) => {
    if (random() >= TYPO_RATE) return word
    const at = below(word.length - 1)
    return word.slice(0, at) + SLIPS[below(SLIPS.length)](word[at], word[at + 1]) + word.slice(at + 2)
  })

/** As scikit-learn does it: smoothed idf from the candidates, and vectors of unit length. */
function tfidfMatcher(candidates, termsOf) {
  const documentCounts = new Map()
  for (const term of candidates.flatMap((text) => [...new Set(termsOf(text))])) {
    documentCounts.set(term, (documentCounts.get(term) ?? 0) + 1)
  }
  function vectorOf(text) {
    const weights = new Map()
    for (const term of termsOf(text).filter((known) => documentCounts.has(known))) {
      const idf = Math.log((1 + candidates.length) / (1 + documentCounts.get(term))) + 1
      weights.set(term, (weights.get(term) ?? 0) + idf)
    }
    const length = Math.hypot(...weights.values())
    return new Map([...weights].map(([term, weight]) => [term, weight / length]))
  }
  const vectors = candidates.map(vectorOf)
  return (query) => {
    const asked = [...vectorOf(query)]
    const scores = vectors.map((vector) =>
      asked.reduce((sum, [term, weight]) => sum + weight * (vector.get(term) ?? 0), 0),
    )
    return scores.indexOf(Math.max(...scores))
  }
}

const trigramsOf = (text) => wordsOf(text).flatMap((word) => Array.from(word, (_, at) => ` ${word} `.slice(at, at + 3)))

const matchers = {
  nearword: (candidates) => async (query) => (await rankCandidates(model, query, candidates))[0].index,
  'TF-IDF of words': (candidates) => tfidfMatcher(candidates, wordsOf),
  'TF-IDF of letter trigrams': (candidates) => tfidfMatcher(candidates, trigramsOf),
}

function tasksOf(examples, restyle) {
  return OFFSETS.map((offset) => {
    const runs = Array.from({ length: Math.floor(lines.length / RUN_SPACING) }, (_, run) =>
      lines.slice(run * RUN_SPACING + offset),
    )
    return {
      candidates: runs.flatMap((run) => run.slice(0, examples)),
      queries: runs.flatMap((run, intent) =>
        run.slice(examples, examples + QUERIES_PER_RUN).map((text) => ({ text: restyle(text), intent })),
      ),
    }
  })
}

const table = {}
for (const examples of [1, 5]) {
  for (const [style, restyle] of Object.entries({ clean: (text) => text, misspelt: misspell })) {
    const tasks = tasksOf(examples, restyle)
    const row = {}
    for (const [name, matcherOf] of Object.entries(matchers)) {
      const marks = []
      for (const { candidates, queries } of tasks) {
        const match = matcherOf(candidates)
        for (const { text, intent } of queries) marks.push(Math.floor((await match(text)) / examples) === intent)
      }
      row[name] = Number(((100 * marks.filter(Boolean).length) / marks.length).toFixed(1))
    }
    table[`${examples} per intent, ${style}`] = row
  }
}
console.table(table)
