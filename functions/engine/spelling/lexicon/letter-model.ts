/** How much a string looks like a word or name, by the probability of each letter after the three before it. */
import { lookUp } from '../../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { COST_STEPS_PER_NAT, letterCode, WORD_END, WORD_START } from '../channel/edit-costs.ts'

/** A history is the last letters, a byte each. These masks keep three, two, one and none of them. */
export const HISTORY_MASKS = [0xffffff, 0xffff, 0xff, 0]
const BACKOFF_COST = 1.2
const UNSEEN_LETTER_COST = 10

export function forEachLetter(word: string, visit: (history: number, letter: number) => void) {
  let history = WORD_START.charCodeAt(0) * 0x010101
  for (let at = 0; at <= word.length; at++) {
    const letter = at < word.length ? letterCode(word.charCodeAt(at)) : WORD_END.charCodeAt(0)
    visit(history, letter)
    history = ((history << 8) | letter) & HISTORY_MASKS[0]
  }
}

function costOfLetter(letterGrams: Uint16Array, history: number, letter: number): number {
  for (let backoffs = 0; backoffs < HISTORY_MASKS.length; backoffs++) {
    const steps = lookUp(letterGrams, history & HISTORY_MASKS[backoffs], letter)
    if (steps !== NOT_FOUND) return backoffs * BACKOFF_COST + steps / COST_STEPS_PER_NAT
  }
  return UNSEEN_LETTER_COST
}

export function spellingLogProb(letterGrams: Uint16Array, word: string): number {
  let logProb = 0
  forEachLetter(word, (history, letter) => {
    logProb -= costOfLetter(letterGrams, history, letter)
  })
  return logProb
}
