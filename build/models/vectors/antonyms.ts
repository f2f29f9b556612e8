/** Opposites occur in the same sentences, so training makes them alike. This takes out part of what they share. */

import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { power } from '../../../functions/engine/structures/power.ts'
import { dot, lengthOf, normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import type { Synset, WordNetDatabase } from '../../sources/wordnet/database.ts'
import { gather, type Link, scatter } from './rows.ts'
import type { LinkedWords } from './senses.ts'

/** Opposites share a topic, so they may stay this similar. */
const TOLERATED_SIMILARITY = 0.18
/** The share of the excess similarity that one step removes, between senses and between listed pairs of words. */
const SENSE_PUSH = 0.6
const WORD_PUSH = 0.35
const WORD_ROUNDS = 2
/** A satellite such as `scorching` inherits this much of the opposition between `hot` and `cold`. */
const SATELLITE_SHARE = 0.5

const excessOf = (a: Float32Array, b: Float32Array) => Math.max(0, dot(a, b) - TOLERATED_SIMILARITY)
const antonymsOf = ({ pointers }: Synset) => pointers.filter(({ relation }) => relation === 'antonyms')

function linkOpposites({ synsets }: WordNetDatabase): Link[] {
  const opposites = (from: number, head: number, weight: number) =>
    [...new Set(antonymsOf(synsets[head]).map(({ target }) => target))].map((to) => ({ from, to, weight }))
  return synsets.flatMap(({ pointers }, synset) => [
    ...opposites(synset, synset, 1),
    ...pointers.flatMap(({ relation, target }) =>
      relation === 'similarTos' ? opposites(synset, target, SATELLITE_SHARE) : [],
    ),
  ])
}

/** Moves every word away from the opposites of its senses: `tiny` from `large`, which WordNet does not pair. */
function repelSenses({ vectors, senses, reliability }: LinkedWords, wordnet: WordNetDatabase) {
  const count = wordnet.synsets.length
  const reliable = senses.map(({ from, to, weight }) => ({ from, to, weight: weight * reliability[from] }))
  const synsets = scatter(reliable, vectors, count).map(normalize)
  gather(senses, gather(linkOpposites(wordnet), synsets, count), vectors.length).forEach((opposite, word) => {
    // This vector is short if only a rare sense has an opposite, and the push is then weak.
    const length = Math.min(1, lengthOf(opposite))
    if (length === 0) return
    const push = SENSE_PUSH * Math.sqrt(length) * excessOf(vectors[word], normalize(opposite))
    normalize(addScaled(vectors[word], opposite, -push))
  })
}

/** The pairs of words that WordNet names, both ways round, with the synset of each. */
export function listAntonyms(ids: LinkedWords['ids'], { synsets }: WordNetDatabase) {
  return synsets.flatMap((synset, source) =>
    antonymsOf(synset).flatMap(({ target, lemmas }) => {
      const from = lemmas && ids.get(synset.lemmas[lemmas[0]].toLowerCase())
      const to = lemmas && ids.get(synsets[target].lemmas[lemmas[1]].toLowerCase())
      return from === undefined || to === undefined || from === to ? [] : { from, to, source, target }
    }),
  )
}

/** A pair weighs more when the opposed senses are the main senses of both words. */
function linkAntonyms({ ids, senses }: LinkedWords, wordnet: WordNetDatabase): Link[] {
  const count = wordnet.synsets.length
  const shares = new Map(senses.map(({ from, to, weight }) => [from * count + to, weight]))
  const shareOf = (word: number, synset: number) => shares.get(word * count + synset) ?? 0
  const links = new Map<number, Link>()
  for (const { from, to, source, target } of listAntonyms(ids, wordnet)) {
    const earlier = links.get(from * ids.size + to)?.weight ?? 0
    const weight = Math.min(1, earlier + power(shareOf(from, source) * shareOf(to, target), 0.25))
    links.set(from * ids.size + to, { from, to, weight })
  }
  return [...links.values()]
}

function repelWords(words: LinkedWords, wordnet: WordNetDatabase) {
  const { vectors } = words
  const antonyms = linkAntonyms(words, wordnet)
  for (let round = 0; round < WORD_ROUNDS; round++) {
    const moves = antonyms.map(({ from, to, weight }) => ({
      vector: vectors[from],
      away: vectors[to].slice(),
      push: WORD_PUSH * weight * excessOf(vectors[from], vectors[to]),
    }))
    for (const { vector, away, push } of moves) normalize(addScaled(vector, away, -push))
  }
}

export function repelAntonyms(words: LinkedWords, wordnet: WordNetDatabase) {
  repelSenses(words, wordnet)
  repelWords(words, wordnet)
}
