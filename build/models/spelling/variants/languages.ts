/**
 * Tells apart the languages of a corpus, with no knowledge of any. A language is a set of words that occur near each
 * other and seldom near the rest, so it shows as a cut in the graph of co-occurrences.
 */
import { BackoffModel } from '../../../../functions/engine/spelling/variants/backoff-model.ts'
import { letterObservations, lettersOf } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { isStretched, squeeze } from '../../../../functions/engine/text/letters.ts'
import { BREAK, type Corpus } from '../../../counts/corpus.ts'
import { sum } from '../../../support/arithmetic.ts'
import { trainLetterModel } from './backoff-trainer.ts'
import { isObviousVariant } from './evidence.ts'
import { type Cut, type Edge, spectralCuts } from './spectral-cuts.ts'

/** The graph holds only the commonest words, so its cost does not grow with the corpus. */
const GRAPH_WORDS = 2048
/** With a window of 1, agreement in gender or number cuts the graph as languages do. With a wider one, topics do. */
const WINDOW = 2
/** A smaller cluster is a topic or a part of the grammar. */
const FEWEST_WORDS = 32
/** Languages that keep to their own messages cut below this. Genres, topics and grammar cut at 0.6 and above. */
const CLEAN_CUT = 0.5
/**
 * A language that is mixed into another's sentences cuts less cleanly, and needs both of these. Topics can reach the
 * odds ratio but use the same letters. Plurals can reach the divergence of letters, in nats, but not the odds ratio.
 */
const MIXED_IN = { oddsRatio: 15, letterDivergence: 0.05 }
/**
 * Informal spellings also occur together and use other letters. They show by their surplus of obvious variants, and
 * never cut very cleanly, since their writers use standard words too.
 */
const REGISTER = { obviousShare: 0.2, lowestCut: 0.25 }
/**
 * A word's neighbours count as at most this many observations, so that its letters can outweigh them. A word that is
 * borrowed with its foreign spelling then stays in its own language, apart from the form that the borrowers respell.
 */
const MOST_NEIGHBOURS = 8
/** A word is shared if its foreign neighbours reach all of these. Any word has a few, where its writer switches. */
const SHARED = { neighbours: 5, share: 0.1, timesUsual: 3 }

function forEachPair({ blocks }: Corpus, visit: (a: number, b: number) => void) {
  for (const block of blocks()) {
    block.forEach((a, at) => {
      for (let next = at + 1; a >= 0 && next <= at + WINDOW && block[next] !== BREAK; next++) {
        if (block[next] >= 0 && block[next] !== a) visit(a, block[next])
      }
    })
  }
}

/** An edge weighs the root of its count, so that a phrase that is repeated does not swamp the rest. */
function cooccurrenceGraph(corpus: Corpus, size: number): Edge[] {
  const counts = new Uint32Array(size * size)
  forEachPair(corpus, (a, b) => {
    if (a < size && b < size) counts[Math.min(a, b) * size + Math.max(a, b)]++
  })
  const edges: Edge[] = []
  counts.forEach((count, cell) => {
    if (count > 0) edges.push([Math.floor(cell / size), cell % size, Math.sqrt(count)])
  })
  return edges
}

/** The Kullback-Leibler divergence between the letters of two lists of words, less the bias of a small sample. */
function letterDivergence(few: string[], many: string[]): number {
  const [own, other] = [few, many].map((words) => {
    const counts = new Map<string, number>()
    for (const letter of words.join('')) counts.set(letter, (counts.get(letter) ?? 0) + 1)
    return { counts, total: sum(counts.values()) }
  })
  const terms = Array.from(own.counts, ([letter, count]) => {
    const otherShare = ((other.counts.get(letter) ?? 0) + 1) / other.total
    return (count / own.total) * Math.log(count / own.total / otherShare)
  })
  return sum(terms) - own.counts.size / 2 / own.total
}

function separatesLanguages({ sides, normalisedCut, oddsRatio }: Cut, words: string[], vowels: string): boolean {
  const [few, many] = sides.map((side) => side.map((word) => words[word]))
  const obviousShare = (side: string[]) => side.filter((word) => isObviousVariant(word, vowels)).length / side.length
  if (few.length < FEWEST_WORDS) return false
  if (normalisedCut > REGISTER.lowestCut && obviousShare(few) - obviousShare(many) >= REGISTER.obviousShare)
    return false
  if (normalisedCut <= CLEAN_CUT) return true
  return oddsRatio >= MIXED_IN.oddsRatio && letterDivergence(few, many) >= MIXED_IN.letterDivergence
}

