import type { StringList } from './string-table.ts'

/** One bit a letter, in a 32-bit integer. */
export const MAX_COMPARED_LENGTH = 31

const ASCII = 0x80

/**
 * Distances from one word to many: insertions, deletions, substitutions and swaps of neighbours (optimal string
 * alignment), by Hyyrö's bit-parallel method.
 */
export class EditDistance {
  /** For each letter's code, the places in the word that hold it. */
  readonly #places = new Int32Array(256)
  readonly #letters = new Uint8Array(256)
  #word = ''

  /** `word` has from 1 to `MAX_COMPARED_LENGTH` letters. */
  from(word: string) {
    if (word === this.#word) return
    for (let at = 0; at < this.#word.length; at++) this.#places[this.#codeOf(this.#word, at)] = 0
    this.#word = word
    for (let at = 0; at < word.length; at++) this.#places[this.#codeOf(word, at)] |= 1 << at
  }

  /** A letter as one byte. Beyond ASCII, it is told by its first place in the word; all that the word lacks share a code. */
  #codeOf(text: string, at: number): number {
    const unit = text.charCodeAt(at)
    return unit < ASCII ? unit : ASCII + 1 + this.#word.indexOf(text[at])
  }

  to(other: string): number {
    for (let at = 0; at < other.length; at++) this.#letters[at] = this.#codeOf(other, at)
    return this.#toLetters(this.#letters, 0, other.length)
  }

  /** To a listed word of `length` letters, which is read in place if it is ASCII. */
  toListed(words: StringList, id: number, length: number): number {
    const start = words.starts[id]
    return words.starts[id + 1] - start === length
      ? this.#toLetters(words.text, start, start + length)
      : this.to(words.at(id))
  }

  #toLetters(letters: Uint8Array, start: number, end: number): number {
    const places = this.#places
    const lastRow = this.#word.length - 1
    let distance = this.#word.length
    // Each bit is a row of the matrix: whether the cell is one more, or one less, than the cell above it.
    let rises = -1
    let falls = 0
    let sameAsDiagonal = 0
    let previousMatches = 0
    for (let at = start; at < end; at++) {
      const matches = places[letters[at]]
      const swaps = ((~sameAsDiagonal & matches) << 1) & previousMatches
      sameAsDiagonal = ((((matches & rises) + rises) | 0) ^ rises) | matches | falls | swaps
      const risesAcross = falls | ~(sameAsDiagonal | rises)
      const fallsAcross = sameAsDiagonal & rises
      distance += ((risesAcross >>> lastRow) & 1) - ((fallsAcross >>> lastRow) & 1)
      const shiftedRises = (risesAcross << 1) | 1
      rises = (fallsAcross << 1) | ~(sameAsDiagonal | shiftedRises)
      falls = sameAsDiagonal & shiftedRises
      previousMatches = matches
    }
    return distance
  }
}
