/** Slips of the space bar between two typed words: one too many, or one in the wrong place. */

import { isFunctionWord } from '../../ngrams/language-model.ts'
import { lookUp } from '../../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { Candidate, type Candidates, JOINED, MOVED_SPACE, NO_CANDIDATES } from '../candidate.ts'
import type { Context } from '../context/context.ts'
import { FIXED, LEVEL } from '../lexicon/traits.ts'
import type { Word } from '../reading/words.ts'
import type { SpellingModel } from '../spelling-model.ts'
import { mayBePiece } from './splits.ts'

/** A space inside a compound is far commoner than one anywhere else. */
export const straySpaceCost = (first: string, second: string) => (Math.min(first.length, second.length) >= 3 ? 5 : 7)
/** About that of any other swap of two keys. */
const MOVED_SPACE_COST = 9
/** Where both words are commoner than this, a space is not looked for elsewhere. */
const COMMON_LOG_PROB = -11

/** Names and brands are so often ordinary words when apart that only a network can tell when they were meant. */
export const mayBeJoined = ({ lexicon, network }: SpellingModel, id: number) =>
  (LEVEL.of(lexicon.traitsAt(id)) > 0 && !(lexicon.traitsAt(id) & FIXED)) || (network?.hasRow(id) ?? false)

const arePair = (first: Word, second: Word) =>
  second.kind === 'word' && second.mayChange && second.gap === ' ' && second.casing !== 'mixed' && !first.clitic

/** The word that two were meant to be. Of two with ids, the model lists the pairs that are worth trying. */
export function joins({ passage: { model, ngrams, words } }: Context, at: number): Candidates {
  const [first, second] = [words[at], words[at + 1]]
  if (!arePair(first, second)) return NO_CANDIDATES
  const haveIds = first.id !== NOT_FOUND && second.id !== NOT_FOUND
  if (haveIds && lookUp(model.errors.joins, first.id, second.id) === NOT_FOUND) return NO_CANDIDATES

  // Two short function words, such as `in to`, are too often right apart.
  const isParticle = ({ key, id }: Word) => key.length <= 2 && isFunctionWord(id, ngrams)
  if (isParticle(first) && isParticle(second)) return NO_CANDIDATES

  const { lexicon } = model
  // The space may also stand for an apostrophe.
  return [first.key + second.key, `${first.key}'${second.key}`].flatMap((joined) => {
    const id = lexicon.idOf(joined)
    if (!lexicon.isOffered(id) || !mayBeJoined(model, id)) return []
    return new Candidate(joined, [id], JOINED, 1, straySpaceCost(first.key, second.key), ngrams.unigram(id))
  })
}

/** The two words that there would be with the space one letter earlier or later. */
export function movedSpaces({ passage }: Context, at: number): Candidates {
  const { model, ngrams, words } = passage
  const [first, second] = [words[at], words[at + 1]]
  const isCommon = ({ id, isUnknown }: Word) => !isUnknown && id !== NOT_FOUND && ngrams.unigram(id) > COMMON_LOG_PROB
  if (!arePair(first, second) || (isCommon(first) && isCommon(second))) return NO_CANDIDATES

  const letters = first.key + second.key
  const found: Candidate[] = []
  for (const cut of [first.key.length - 1, first.key.length + 1]) {
    const [left, right] = [letters.slice(0, cut), letters.slice(cut)]
    const leftId = model.lexicon.idOf(left)
    if (!mayBePiece(passage, left, leftId)) continue
    const rightId = model.lexicon.idOf(right)
    if (!mayBePiece(passage, right, rightId)) continue
    const prior = ngrams.unigram(leftId) + ngrams.bigram(leftId, rightId)
    found.push(new Candidate(`${left} ${right}`, [leftId, rightId], MOVED_SPACE, 1, MOVED_SPACE_COST, prior))
  }
  return found
}
