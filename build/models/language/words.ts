/** Chooses the words that the detector lists, and lets those with like costs share a row. */
import { MAX_NGRAM_COST, sumNgramCosts } from '../../../functions/engine/language/detector.ts'
import { createNgramBuffer, STEPS_PER_NAT } from '../../../functions/engine/language/format.ts'
import { packTextTable } from '../../../functions/engine/structures/fingerprint-table.ts'
import { addShare, type WordShares } from './typed-words.ts'

/** Any word may be quoted in any language, so none counts for more than about 1,000 to 1. */
const MAX_WORD_COST = 7 * STEPS_PER_NAT
/** The probability of a word that a language's list lacks, if its letters suit that language. Short lists end at 1e-6. */
const UNLISTED_SHARE = 1e-7
/** A listed word is also quicker to judge, which is worth this many nats. */
const WORTH_OF_SPEED = 0.05
/** Words that are weighed for each that is kept. */
const CANDIDATES_PER_WORD = 4
/** The commonest words get this share of the rows, one each. The other rows are a sample of the rest. */
const SHARE_OF_OWN_ROWS = 0.5

export interface Language {
  shares: WordShares
  /** How likely a text is to be in it, relative to the others. */
  prior: number
}

interface Entry {
  word: string
  costs: Uint8Array
  /** The index of the language that costs nothing. */
  cheapest: number
  /** How often the word comes, times what judging it by its letters would lose. */
  gain: number
}

function normalise(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  return weights.map((weight) => weight / total)
}

const likelihoodOf = (cost: number) => Math.exp(-cost / STEPS_PER_NAT)

function commonestWords(languages: Language[], count: number): [word: string, share: number][] {
  const overall: WordShares = new Map()
  for (const { shares, prior } of languages) for (const [word, share] of shares) addShare(overall, word, share * prior)
  return Array.from(overall)
    .sort(([, a], [, b]) => b - a)
    .slice(0, count)
}

function weighWords(languages: Language[], ngramCosts: Int8Array, count: number): Entry[] {
  const rows = createNgramBuffer()
  const sums = new Int32Array(languages.length)
  const posteriorOf = (costs: ArrayLike<number>) =>
    normalise(languages.map(({ prior }, at) => prior * likelihoodOf(costs[at])))

  return commonestWords(languages, count).map(([word, share]) => {
    const lowest = sumNgramCosts(ngramCosts, rows, word, sums)
    const likelihoods = languages.map(
      ({ shares }, at) => (shares.get(word) ?? 0) + UNLISTED_SHARE * likelihoodOf(sums[at] - lowest),
    )
    const highest = Math.max(...likelihoods)
    const costs = new Uint8Array(
      likelihoods.map((each) => Math.min(MAX_WORD_COST, Math.round(STEPS_PER_NAT * Math.log(highest / each)))),
    )
    const byLetters = posteriorOf(sums.map((sum) => Math.min(sum - lowest, MAX_NGRAM_COST)))
    const divergence = posteriorOf(costs).reduce((sum, p, at) => sum + p * Math.log(p / byLetters[at]), 0)
    return { word, costs, cheapest: likelihoods.indexOf(highest), gain: share * (divergence + WORTH_OF_SPEED) }
  })
}

/** The index of the nearest of `candidates`. An error in a likelier language counts for more. */
function nearestRow({ costs }: Entry, rows: Entry[], candidates: number[], importance: number[]): number {
  let [nearest, least] = [0, Infinity]
  for (const row of candidates) {
    const other = rows[row].costs
    let distance = 0
    for (let at = 0; at < costs.length && distance < least; at++)
      distance += importance[at] * (costs[at] - other[at]) * (costs[at] - other[at])
    if (distance < least) [nearest, least] = [row, distance]
  }
  return nearest
}

/** `entries` has the commonest words first. */
function chooseRows(entries: Entry[], count: number): Entry[] {
  const distinct = Array.from(new Map(entries.map((entry) => [entry.costs.join(), entry])).values())
  const own = Math.floor(count * SHARE_OF_OWN_ROWS)
  const stride = Math.max(1, Math.ceil((distinct.length - own) / (count - own)))
  return distinct.filter((_, at) => at < own || (at - own) % stride === 0)
}

export function packWords(languages: Language[], ngramCosts: Int8Array, sizes: { words: number; rows: number }) {
  const weighed = weighWords(languages, ngramCosts, sizes.words * CANDIDATES_PER_WORD)
  const kept = new Set(weighed.toSorted((a, b) => b.gain - a.gain).slice(0, sizes.words))
  const entries = weighed.filter((entry) => kept.has(entry))

  const rows = chooseRows(entries, sizes.rows)
  const allRows = Array.from(rows.keys())
  const rowsByCheapest = languages.map((_, language) => allRows.filter((row) => rows[row].cheapest === language))
  const importance = languages.map(({ prior }) => prior)
  const rowOf = (entry: Entry) => {
    const alike = rowsByCheapest[entry.cheapest]
    return nearestRow(entry, rows, alike.length > 0 ? alike : allRows, importance)
  }
  return {
    // Where two fingerprints clash, the later entry stays, so the commonest go last.
    words: packTextTable(entries.toReversed().map((entry) => [entry.word, rowOf(entry)])),
    wordCosts: Uint8Array.from(rows.flatMap(({ costs }) => Array.from(costs))),
  }
}
