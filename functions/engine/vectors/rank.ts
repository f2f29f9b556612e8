/**
 * Matches a message to FAQ entries or intent examples, by meaning and through typos. The texts are compared as wholes,
 * and term by term: each term is paired with the most similar one of the other text.
 */
import type { Model } from '../model.ts'
import { loadCorrector } from '../spelling/load.ts'
import { topK } from '../structures/top-k.ts'
import { isWord } from '../text/tokenize.ts'
import type { SimilarityOf } from './alignment.ts'
import { rounded } from './arithmetic.ts'
import {
  type Candidates,
  distinctTerms,
  loadCandidateLists,
  type Surroundings,
  type WeightedTerm,
} from './candidates.ts'
import type { Conflicts } from './conflicts.ts'
import { loadResolver, type Resolver } from './resolver.ts'
import { termsOf } from './terms.ts'

/**
 * A score is the weighted sum of how much of the query the candidate covers, how much of the candidate the query covers,
 * and their similarity as wholes. A candidate may say more than was asked, so the first counts more than the second.
 */
const SHARES = {
  withEncoder: { query: 0.27, candidate: 0.08, whole: 0.65 },
  withMeans: { query: 0.6, candidate: 0.2, whole: 0.2 },
}
/** Words that are no more similar than this do not match at all. */
const CHANCE_SIMILARITY = { withEncoder: 0, withMeans: 0.2 }
/** Matches are integers, whose maximum takes no branch. */
const FULL_MATCH = 1 << 24
/** Above this score, a candidate leans less and less on its peers. */
const SURE_SCORE = 0.67
/** In the densest crowd, a score is raised to a power this much above 1. */
const CROWDING_PENALTY = 0.8
/** The shares of its score that a candidate loses by a sure conflict with the query, and by naming another product. */
const PENALTIES = { conflict: 0.9, otherName: 0.45 }
/** Texts that cover less of each other than this are not searched for a conflict, which would count for little. */
const LEAST_COVERAGE_OF_CONFLICT = 0.5
/**
 * In a long list, a candidate that is marked down falls behind some that match only by chance, so a doubtful conflict
 * has to count for less. Its certainty is multiplied by itself once more for each such growth of the list.
 */
const GROWTH_PER_DOUBT = 6
/** Nobody sees these corrections, so a doubtful one costs less here than a typo does. */
const MIN_CORRECTION_CONFIDENCE = 0.25
/** Of a longer query only the weightiest terms are paired, which keeps the time linear. */
const MAX_QUERY_TERMS = 64
/** Only this many characters of a query are corrected. Few of its words count, so correcting more would be wasted. */
const MAX_CORRECTED_LENGTH = 4000

/** The query's terms. The candidates' own words, such as product names, are right, and typos may be typos of them. */
async function withoutTypos(model: Model, resolver: Resolver, query: string, candidates: Candidates) {
  const terms = termsOf(query)
  const mayBeTypo = (term: string) => !candidates.ids.has(term) && !resolver.hasVector(term) && isWord(term)
  if (!terms.some(mayBeTypo)) return terms
  const corrector = await model.part(loadCorrector)
  candidates.vocabulary ??= [...candidates.ids.keys()].filter((term) => !corrector.knows(term))
  const options = { vocabulary: candidates.vocabulary, minConfidence: MIN_CORRECTION_CONFIDENCE }
  const end = query.length <= MAX_CORRECTED_LENGTH ? query.length : query.lastIndexOf(' ', MAX_CORRECTED_LENGTH) + 1
  return termsOf(corrector.correct(query.slice(0, end), options).corrected + query.slice(end))
}

/** How well a term matches each of the candidates' terms, from 0 to `FULL_MATCH`. */
function matchesOf(own: number | undefined, similarities: Float32Array, chance: number): Int32Array {
  const matches = new Int32Array(similarities.length)
  const scale = FULL_MATCH / (1 - chance)
  for (let id = 0; id < matches.length; id++) matches[id] = Math.max(0, ((similarities[id] - chance) * scale) | 0)
  if (own !== undefined) matches[own] = FULL_MATCH
  return matches
}

