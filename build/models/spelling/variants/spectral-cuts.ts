/** Spectral bisection of a graph of words, by the normalised cut of Shi and Malik. */
import { addScaled } from '../../../../functions/engine/structures/add-scaled.ts'
import { dot, normalize } from '../../../../functions/engine/vectors/arithmetic.ts'
import { sum } from '../../../support/arithmetic.ts'

/** The first eigenvectors can follow a genre or a topic, with a small language behind them. */
const EIGENVECTORS = 4
/** Enough for a clear cut to emerge. An unclear one is of no use, whether or not it has converged. */
const POWER_ITERATIONS = 40
/** Added to each degree, as a share of the mean. Without it, the eigenvectors pick out stock phrases. */
const REGULARISATION = 0.1
/** A side with a smaller share of the graph's weight is a stock phrase. */
const SMALLEST_SIDE = 0.005

export type Edge = readonly [a: number, b: number, weight: number]

export interface Cut {
  /** The smaller first. */
  sides: number[][]
  /** The share of each side's edges that cross, added up. It is 1 for a random cut. */
  normalisedCut: number
  /** How many times the odds of a neighbour on one side grow when the word itself is on that side. */
  oddsRatio: number
}

/** The leading eigenvectors of the random walk on the graph, after the constant one, by power iteration. */
function eigenvectorsOf(edges: Edge[], degrees: Float32Array): Float32Array[] {
  const extraDegree = (REGULARISATION * sum(degrees)) / degrees.filter(Boolean).length
  const scales = degrees.map((degree) => 1 / Math.sqrt(degree + extraDegree))
  const [from, to] = [Uint16Array.from(edges, ([a]) => a), Uint16Array.from(edges, ([, b]) => b)]
  const weights = Float32Array.from(edges, ([a, b, weight]) => weight * scales[a] * scales[b])

  const found: Float32Array[] = []
  while (found.length <= EIGENVECTORS) {
    // Any start will do that has no pattern and differs from the last.
    let vector: Float32Array = degrees.map((degree, word) => Math.sqrt(degree) * Math.cos(found.length * word * word))
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      // Keeping part of the vector stops the negative eigenvalues from winning.
      const next = vector.map((value) => value / 4)
      for (let edge = 0; edge < weights.length; edge++) {
        next[from[edge]] += weights[edge] * vector[to[edge]]
        next[to[edge]] += weights[edge] * vector[from[edge]]
      }
      for (const earlier of found) addScaled(next, earlier, -dot(next, earlier))
      vector = normalize(next)
    }
    found.push(vector)
  }
  return found.slice(1).map((vector) => vector.map((value, word) => value * scales[word]))
}

/** The lowest normalised cut that keeps the words in their order. */
function sweepCut(order: number[], edges: Edge[], degrees: Float32Array): Cut {
  const placeOf = new Uint16Array(degrees.length)
  for (const [place, word] of order.entries()) placeOf[word] = place
  const changes = new Float64Array(order.length)
  for (const [a, b, weight] of edges) {
    changes[Math.min(placeOf[a], placeOf[b])] += weight
    changes[Math.max(placeOf[a], placeOf[b])] -= weight
  }

  const total = sum(degrees)
  let best = { size: 0, normalisedCut: Infinity, oddsRatio: 0 }
  let [crossing, volume] = [0, 0]
  order.forEach((word, place) => {
    crossing += changes[place]
    volume += degrees[word]
    const normalisedCut = crossing / volume + crossing / (total - volume)
    if (Math.min(volume, total - volume) < SMALLEST_SIDE * total || normalisedCut >= best.normalisedCut) return
    const oddsRatio = ((volume - crossing) * (total - volume - crossing)) / crossing ** 2
    best = { size: place + 1, normalisedCut, oddsRatio }
  })
  const { size, ...measures } = best
  return { ...measures, sides: [order.slice(0, size), order.slice(size)].sort((a, b) => a.length - b.length) }
}

/** One cut of the graph among `words` for each leading eigenvector. */
export function spectralCuts(words: number[], graph: Edge[]): Cut[] {
  const members = new Set(words)
  const edges = graph.filter(([a, b]) => members.has(a) && members.has(b))
  if (edges.length === 0) return []
  const degrees = new Float32Array(Math.max(...words) + 1)
  for (const [a, b, weight] of edges) {
    degrees[a] += weight
    degrees[b] += weight
  }
  return eigenvectorsOf(edges, degrees).map((vector) => {
    const order = words.toSorted((a, b) => vector[a] - vector[b])
    return sweepCut(order, edges, degrees)
  })
}
