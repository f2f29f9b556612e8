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

export const pieceCode = (piece: string) =>
  piece.split('').reduce((code, letter) => (code << 8) | letterCode(letter.charCodeAt(0)), 0)

/** A word between its marks. */
class MarkedWord {
  readonly letters = new Uint16Array(LONGEST_MARKED_WORD)
  /** The codes of the letters before each place, a byte each. */
  readonly #codesBefore = new Int32Array(LONGEST_MARKED_WORD + 1)
  length = 0

  set(word: string) {
    this.length = 0
    this.#add(WORD_START.charCodeAt(0))
    for (let at = 0; at < word.length; at++) this.#add(word.charCodeAt(at))
    this.#add(WORD_END.charCodeAt(0))
  }

  #add(unit: number) {
    const at = this.length++
    this.letters[at] = unit
    this.#codesBefore[at + 1] = (this.#codesBefore[at] << 8) | letterCode(unit)
  }

  /** The `pieceCode` of up to three letters. */
  codeOf(start: number, end: number): number {
    return this.#codesBefore[end] & ((1 << (8 * (end - start))) - 1)
  }
}

/** Searches depth first for the cheapest edits, and gives up on a path once it cannot win. */
export class EditCosts {
  readonly #rules: Uint16Array
  readonly #meant = new MarkedWord()
  readonly #typed = new MarkedWord()
  /** How many letters the two share at their end. */
  #sharedTail = 0
  #lowest = 0

  constructor(rules: Uint16Array) {
    this.#rules = rules
  }

  /** Of typing `typed` for `meant` in at most `edits` edits. It is `Infinity` where that reaches `limit`. */
  of(typed: string, meant: string, edits: number, limit = Infinity): number {
    this.#meant.set(meant)
    this.#typed.set(typed)
    const { letters: meantLetters, length: meantLength } = this.#meant
    const { letters: typedLetters, length: typedLength } = this.#typed
    const shorter = Math.min(meantLength, typedLength)
    let tail = 0
    while (tail < shorter && meantLetters[meantLength - 1 - tail] === typedLetters[typedLength - 1 - tail]) tail++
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
    const matched = this.#matchedFrom(meantStart, typedStart)
    const meantAt = meantStart + matched
    const typedAt = typedStart + matched
    const { letters: meant, length: meantLength } = this.#meant
    const { letters: typed, length: typedLength } = this.#typed
    const lastMeantEnd = Math.min(meantLength, meantAt + MAX_PIECE_LENGTH)
    const lastTypedEnd = Math.min(typedLength, typedAt + MAX_PIECE_LENGTH)

    for (let meantEnd = meantAt; meantEnd <= lastMeantEnd; meantEnd++) {
      // A last edit leaves as much of one word as of the other.
      const inStep = typedLength - meantLength + meantEnd
      const from = edits === 1 ? Math.max(typedAt, inStep) : typedAt
      const to = edits === 1 ? Math.min(lastTypedEnd, inStep) : lastTypedEnd
      for (let typedEnd = from; typedEnd <= to; typedEnd++) {
        const isLast = this.#restMatches(meantEnd, typedEnd)
        const stillToPay = isLast ? 0 : LOWEST_EDIT_COST
        if (cost + stillToPay + LOWEST_EDIT_COST >= this.#lowest) continue
        if (!isLast) {
          const isOneLetter = meantEnd <= meantAt + 1 && typedEnd <= typedAt + 1
          // A longer edit is worth trying only if it brings the words back into step.
          if (edits === 1 || !(isOneLetter || meant[meantEnd] === typed[typedEnd])) continue
          if (edits === 2 && !this.#isOneEditFromEnd(meantEnd, typedEnd)) continue
        }
        const step = this.#costOfEdit(meantAt, meantEnd, typedAt, typedEnd, matched)
        if (cost + step + stillToPay < this.#lowest) this.#explain(meantEnd, typedEnd, cost + step, edits - 1)
      }
    }
  }

  #matchedFrom(meantStart: number, typedStart: number): number {
    const meant = this.#meant
    const typed = this.#typed
    const room = Math.min(meant.length - meantStart, typed.length - typedStart)
    let matched = 0
    while (matched < room && meant.letters[meantStart + matched] === typed.letters[typedStart + matched]) matched++
    return matched
  }

  #restMatches(meantStart: number, typedStart: number): boolean {
    const rest = this.#meant.length - meantStart
    return rest <= this.#sharedTail && rest === this.#typed.length - typedStart
  }

  /** Whether one piece could reach from the next difference to the shared tail. */
  #isOneEditFromEnd(meantStart: number, typedStart: number): boolean {
    const longerRest = Math.max(this.#meant.length - meantStart, this.#typed.length - typedStart)
    return longerRest - this.#matchedFrom(meantStart, typedStart) - this.#sharedTail <= MAX_PIECE_LENGTH
  }

  /** Of one piece for another, in the best of the contexts that the `matched` letters before them allow. */
  #costOfEdit(meantAt: number, meantEnd: number, typedAt: number, typedEnd: number, matched: number): number {
    const longer = Math.max(meantEnd - meantAt, typedEnd - typedAt)
    if (longer === 0) return Infinity
    let lowest = longer === 1 ? UNSEEN_EDIT_COST : Infinity
    for (let context = Math.min(matched, MAX_PIECE_LENGTH - longer); context >= 0; context--) {
      const meantPiece = this.#meant.codeOf(meantAt - context, meantEnd)
      const steps = lookUp(this.#rules, meantPiece, this.#typed.codeOf(typedAt - context, typedEnd))
      if (steps !== NOT_FOUND) lowest = Math.min(lowest, steps / COST_STEPS_PER_NAT)
    }
    return lowest
  }
}