/** For each candidate, the shares of the query and of itself that find a match in the other, from 0 to 1. */
function coverage(asked: WeightedTerm[], similarities: Float32Array[], candidates: Candidates, chance: number) {
  const { ids, weights, texts } = candidates
  const total = FULL_MATCH * asked.reduce((sum, { weight }) => sum + weight, 0)
  const ofQuery = new Float64Array(texts.length)
  const bestOfTerms = new Int32Array(weights.length)
  for (const [place, { term, weight }] of asked.entries()) {
    const matches = matchesOf(ids.get(term), similarities[place], chance)
    for (let id = 0; id < matches.length; id++) bestOfTerms[id] = Math.max(bestOfTerms[id], matches[id])
    for (let index = 0; index < texts.length; index++) {
      const text = texts[index]
      let best = 0
      for (let at = 0; at < text.length; at++) best = Math.max(best, matches[text[at]])
      ofQuery[index] += (best * weight) / total
    }
  }
  const ofCandidate = texts.map((text) => {
    let [matched, all] = [0, 0]
    for (const id of text) {
      matched += weights[id] * bestOfTerms[id]
      all += weights[id]
    }
    return all && matched / all / FULL_MATCH
  })
  return { ofQuery, ofCandidate }
}

function conflictFinder(
  conflicts: Conflicts,
  terms: string[],
  asked: WeightedTerm[],
  similarities: Float32Array[],
  { ids, texts }: Candidates,
) {
  const mentions = conflicts.mentionsIn(terms)
  const byTerm = new Map(asked.map(({ term }, place) => [term, similarities[place]]))
  const similarityOf: SimilarityOf = (own, other) => byTerm.get(own)?.[ids.get(other) ?? -1] ?? 0
  const doubt = Math.max(1, Math.log(texts.length) / Math.log(GROWTH_PER_DOUBT))
  return (candidate: string) =>
    conflicts.between(mentions, conflicts.mentionsIn(termsOf(candidate)), similarityOf) ** doubt
}

/**
 * Several examples of one intent say more than any one of them, so a score moves toward those of the candidate's peers.
 * And a candidate in a crowd is close to many queries, so its closeness says less. A score of 1 stays as it is.
 */
function amongOthers(score: number, { crowding, peers }: Surroundings, scores: number[]): number {
  const doubt = Math.min(1, (1 - score) / (1 - SURE_SCORE))
  let sum = score
  let weights = 1
  for (const { index, weight } of peers) {
    sum += doubt * weight * scores[index]
    weights += doubt * weight
  }
  return (sum / weights) ** (1 + CROWDING_PENALTY * crowding)
}

/** Whether the query has some of the caller's names, and this candidate has only others: it is about another product. */
const namesAnother = (names: number[], { texts, areNames }: Candidates, index: number) =>
  names.length > 0 && texts[index].some((id) => areNames[id]) && !texts[index].some((id) => names.includes(id))

const bestFirst = (scores: number[]) =>
  scores.map((score, index) => ({ index, score: rounded(score) })).sort((a, b) => b.score - a.score)

/** Every candidate's place and score from 0 to 1, best first. */
export async function rankCandidates(model: Model, query: string, texts: readonly string[]) {
  const [resolver, lists] = await Promise.all([model.part(loadResolver), model.part(loadCandidateLists)])
  const candidates = lists.get(texts)
  const terms = await withoutTypos(model, resolver, query, candidates)
  const weighted = distinctTerms(terms).map((term) => candidates.weigh(term))
  const asked = topK(weighted, MAX_QUERY_TERMS, ({ weight }) => weight)

  const similarities = candidates.termVectors.similarities(asked.map(({ vector }) => vector))
  const method = resolver.encoder ? 'withEncoder' : 'withMeans'
  const { ofQuery, ofCandidate } = coverage(asked, similarities, candidates, CHANCE_SIMILARITY[method])
  const whole = candidates.wholeVectorOf(terms, resolver.encoder ? weighted : asked)
  const [asWholes] = candidates.textVectors.similarities([whole])
  const shares = SHARES[method]
  const scores = texts.map((_, index) => {
    const asWhole = whole && candidates.textVectors.has(index) ? Math.max(0, asWholes[index]) : ofQuery[index]
    return Math.min(1, shares.query * ofQuery[index] + shares.candidate * ofCandidate[index] + shares.whole * asWhole)
  })
  if (!resolver.encoder) return bestFirst(scores)

  const conflictWith = conflictFinder(resolver.encoder.conflicts, terms, asked, similarities, candidates)
  const names = asked.filter(({ isName }) => isName).flatMap(({ term }) => candidates.ids.get(term) ?? [])
  return bestFirst(
    candidates.surroundings.map((surroundings, index) => {
      const score = amongOthers(scores[index], surroundings, scores)
      if (namesAnother(names, candidates, index)) return score * (1 - PENALTIES.otherName)
      if ((ofQuery[index] + ofCandidate[index]) / 2 < LEAST_COVERAGE_OF_CONFLICT) return score
      return score * (1 - PENALTIES.conflict * conflictWith(texts[index]))
    }),
  )
}