/** For each word, how many of its neighbours are in each cluster. */
function countNeighbours(corpus: Corpus, clusters: number[][]): number[][] {
  const clusterOf: number[] = []
  for (const [cluster, words] of clusters.entries()) for (const word of words) clusterOf[word] = cluster
  const neighbours = corpus.words.map(() => clusters.map(() => 0))
  forEachPair(corpus, (a, b) => {
    if (b < clusterOf.length) neighbours[a][clusterOf[b]]++
    if (a < clusterOf.length) neighbours[b][clusterOf[a]]++
  })
  return neighbours
}

/** The share of each cluster among the neighbours of `words`, with add-one smoothing. */
function neighbourShares(words: number[], neighbours: number[][]): number[] {
  const counts = neighbours[0].map((_, cluster) => 1 + sum(words.map((word) => neighbours[word][cluster])))
  return counts.map((count) => count / sum(counts))
}

const placeOfHighest = (scores: number[]) => scores.indexOf(Math.max(...scores))

/** Each word's cluster, by naive Bayes. Its neighbours give a first guess, from which the letter models are trained. */
function classifyWords(words: string[], clusters: number[][], neighbours: number[][]): number[] {
  const shares = clusters.map((members) => neighbourShares(members, neighbours))
  const byNeighbours = neighbours.map((counts) => {
    const weight = Math.min(1, MOST_NEIGHBOURS / sum(counts))
    return clusters.map(
      ({ length }, cluster) =>
        Math.log(length) + weight * sum(counts.map((count, at) => count * Math.log(shares[cluster][at]))),
    )
  })
  const guesses = byNeighbours.map(placeOfHighest)
  const letterModels = clusters.map(
    (_, cluster) => new BackoffModel(trainLetterModel(words.filter((_, word) => guesses[word] === cluster))),
  )
  const labels = byNeighbours.map((scores, word) => {
    const letters = letterObservations(lettersOf(words[word]))
    return placeOfHighest(scores.map((score, at) => score + Math.log(letterModels[at].probabilityOfAll(letters))))
  })

  // An elongated word must stay with the word that it elongates, or it would be taken for a variant of some other.
  const commonestBySqueezed = new Map(words.map((word, id) => [squeeze(word), labels[id]] as const).reverse())
  return words.map((word, id) => (isStretched(word) ? (commonestBySqueezed.get(squeeze(word)) as number) : labels[id]))
}

/** Those of a language's words that often stand among another language's. */
function findShared(words: number[], cluster: number, neighbours: number[][]): number[] {
  const usualShare = 1 - neighbourShares(words, neighbours)[cluster]
  const leastShare = Math.max(SHARED.share, SHARED.timesUsual * usualShare)
  return words.filter((word) => {
    const all = sum(neighbours[word])
    return all - neighbours[word][cluster] >= Math.max(SHARED.neighbours, leastShare * all)
  })
}

export interface Language {
  /** Word ids, commonest first. Each word is in one language. */
  words: number[]
  /** Those of `words` that belong to another language too, as loans or by coincidence. */
  shared: number[]
}

/** The largest first. */
export function findLanguages(corpus: Corpus, vowels: string): Language[] {
  const ids = [...corpus.words.keys()]
  const commonest = ids.slice(0, GRAPH_WORDS)
  const graph = cooccurrenceGraph(corpus, commonest.length)
  const bisect = (words: number[]): number[][] => {
    const cut = spectralCuts(words, graph).find((cut) => separatesLanguages(cut, corpus.words, vowels))
    return cut ? cut.sides.flatMap(bisect) : [words]
  }
  const clusters = bisect(commonest)
  if (clusters.length === 1) return [{ words: ids, shared: [] }]

  const neighbours = countNeighbours(corpus, clusters)
  const labels = classifyWords(corpus.words, clusters, neighbours)
  const languages = [...new Set(labels)].map((cluster) => {
    const words = ids.filter((word) => labels[word] === cluster)
    return { words, shared: findShared(words, cluster, neighbours) }
  })
  return languages.sort((a, b) => b.words.length - a.words.length)
}
