/**
 * Matches a message to FAQ entries or intent examples, by meaning and through typos. Each word is paired with the most
 * similar word of the other text, and weighs by its rarity in the language and among the candidates.
 */
import type { Model } from '../model.ts'
import { countEach, termOf } from '../relevance/terms.ts'
import { loadCorrector } from '../spelling/load.ts'
import { topK } from '../structures/top-k.ts'
import { tokenize } from '../text/tokenize.ts'
import { blend, dot, rounded } from './arithmetic.ts'
import { loadResolver, type Resolver } from './resolver.ts'
import { weightOf } from './weights.ts'

/**
 * A score is the weighted sum of how much of the query the candidate covers, how much of the candidate the query covers,
 * and the similarity of their mean vectors. The first counts most, because a candidate may say more than was asked.
 */
const SHARES = { query: 0.6, candidate: 0.2, whole: 0.2 }
/** Words that are no more similar than this do not match at all. */
const CHANCE_SIMILARITY = 0.2
/** A number or an id can match only itself, so it counts half as much as a rare word. */
const VECTORLESS_WEIGHT = 0.5
/** Nobody sees these corrections, so a doubtful one costs less here than a typo does. */
const MIN_CORRECTION_CONFIDENCE = 0.25
/** Of a longer query only the weightiest words count, which keeps the time linear. */
const MAX_QUERY_WORDS = 64
/** Only this many characters of a query are corrected. Few of its words count, so correcting more would be wasted. */
const MAX_CORRECTED_LENGTH = 10_000

interface Term {
  /** A number, an id or an unknown word has none, and matches only itself. */
  vector?: Float32Array
  weight: number
}

/** A text's distinct words, numbers and ids. */
function keysOf(text: string): string[] {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'stop')
  return [...new Set(tokens.map((token) => termOf(text, token)))]
}

function memoize<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>()
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Value)
}

/** From 0 to 1. */
function matchOf(a: Term, b: Term): number {
  if (a === b) return 1
  const similarity = a.vector && b.vector ? dot(a.vector, b.vector) : 0
  return Math.max(0, (similarity - CHANCE_SIMILARITY) / (1 - CHANCE_SIMILARITY))
}

function meanBy(terms: Term[], value: (term: Term, at: number) => number): number {
  const total = terms.reduce((sum, { weight }) => sum + weight, 0)
  return terms.reduce((sum, term, at) => sum + (term.weight / total) * value(term, at), 0)
}

function meanVectorOf(terms: Term[]): Float32Array | undefined {
  const weighted = terms.flatMap(({ vector, weight }) => (vector ? [[vector, weight] as const] : []))
  return weighted.length > 0 ? blend(weighted) : undefined
}

function scorerOf(query: Term[]): (candidate: Term[]) => number {
  const matchesOf = memoize((term: Term) => query.map((asked) => matchOf(asked, term)))
  const queryMean = meanVectorOf(query)
  return (candidate) => {
    const matches = candidate.map(matchesOf)
    const ofQuery = meanBy(query, (_, asked) => matches.reduce((best, row) => Math.max(best, row[asked]), 0))
    const ofCandidate = meanBy(candidate, (_, at) => Math.max(0, ...matches[at]))
    const mean = meanVectorOf(candidate)
    const asWholes = queryMean && mean ? Math.max(0, dot(queryMean, mean)) : ofQuery
    return SHARES.query * ofQuery + SHARES.candidate * ofCandidate + SHARES.whole * asWholes
  }
}

/** The candidates' own words, such as product names, are right by definition, and typos may be typos of them. */
async function withoutTypos(model: Model, resolver: Resolver, query: string, own: ReadonlyMap<string, unknown>) {
  const isUnknown = (key: string) => resolver.asWritten(key)?.via !== 'exact'
  const keys = keysOf(query)
  if (!keys.some((key) => !own.has(key) && isUnknown(key))) return keys
  const corrector = await model.part(loadCorrector)
  const vocabulary = [...own.keys()].filter((key) => !corrector.knows(key))
  const end = query.length <= MAX_CORRECTED_LENGTH ? query.length : query.lastIndexOf(' ', MAX_CORRECTED_LENGTH) + 1
  const { corrected } = corrector.correct(query.slice(0, end), { vocabulary, minConfidence: MIN_CORRECTION_CONFIDENCE })
  return keysOf(corrected + query.slice(end))
}

/** Every candidate's place and score from 0 to 1, best first. */
export async function rankCandidates(model: Model, query: string, candidates: readonly string[]) {
  const resolver = await model.part(loadResolver)
  const texts = candidates.map(keysOf)
  const textCounts = countEach(texts.flat())

  const termFor = memoize((key: string): Term => {
    const known = resolver.asWritten(key)
    const inCandidates = Math.log(1 + (texts.length + 1) / ((textCounts.get(key) ?? 0) + 1))
    return {
      vector: known?.vector,
      weight: inCandidates * (known ? Math.sqrt(weightOf(known.rank)) : VECTORLESS_WEIGHT),
    }
  })
  const asked = (await withoutTypos(model, resolver, query, textCounts)).map(termFor)
  const scoreOf = scorerOf(topK(asked, MAX_QUERY_WORDS, ({ weight }) => weight))
  return texts
    .map((keys, index) => ({ index, score: rounded(scoreOf(keys.map(termFor))) }))
    .sort((a, b) => b.score - a.score)
}
