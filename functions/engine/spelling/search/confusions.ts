/**
 * Mistakes that make real words, found when the model is built so that a right word costs a few lookups.
 * A confusion is packed as: the id meant (20 bits), how it was found (2), its distance (2) and its cost (8).
 */
import { lookUp } from '../../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { Candidate, CONFUSED, JOINED, NO_CANDIDATES, SAME_SOUND } from '../candidate.ts'
import type { Word } from '../message.ts'
import type { Speller } from '../speller.ts'
import { FIXED, LEVEL } from '../traits.ts'

const STEPS_PER_NAT = 10
const ORIGINS = CONFUSED | SAME_SOUND

/** A space inside a compound is far commoner than one anywhere else. */
export const straySpaceCost = (first: string, second: string) => (Math.min(first.length, second.length) >= 3 ? 5 : 7)

/** The log odds on bigrams alone below which a confusion is dropped. */
const LOWEST_ROUGH_EVIDENCE = -4.5
/** The commonest slips are kept on less evidence, since word classes and the writer's habits may still decide for them. */
export const allowanceFor = (cost: number) => (cost < 5 ? 1.5 : 0)
/** A neighbour seldom makes a word likelier by more than this, nor both neighbours by more than that. */
const HIGHEST_FIT = { one: 5, both: 7.5 }

export const packConfusion = ({ ids, origins, distance, cost }: Candidate) =>
  (ids[0] << 12) |
  ((origins & ORIGINS) << 10) |
  (Math.min(3, distance) << 8) |
  Math.min(0xff, Math.round(cost * STEPS_PER_NAT))

const idIn = (confusion: number) => confusion >>> 12
const costIn = (confusion: number) => (confusion & 0xff) / STEPS_PER_NAT

function unpackConfusion({ lexicon, model }: Speller, confusion: number): Candidate {
  const id = idIn(confusion)
  const [origins, distance] = [(confusion >> 10) & ORIGINS, (confusion >> 8) & 3]
  return new Candidate(lexicon.at(id), [id], origins, distance, costIn(confusion), model.unigram(id))
}

/** Words that a model adds to its base have no confusions. */
const hasConfusions = (starts: Uint32Array, id: number) =>
  id >= 0 && id + 1 < starts.length && starts[id] < starts[id + 1]

export function allConfusions(speller: Speller, id: number): Candidate[] {
  const { starts, entries } = speller.errors.confusions
  const all: Candidate[] = []
  if (hasConfusions(starts, id))
    for (let at = starts[id]; at < starts[id + 1]; at++) all.push(unpackConfusion(speller, entries[at]))
  return all
}

/** Those that the words on either side leave a chance. For most words there are none. */
export function likelyConfusions(speller: Speller, previous: number, id: number, next: number): readonly Candidate[] {
  const { model } = speller
  const { starts, entries } = speller.errors.confusions
  let likely = NO_CANDIDATES
  if (!hasConfusions(starts, id)) return likely

  const needed = model.bigram(previous, id) + model.bigram(id, next) + LOWEST_ROUGH_EVIDENCE
  const nextPrior = model.unigram(next)
  for (let at = starts[id]; at < starts[id + 1]; at++) {
    const meant = idIn(entries[at])
    const cost = costIn(entries[at])
    const goal = needed + cost - allowanceFor(cost)
    if (model.unigram(meant) + nextPrior + HIGHEST_FIT.both < goal) continue
    const left = model.bigram(previous, meant)
    if (left + nextPrior + HIGHEST_FIT.one < goal || left + model.bigram(meant, next) < goal) continue
    likely = [...likely, unpackConfusion(speller, entries[at])]
  }
  return likely
}

/** Names and brands are written apart too often for that to be a slip. */
export const mayBeJoined = (traits: number) => LEVEL.of(traits) > 0 && !(traits & FIXED)

/** The word that two were meant to be. Of two with ids, the model lists the pairs that are worth trying. */
export function findJoin({ lexicon, model, errors }: Speller, first: Word, second: Word): Candidate | undefined {
  const haveIds = first.id !== NOT_FOUND && second.id !== NOT_FOUND
  if (haveIds && lookUp(errors.joins, first.id, second.id) === NOT_FOUND) return undefined
  const joined = first.key + second.key
  const id = lexicon.idOf(joined)
  if (!lexicon.isOffered(id) || !mayBeJoined(lexicon.traitsAt(id))) return undefined
  return new Candidate(joined, [id], JOINED, 1, straySpaceCost(first.key, second.key), model.unigram(id))
}
