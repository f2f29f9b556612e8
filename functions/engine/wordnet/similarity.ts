/** Path, Leacock-Chodorow and Wu-Palmer similarity with NLTK's conventions, but symmetric and highest for equals. */
import type { Ancestry, Hierarchy } from './hierarchy.ts'
import { idOf, type Sense, typeOf } from './sense.ts'
import { partOfSpeechOf } from './terms.ts'

export const MEASURES = ['wup', 'path', 'lch'] as const
export type Measure = (typeof MEASURES)[number]

/** In place of a node, where two synsets have no common ancestor. */
export const NO_SUBSUMER = -1

export interface Comparison {
  a: Sense
  b: Sense
  similarity: number | null
  /** The node of their lowest common hypernym. */
  subsumer: number
}

interface SenseAncestry extends Ancestry {
  sense: Sense
}

function ancestryOf(hierarchy: Hierarchy, sense: Sense): SenseAncestry {
  const { nodes, distances } = hierarchy.ancestry(hierarchy.nodeOfSynset[idOf(sense)])
  return { sense, nodes, distances }
}

/** Only nouns share a root. NLTK joins the rest under a virtual one, a step above a synset's farthest ancestor. */
const distanceToVirtualRoot = ({ distances }: Ancestry) => distances[distances.length - 1] + 1

function shortestDistance(hierarchy: Hierarchy, a: Ancestry, b: Ancestry, virtualRoot: boolean): number {
  let shortest = virtualRoot ? distanceToVirtualRoot(a) + distanceToVirtualRoot(b) : Number.POSITIVE_INFINITY
  for (let inA = 0; inA < a.nodes.length && a.distances[inA] < shortest; inA++) {
    const inB = hierarchy.isNamed(a.nodes[inA]) ? b.nodes.indexOf(a.nodes[inA]) : -1
    if (inB >= 0) shortest = Math.min(shortest, a.distances[inA] + b.distances[inB])
  }
  return shortest
}

/** In a tie, one of the two synsets themselves is preferred, and then the name that sorts first. */
function deepestCommonHypernym(hierarchy: Hierarchy, a: Ancestry, b: Ancestry, depths: Uint8Array): number {
  let deepest = NO_SUBSUMER
  let bestRank = -1
  for (const node of a.nodes) {
    const rank = 2 * depths[node] + (node === a.nodes[0] || node === b.nodes[0] ? 1 : 0)
    const wins = rank > bestRank || (rank === bestRank && node < deepest)
    if (!wins || !hierarchy.isNamed(node) || !b.nodes.includes(node)) continue
    deepest = node
    bestRank = rank
  }
  return deepest
}

const wuPalmerScore = (depth: number, distance: number) => (2 * depth) / (distance + 2 * depth)

/** As in NLTK, the subsumer is chosen by its shortest way to a root, and then scored by its longest. */
function wuPalmer(hierarchy: Hierarchy, a: Ancestry, b: Ancestry, virtualRoot: boolean): number | null {
  const subsumer = deepestCommonHypernym(hierarchy, a, b, hierarchy.minDepths)
  const isEnd = subsumer === a.nodes[0] || subsumer === b.nodes[0]
  // NLTK gives the virtual root the depth of a real one and prefers it in a tie, so it replaces a real root here.
  if (subsumer === NO_SUBSUMER || (virtualRoot && hierarchy.minDepths[subsumer] === 0 && !isEnd)) {
    return virtualRoot ? wuPalmerScore(1, distanceToVirtualRoot(a) + distanceToVirtualRoot(b)) : null
  }
  const above = hierarchy.ancestry(subsumer)
  const distance =
    shortestDistance(hierarchy, a, above, virtualRoot) + shortestDistance(hierarchy, b, above, virtualRoot)
  return wuPalmerScore(hierarchy.maxDepths[subsumer] + 1, distance)
}

function similarityOf(hierarchy: Hierarchy, a: SenseAncestry, b: SenseAncestry, measure: Measure): number | null {
  const same = idOf(a.sense) === idOf(b.sense)
  const type = typeOf(a.sense)
  const virtualRoot = type !== 'n' || typeOf(b.sense) !== 'n'
  if (measure === 'wup') return same ? 1 : wuPalmer(hierarchy, a, b, virtualRoot)
  const distance = same ? 0 : shortestDistance(hierarchy, a, b, virtualRoot)
  if (distance === Number.POSITIVE_INFINITY) return null
  if (measure === 'path') return 1 / (distance + 1)
  const depth = hierarchy.deepest[partOfSpeechOf(type)] + (virtualRoot ? 1 : 0)
  return type === typeOf(b.sense) && depth > 0 ? Math.log((2 * depth) / (distance + 1)) : null
}

const compare = (hierarchy: Hierarchy, a: SenseAncestry, b: SenseAncestry, measure: Measure): Comparison => ({
  a: a.sense,
  b: b.sense,
  similarity: similarityOf(hierarchy, a, b, measure),
  subsumer: deepestCommonHypernym(hierarchy, a, b, hierarchy.maxDepths),
})

export const compareSynsets = (hierarchy: Hierarchy, a: Sense, b: Sense, measure: Measure): Comparison =>
  compare(hierarchy, ancestryOf(hierarchy, a), ancestryOf(hierarchy, b), measure)

/** Any two adjectives get the same score from the virtual root, which would beat the true score of two nouns. */
function areComparable(hierarchy: Hierarchy, a: Sense, b: Sense): boolean {
  return idOf(a) === idOf(b) || (typeOf(a) === typeOf(b) && hierarchy.deepest[partOfSpeechOf(typeOf(a))] > 0)
}

/** The most similar pair of two words' senses; among equals, the commonest senses. */
export function bestPair(hierarchy: Hierarchy, as: Sense[], bs: Sense[], measure: Measure): Comparison | undefined {
  const bAncestries = bs.map((sense) => ancestryOf(hierarchy, sense))
  let best: { a: SenseAncestry; b: SenseAncestry; similarity: number } | undefined
  for (const sense of as) {
    const a = ancestryOf(hierarchy, sense)
    for (const b of bAncestries) {
      const similarity = areComparable(hierarchy, a.sense, b.sense) ? similarityOf(hierarchy, a, b, measure) : null
      if (similarity !== null && (!best || similarity > best.similarity)) best = { a, b, similarity }
    }
  }
  return best && compare(hierarchy, best.a, best.b, measure)
}
