/**
 * Clusters words by the classes of their neighbours, as k-means would with the likelihood of a class bigram model for
 * its distance. The commonest words each keep a class of their own. Class 0 is for words that have no bigrams.
 */

import type { ContextShard } from '../../../../functions/engine/spelling/formats.ts'
import { AFFINITY_STEPS_PER_NAT } from '../../../../functions/engine/spelling/ranker/classes.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import { sum } from '../../../support/arithmetic.ts'
import type { Advance } from '../../../support/progress.ts'
import type { Ngrams } from '../../ngrams/pack.ts'

const OWN_CLASSES = 300
const SHARED_CLASSES = 160
const ROUNDS = 6
/** A pair of classes is smoothed by this share of the weight that chance would give it. */
const SMOOTHING = 0.02
const HIGHEST_AFFINITY = 5

/** The bigrams that a word is in, on one side: word `w` owns the places from `starts[w]` to `starts[w + 1]`. */
interface Neighbours {
  starts: Uint32Array
  words: Uint32Array
  weights: Float32Array
}

function neighboursOf({ logProbs, forEach }: Ngrams, side: 'before' | 'after'): Neighbours {
  const forEachPair = (visit: (word: number, neighbour: number, logProb: number) => void) =>
    forEach((earlier, first, second, logProb) => {
      if (earlier !== NOT_FOUND) return
      if (side === 'after') visit(first, second, logProbs[first] + logProb)
      else visit(second, first, logProbs[first] + logProb)
    })
  const starts = new Uint32Array(logProbs.length + 1)
  forEachPair((word) => starts[word + 1]++)
  for (let word = 1; word < starts.length; word++) starts[word] += starts[word - 1]
  const next = starts.slice()
  const words = new Uint32Array(starts[logProbs.length])
  const weights = new Float32Array(words.length)
  forEachPair((word, neighbour, logProb) => {
    words[next[word]] = neighbour
    weights[next[word]++] = Math.exp(logProb)
  })
  return { starts, words, weights }
}

/** Pointwise mutual information of each class with the class after it, a row for each first class. */
function affinitiesOf(classes: Uint16Array, count: number, { starts, words, weights }: Neighbours): Float32Array {
  const joint = new Float64Array(count * count)
  const [asFirst, asSecond] = [new Float64Array(count), new Float64Array(count)]
  classes.forEach((first, word) => {
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      const second = classes[words[at]]
      joint[first * count + second] += weights[at]
      asFirst[first] += weights[at]
      asSecond[second] += weights[at]
    }
  })
  const total = sum(asFirst)
  return Float32Array.from(joint, (weight, cell) => {
    const [first, second] = [Math.floor(cell / count), cell % count]
    const chance = (asFirst[first] * asSecond[second]) / total
    return first > 0 && second > 0 && chance > 0 ? Math.log((weight / chance + SMOOTHING) / (1 + SMOOTHING)) : 0
  })
}

const transposed = (matrix: Float32Array, count: number) =>
  matrix.map((_, cell) => matrix[(cell % count) * count + Math.floor(cell / count)])

export function packClasses(
  ngrams: Ngrams,
  advance: Advance,
): Pick<ContextShard, 'classCount' | 'classes' | 'affinities'> {
  const { logProbs } = ngrams
  const [before, after] = [neighboursOf(ngrams, 'before'), neighboursOf(ngrams, 'after')]
  const words = [...logProbs.keys()]
    .filter((word) => [before, after].some(({ starts }) => starts[word] < starts[word + 1]))
    .sort((a, b) => logProbs[b] - logProbs[a])
  const own = Math.min(OWN_CLASSES, words.length)
  const shared = Math.min(SHARED_CLASSES, words.length - own)
  const classCount = 1 + own + shared
  const classes = new Uint16Array(logProbs.length)
  for (let rank = 0; rank < own + shared; rank++) classes[words[rank]] = 1 + rank

  const scores = new Float32Array(shared)
  const byClass = new Float32Array(classCount)
  /** Adds, for each shared class, the word's weight beside each class times their affinity. */
  function addScores(word: number, { starts, words, weights }: Neighbours, affinities: Float32Array) {
    for (let at = starts[word]; at < starts[word + 1]; at++) byClass[classes[words[at]]] += weights[at]
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      const neighbour = classes[words[at]]
      const weight = byClass[neighbour]
      if (weight === 0) continue
      for (let place = 0, cell = neighbour * classCount + 1 + own; place < shared; place++)
        scores[place] += weight * affinities[cell++]
      byClass[neighbour] = 0
    }
  }

  for (let round = 1; round <= ROUNDS; round++) {
    advance(round / (ROUNDS + 2))
    const forward = affinitiesOf(classes, classCount, after)
    const backward = transposed(forward, classCount)
    // The common words shape the classes, so the early rounds leave the rest out.
    for (const word of words.slice(own, own + Math.ceil(words.length * (round / ROUNDS) ** 3))) {
      scores.fill(0)
      addScores(word, before, forward)
      addScores(word, after, backward)
      classes[word] = 1 + own + scores.reduce((best, score, place) => (score > scores[best] ? place : best), 0)
    }
  }
  const affinities = Int8Array.from(affinitiesOf(classes, classCount, after), (affinity) =>
    Math.round(Math.min(affinity, HIGHEST_AFFINITY) * AFFINITY_STEPS_PER_NAT),
  )
  return { classCount, classes, affinities }
}
