/**
 * Mixes WordNet into trained vectors. Text tells which words occur together; WordNet, which mean the same.
 *
 *     words → synsets (lemmas, definitions) → smoothed over relations → words (senses) → antonyms pushed apart
 */

import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { power } from '../../../functions/engine/structures/power.ts'
import { dot, lengthOf, normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { weightOf } from '../../../functions/engine/vectors/weights.ts'
import type { Relation } from '../../../functions/engine/wordnet/terms.ts'
import type { WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { Advance } from '../../support/progress.ts'
import { repelAntonyms } from './antonyms.ts'
import { findCounterparts } from './counterparts.ts'
import { gather, type Link, type Rows, scatter } from './rows.ts'
import { type LinkedWords, linkDefinitions, linkWords, type Sense } from './senses.ts'
import type { Term } from './vocabulary.ts'
import { whiten } from './whiten.ts'

/** In a definition, the word of this rank counts for half of what a rare one does. */
const HALF_WEIGHT_RANK = 600
/** A synset starts as the sum of its lemmas' vectors and, with this weight, its definition's. */
const DEFINITION_WEIGHT = 0.65
/** A teacher's reading of a synset counts this many times the words of its definition. */
const READING_WEIGHT = 1.5
/** The synsets whose definitions mention a word tell its topic, as `meow` does for `cat`. They get this weight. */
const MENTION_WEIGHT = 0.4
/** Each round carries a synset's meaning one relation further. */
const SMOOTHING_ROUNDS = 6
/** Each round adds back this much of a synset's first vector, so that it does not dissolve into its neighbours. */
const START_WEIGHT = 0.7
/** A sense's weight is multiplied by exp(gain × cosine), where the cosine is with the word's trained vector. */
const AGREEMENT_GAIN = 2

/** How strongly a synset is drawn toward those that it points to. The targets of one relation share that weight. */
const RELATION_WEIGHTS: [strength: number, relations: Relation[]][] = [
  [0.5, ['hypernyms', 'instanceHypernyms']],
  [0.6, ['hyponyms']],
  [0.7, ['similarTos', 'verbGroups']],
  [1.2, ['derivationallyRelatedForms', 'pertainyms', 'participles']],
  [0.6, ['alsoSees', 'entailments', 'causes']],
  [0.3, ['memberHolonyms', 'partHolonyms', 'substanceHolonyms', 'memberMeronyms', 'partMeronyms', 'substanceMeronyms']],
  [0.3, ['topicDomains', 'inTopicDomains', 'attributes']],
  [-0.7, ['antonyms']],
]

function linkRelations({ synsets }: WordNetDatabase): Link[] {
  return synsets.flatMap(({ pointers }, from) =>
    RELATION_WEIGHTS.flatMap(([strength, relations]) => {
      const targets = new Set(
        pointers.filter(({ relation }) => relations.includes(relation)).map(({ target }) => target),
      )
      return Array.from(targets, (to) => ({ from, to, weight: strength / Math.sqrt(targets.size) }))
    }),
  )
}

function smooth(start: Rows, relations: Link[]): Rows {
  let rows = start
  for (let round = 1; round <= SMOOTHING_ROUNDS; round++) {
    rows = gather(relations, rows, rows.length).map((neighbours, row) =>
      normalize(addScaled(neighbours, start[row], START_WEIGHT)),
    )
  }
  return rows
}

/** A word's vector shapes its main senses more than its rare ones, and a lemma's counts more than an inflection's. */
const influenceOf = ({ weight, isInflected }: Sense) => power(weight, 0.3) * (isInflected ? 0.3 : 1)

/** Favours the senses that the trained vector agrees with, for text uses `queen` more for a ruler than for a bee. */
function weighByUse(senses: Sense[], vectors: Rows, synsets: Rows): Link[] {
  const totals = new Float64Array(vectors.length)
  const links = senses.map(({ from, to, weight }) => ({
    from,
    to,
    weight: weight * Math.exp(AGREEMENT_GAIN * dot(vectors[from], synsets[to])),
  }))
  for (const { from, weight } of links) totals[from] += weight
  for (const link of links) link.weight /= totals[link.from]
  return links
}

/** What WordNet alone says of each word, as a unit vector, or zero if it lacks the word. */
function meaningsOf(
  terms: readonly Term[],
  words: LinkedWords,
  wordnet: WordNetDatabase,
  advance: Advance,
  readings?: Rows,
): Rows {
  const { vectors, ids, senses, coverage, reliability } = words
  const lemmaLinks = senses.map((sense) => ({
    ...sense,
    weight: influenceOf(sense) * reliability[sense.from] * coverage[sense.from],
  }))
  const byLemmas = scatter(lemmaLinks, vectors, wordnet.synsets.length)
  const informativeness = terms.map(({ rank }, word) => weightOf(rank, HALF_WEIGHT_RANK) * Math.sqrt(reliability[word]))
  const definitions = linkDefinitions(wordnet, ids, informativeness)
  const described = gather(definitions, vectors, wordnet.synsets.length).map((byDefinition, synset) => {
    if (readings) addScaled(byDefinition, readings[synset], READING_WEIGHT)
    return normalize(addScaled(byDefinition, byLemmas[synset], 1 / DEFINITION_WEIGHT))
  })
  advance(0.35)

  const synsets = smooth(described, linkRelations(wordnet))
  advance(0.6)

  const meanings = gather(weighByUse(senses, vectors, synsets), synsets, terms.length).map(normalize)
  scatter(definitions, byLemmas, terms.length).forEach((mentions, word) => {
    if (coverage[word] > 0) addScaled(meanings[word], mentions, MENTION_WEIGHT / (lengthOf(mentions) + 1))
  })
  whiten(meanings)
  return meanings
}

/** Changes the terms' whitened vectors in place. A term without one gets it from WordNet alone. `readings` has a teacher's vector of each synset. */
export function refine(
  terms: readonly Term[],
  given: WordNetDatabase,
  wordnetWeight: number,
  advance: Advance,
  readings?: Rows,
) {
  const words = linkWords(terms, given)
  const { vectors, ids, coverage, reliability } = words
  const { direction, pairs, wordnet } = findCounterparts(vectors, ids, given)
  const alongDirection = vectors.map((vector) => dot(vector, direction))
  advance(0.15)

  const meanings = meaningsOf(terms, words, wordnet, advance, readings)
  // Counterparts should differ only along their direction, so each takes in the other's meaning.
  const ofCounterparts = gather(pairs, meanings, meanings.length)
  advance(0.85)

  for (const [word, vector] of vectors.entries()) {
    const meaning = normalize(addScaled(meanings[word], ofCounterparts[word], 1))
    // The less is known of a word from text, the more WordNet counts.
    normalize(addScaled(vector, meaning, (wordnetWeight * coverage[word]) / Math.sqrt(reliability[word] || 1)))
  }
  repelAntonyms(words, wordnet)
  for (const [word, vector] of vectors.entries()) normalize(addScaled(vector, direction, alongDirection[word]))
}
