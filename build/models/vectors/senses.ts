/** The links between a vocabulary and WordNet's synsets. */

import { power } from '../../../functions/engine/structures/power.ts'
import { wordsOf } from '../../../functions/engine/text/tokenize.ts'
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { PARTS_OF_SPEECH, type PartOfSpeech } from '../../../functions/engine/wordnet/terms.ts'
import { lemmasOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import { isZero, type Link, type Rows } from './rows.ts'
import type { Term } from './vocabulary.ts'

/** A sense counts less if it is a proper name, or if the word is only an inflection of the sense's lemma. */
const NAME_SHARE = 0.4
const INFLECTED_SHARE = 0.3
/** Text tells more of a place or a person than a definition does, so WordNet's say on a name is cut by this share. */
const NAME_DISCOUNT = 0.85
const LEAST_FORM_SIMILARITY = 0.05
/** Even without counts of use, WordNet lists commoner senses first. */
const SENSE_DECAY = 0.2
/** By Zipf's law, a word's tagged uses times its rank is about constant. Below this, WordNet lacks its main sense. */
const LEAST_USES_BY_RANK = 600
/** A trained vector of this rank is half signal, half noise. */
const HALF_RELIABLE_RANK = 80_000

/** From a word to a synset. The weights of a word's senses add up to 1. */
export interface Sense extends Link {
  isInflected: boolean
}

export interface LinkedWords {
  vectors: Rows
  ids: ReadonlyMap<string, number>
  senses: Sense[]
  /** From 0 to 1 for each word: how far its trained vector can be trusted. */
  reliability: number[]
  /** From 0 to 1 for each word: how far WordNet accounts for its use. It knows `it` only as information technology. */
  coverage: Float32Array
}

/** The senses that a word has by way of one lemma. Their weights are not yet normalized. */
function sensesThrough(lemma: string, pos: PartOfSpeech, isInflected: boolean, wordnet: WordNetDatabase) {
  return (wordnet.senses[pos].get(lemma) ?? []).map((to, order) => {
    const { lemmas, uses } = wordnet.synsets[to]
    const place = lemmas.findIndex((written) => written.toLowerCase() === lemma)
    const isName = lemmas[place] !== lemma
    const share = (isName ? NAME_SHARE : 1) * (isInflected ? INFLECTED_SHARE : 1)
    const used = uses[place] ?? 0
    return { to, isInflected, isName, used, weight: (share * Math.sqrt(used + 1)) / power(order + 1, SENSE_DECAY) }
  })
}

/** Suffix rules also take `runes` to `run` and the name `Bader` to `bad`. Their trained vectors are unrelated. */
const mayBeForm = (word: Float32Array, lemma: Float32Array) =>
  isZero(word) || isZero(lemma) || dot(word, lemma) >= LEAST_FORM_SIMILARITY

export function linkWords(terms: readonly Term[], wordnet: WordNetDatabase): LinkedWords {
  const vectors = terms.map(({ vector }) => vector)
  const ids = new Map(terms.map(({ word }, id) => [word, id]))
  const coverage = new Float32Array(terms.length)
  const senses = terms.flatMap(({ word, rank, vector }, from) => {
    const form = word.replaceAll(' ', '_')
    const own = PARTS_OF_SPEECH.flatMap((pos) =>
      lemmasOf(wordnet, form, pos)
        .filter((lemma) => mayBeForm(vector, terms[ids.get(lemma) ?? from].vector))
        .flatMap((lemma) => sensesThrough(lemma, pos, lemma !== form, wordnet)),
    )
    const total = own.reduce((sum, { weight }) => sum + weight, 0)
    const uses = own.reduce((sum, { used }) => sum + used, 0)
    const asName = own.reduce((sum, { isName, weight }) => sum + (isName ? weight / total : 0), 0)
    const accounted = Math.min(1, ((uses + 1) * (rank + 1)) / LEAST_USES_BY_RANK)
    if (own.length > 0) coverage[from] = accounted * (1 - NAME_DISCOUNT * asName)
    return own.map(({ to, isInflected, weight }) => ({ from, to, isInflected, weight: weight / total }))
  })
  const reliability = terms.map(({ rank, vector }) => (isZero(vector) ? 0 : 1 / (1 + rank / HALF_RELIABLE_RANK)))
  return { vectors, ids, senses, reliability, coverage }
}

/** From each synset to the words of its definition. A long definition weighs no more than a short one. */
export function linkDefinitions(
  { synsets }: WordNetDatabase,
  ids: ReadonlyMap<string, number>,
  weights: readonly number[],
): Link[] {
  return synsets.flatMap(({ definition }, from) => {
    const words = wordsOf(definition).flatMap((word) => ids.get(word) ?? [])
    const length = Math.sqrt(words.reduce((sum, word) => sum + weights[word] ** 2, 0.5))
    return words.map((to) => ({ from, to, weight: weights[to] / length }))
  })
}
