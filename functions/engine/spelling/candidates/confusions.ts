/**
 * Slips that make another word. Each word's are found when the model is built, so a right word costs no search.
 * A confusion is packed as: the id meant (20 bits), how it was found (2), its distance (2) and its cost (8).
 */

import { Candidate, type Candidates, CONFUSED, NO_CANDIDATES, SAME_SOUND } from '../candidate.ts'
import { type Context, LOWEST_NETWORK_ODDS, lowestNgramOdds } from '../context/context.ts'
import { isOfDomain } from '../reading/domain.ts'
import type { Passage } from '../reading/passage.ts'

const STEPS_PER_NAT = 10
const STORED_ORIGINS = CONFUSED | SAME_SOUND

/** Bigrams only estimate what trigrams will say, so they let a little more through. */
const BIGRAM_SLACK = 0.5
/** A neighbour seldom makes a word likelier by more than this, nor both neighbours by more than that. */
const HIGHEST_FIT = { one: 5, both: 7.5 }
/**
 * The network is not asked about a word that its bigrams make this much likelier than any confusion is out of context.
 * That spares it over half of the words, and loses about 1 in 600 of the slips that it would mend.
 */
const SETTLED_LEAD = 10

export const packConfusion = ({ ids, origins, distance, cost }: Candidate) =>
  (ids[0] << 12) |
  ((origins & STORED_ORIGINS) << 10) |
  (Math.min(3, distance) << 8) |
  Math.min(0xff, Math.round(cost * STEPS_PER_NAT))

const idIn = (confusion: number) => confusion >>> 12
const originsIn = (confusion: number) => (confusion >> 10) & STORED_ORIGINS
const costIn = (confusion: number) => (confusion & 0xff) / STEPS_PER_NAT

function unpack({ model, ngrams }: Passage, confusion: number): Candidate {
  const id = idIn(confusion)
  const distance = (confusion >> 8) & 3
  return new Candidate(
    model.lexicon.at(id),
    [id],
    originsIn(confusion),
    distance,
    costIn(confusion),
    ngrams.unigram(id),
  )
}

/** Words that a model adds to its base have none. */
const hasConfusions = (starts: Uint32Array, id: number) =>
  id >= 0 && id + 1 < starts.length && starts[id] < starts[id + 1]

/** Every word that the one at `at` is stored as a slip for. */
export function allConfusions(passage: Passage, at: number): Candidates {
  const { starts, entries } = passage.model.errors.confusions
  const { id } = passage.words[at]
  if (!hasConfusions(starts, id)) return NO_CANDIDATES
  return Array.from(entries.subarray(starts[id], starts[id + 1]), (confusion) => unpack(passage, confusion))
}

/** Whether some confusion of this word, with its cost, is likelier than `logProb` out of context. */
function hasRivalAbove({ model, ngrams }: Passage, id: number, logProb: number): boolean {
  const { starts, entries } = model.errors.confusions
  for (let place = starts[id]; place < starts[id + 1]; place++)
    if (ngrams.unigram(idIn(entries[place])) - costIn(entries[place]) > logProb) return true
  return false
}

/** Those that either the network or the n-grams give a chance. For most words there are none. */
export function likelyConfusions(context: Context, at: number): Candidates {
  const { passage, network } = context
  const { ngrams } = passage
  const { starts, entries } = passage.model.errors.confusions
  const { id } = passage.words[at]
  if (!hasConfusions(starts, id)) return NO_CANDIDATES

  // Of a domain's own phrases the network knows nothing. Elsewhere, bigrams add only to the listed confusions.
  const trustsBigrams = !network || isOfDomain(passage)
  const previous = context.idBefore(at)
  const next = context.idAfter(at)
  const asTyped = ngrams.bigram(previous, id) + ngrams.bigram(id, next)
  if (!trustsBigrams && !hasRivalAbove(passage, id, asTyped - ngrams.unigram(next) - SETTLED_LEAD)) return NO_CANDIDATES

  const neededOfNetwork = network ? network.logProbAt(at) + LOWEST_NETWORK_ODDS : Infinity
  let likely = NO_CANDIDATES
  for (let place = starts[id]; place < starts[id + 1]; place++) {
    const meant = idIn(entries[place])
    const cost = costIn(entries[place])
    let isLikely = neededOfNetwork + cost < 0 && network && network.logProbOfId(at, meant) > neededOfNetwork + cost
    if (!isLikely && (trustsBigrams || originsIn(entries[place]) & CONFUSED)) {
      const needed = asTyped + cost + lowestNgramOdds(cost) - BIGRAM_SLACK
      if (ngrams.unigram(meant) + ngrams.unigram(next) + HIGHEST_FIT.both < needed) continue
      const left = ngrams.bigram(previous, meant)
      isLikely = left + ngrams.unigram(next) + HIGHEST_FIT.one >= needed && left + ngrams.bigram(meant, next) >= needed
    }
    if (isLikely) likely = [...likely, unpack(passage, entries[place])]
  }
  return likely
}
