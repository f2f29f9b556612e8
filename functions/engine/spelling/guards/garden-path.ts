/**
 * A function word can look wrong after the words before it, and yet be right because a new clause begins with it: "if it
 * takes longer then call me". Swapping it would change the sentence's sense, so the words after it have a veto.
 */
import { differByApostrophes } from '../../text/letters.ts'
import { CONFUSED } from '../candidate.ts'
import type { Site } from '../evidence/site.ts'

/** The few hundred commonest words, among which are all conjunctions and prepositions. */
const STRUCTURAL_LOG_PROB = -7.5
/** Higher odds than these overrule the veto. */
const OVERRULING_ODDS = 2.5

export function isGardenPath({ word, next, typed, hypotheses: [{ candidate, fit, odds }] }: Site): boolean {
  if (word.isUnknown || next.kind !== 'word' || typed.prior < STRUCTURAL_LOG_PROB) return false
  if (!candidate.is(CONFUSED) || differByApostrophes(candidate.text, word.key)) return false
  return odds < OVERRULING_ODDS && fit.right + fit.far < typed.fit.right + typed.fit.far
}
