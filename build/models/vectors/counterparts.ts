/**
 * Some of WordNet's antonyms are counterparts and not opposites: `king` and `queen`, `uncle` and `aunt`. They show as
 * pairs of nouns that all differ in one direction. Analogies rest on that direction, and refining would blur it.
 */
import { blend, dot } from '../../../functions/engine/vectors/arithmetic.ts'
import type { WordNetDatabase } from '../../sources/wordnet/database.ts'
import { listAntonyms } from './antonyms.ts'
import { isZero, type Link, type Rows } from './rows.ts'

/** Two pairs count as parallel if the cosine of their differences is at least this. */
const PARALLEL = 0.65
/** Fewer pairs could be parallel by chance. */
const MIN_PARALLEL_PAIRS = 4
/** A pair is counterparts if its difference has this cosine with the direction. */
const ALONG_DIRECTION = 0.4

export interface Counterparts {
  /** Of unit length, or zero if there are no counterparts. */
  direction: Float32Array
  /** From each word to its counterpart. */
  pairs: Link[]
  /** WordNet without the antonym pointers between counterparts. */
  wordnet: WordNetDatabase
}

/** Two words may be antonyms in several senses. */
const distinctPairs = <Pair extends { from: number; to: number }>(pairs: Pair[]) => [
  ...new Map(pairs.map((pair) => [`${pair.from} ${pair.to}`, pair])).values(),
]

export function findCounterparts(
  vectors: Rows,
  ids: ReadonlyMap<string, number>,
  wordnet: WordNetDatabase,
): Counterparts {
  const pairs = listAntonyms(ids, wordnet)
    .filter(
      ({ from, to, source }) => wordnet.synsets[source].pos === 'n' && !isZero(vectors[from]) && !isZero(vectors[to]),
    )
    .map((pair) => ({
      ...pair,
      difference: blend([
        [vectors[pair.from], 1],
        [vectors[pair.to], -1],
      ]),
    }))
  const distinct = distinctPairs(pairs).map(({ difference }) => difference)
  const cluster = distinct
    .map((difference) => distinct.filter((other) => dot(difference, other) >= PARALLEL))
    .reduce((largest, parallel) => (parallel.length > largest.length ? parallel : largest), [])
  if (cluster.length < MIN_PARALLEL_PAIRS) return { direction: new Float32Array(vectors[0].length), pairs: [], wordnet }

  const direction = blend(cluster.map((difference) => [difference, 1]))
  const along = pairs.filter(({ difference }) => Math.abs(dot(difference, direction)) >= ALONG_DIRECTION)
  const synsets = [...wordnet.synsets]
  for (const { source, target } of along) {
    const pointers = synsets[source].pointers.filter(
      (pointer) => pointer.relation !== 'antonyms' || pointer.target !== target,
    )
    synsets[source] = { ...synsets[source], pointers }
  }
  return {
    direction,
    pairs: distinctPairs(along).map(({ from, to }) => ({ from, to, weight: 1 })),
    wordnet: { ...wordnet, synsets },
  }
}
