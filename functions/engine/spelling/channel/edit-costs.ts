/**
 * The noisy channel of Brill and Moore: a misspelling comes from edits of substrings, such as `ph` to `f`, whose
 * probabilities were counted on real misspellings. A cost is minus a natural logarithm.
 */

import { lookUp } from '../../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { MAX_WORD_LENGTH } from '../../text/tokenize.ts'

export const MAX_PIECE_LENGTH = 3
export const WORD_START = '^'
export const WORD_END = '$'
export const COST_STEPS_PER_NAT = 16

/** That a word is misspelt at all. */
export const ERROR_COST = 4
/** Inserting, deleting or replacing a letter in a way that was never counted. */
const UNSEEN_EDIT_COST = 10
/** Almost no edit costs less. */
export const LOWEST_EDIT_COST = 1.5
/** No context makes up for more. */
const HIGHEST_COST = 28
const LONGEST_MARKED_WORD = MAX_WORD_LENGTH + 2

/** A letter as one byte of a table's key. Two that share it share their statistics, but never count as the same letter. */
export const letterCode = (unit: number) => (unit < 0x80 ? unit : 0x80 | (unit & 0x7f))

/** Up to three letters as one integer, a byte each. */
function codeOf(letters: Uint16Array, start: number, end: number): number {
  let code = 0
  for (let at = start; at < end; at++) code = (code << 8) | letterCode(letters[at])
  return code
}

export const pieceCode = (piece: string) =>
  piece.split('').reduce((code, letter) => (code << 8) | letterCode(letter.charCodeAt(0)), 0)

function writeLetters(letters: Uint16Array, word: string): number {
  letters[0] = WORD_START.charCodeAt(0)
  for (let at = 0; at < word.length; at++) letters[at + 1] = word.charCodeAt(at)
  letters[word.length + 1] = WORD_END.charCodeAt(0)
  return word.length + 2
}

/** Searches depth first for the cheapest edits, and gives up on a path once it cannot win. */
export class EditCosts {
  readonly #rules: Uint16Array
  readonly #meant = new Uint16Array(LONGEST_MARKED_WORD)
  readonly #typed = new Uint16Array(LONGEST_MARKED_WORD)
  #meantLength = 0
  #typedLength = 0
  /** How many letters the two share at their end. */
  #sharedTail = 0
  #lowest = 0

  constructor(rules: Uint16Array) {
    this.#rules = rules
  }

  /** Of typing `typed` for `meant` in at most `edits` edits. It is `Infinity` where that reaches `limit`. */
  of(typed: string, meant: string, edits: number, limit = Infinity): number {
    const meantLength = writeLetters(this.#meant, meant)
    const typedLength = writeLetters(this.#typed, typed)
    const shorter = Math.min(meantLength, typedLength)
    let tail = 0
    while (tail < shorter && this.#meant[meantLength - 1 - tail] === this.#typed[typedLength - 1 - tail]) tail++
    this.#meantLength = meantLength
    this.#typedLength = typedLength
    this.#sharedTail = tail

    const ceiling = Math.min(limit, HIGHEST_COST)
    this.#lowest = ceiling
    this.#explain(0, 0, ERROR_COST, edits)
    return this.#lowest < ceiling ? this.#lowest : Infinity
  }

  /** Tries each edit that covers the next difference, with up to two matching letters before it as context. */
  #explain(meantStart: number, typedStart: number, cost: number, edits: number) {
    if (this.#restMatches(meantStart, typedStart)) {
      this.#lowest = Math.min(this.#lowest, cost)
      return
    }
    const meant = this.#meant
    const typed = this.#typed
    const room = Math.min(this.#meantLength - meantStart, this.#typedLength - typedStart)
    let matched = 0
    while (matched < room && meant[meantStart + matched] === typed[typedStart + matched]) matched++
    const meantAt = meantStart + matched
    const typedAt = typedStart + matched

    for (let meantEnd = meantAt; meantEnd <= Math.min(this.#meantLength, meantAt + MAX_PIECE_LENGTH); meantEnd++) {
      for (let typedEnd = typedAt; typedEnd <= Math.min(this.#typedLength, typedAt + MAX_PIECE_LENGTH); typedEnd++) {
        const isLast = this.#restMatches(meantEnd, typedEnd)
        const isOneLetter = meantEnd <= meantAt + 1 && typedEnd <= typedAt + 1
        // A longer edit is worth trying only if it brings the words back into step.
        if (!isLast && (edits === 1 || !(isOneLetter || meant[meantEnd] === typed[typedEnd]))) continue
        const stillToPay = isLast ? 0 : LOWEST_EDIT_COST
        if (cost + stillToPay + LOWEST_EDIT_COST >= this.#lowest) continue
        const step = this.#costOfEdit(meantAt, meantEnd, typedAt, typedEnd, matched)
        if (cost + step + stillToPay < this.#lowest) this.#explain(meantEnd, typedEnd, cost + step, edits - 1)
      }
    }
  }

  #restMatches(meantStart: number, typedStart: number): boolean {
    const rest = this.#meantLength - meantStart
    return rest <= this.#sharedTail && rest === this.#typedLength - typedStart
  }

  /** Of one piece for another, in the best of the contexts that the `matched` letters before them allow. */
  #costOfEdit(meantAt: number, meantEnd: number, typedAt: number, typedEnd: number, matched: number): number {
    const longer = Math.max(meantEnd - meantAt, typedEnd - typedAt)
    if (longer === 0) return Infinity
    let lowest = longer === 1 ? UNSEEN_EDIT_COST : Infinity
    for (let context = Math.min(matched, MAX_PIECE_LENGTH - longer); context >= 0; context--) {
      const meantPiece = codeOf(this.#meant, meantAt - context, meantEnd)
      const steps = lookUp(this.#rules, meantPiece, codeOf(this.#typed, typedAt - context, typedEnd))
      if (steps !== NOT_FOUND) lowest = Math.min(lowest, steps / COST_STEPS_PER_NAT)
    }
    return lowest
  }
}
