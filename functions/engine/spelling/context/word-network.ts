/** The context network in the corrector's terms: it reads words and gives the probabilities of candidates. */
import { type ContextNetwork, MAX_RUN, MAX_SYMBOLS } from '../../network/network.ts'
import { EDGE, FIRST_WORD, RARE, symbolOfGap, symbolOfToken, UNKNOWN } from '../../network/symbols.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import type { Candidate } from '../candidate.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import type { Passage } from '../reading/passage.ts'
import type { Word } from '../reading/words.ts'

/** All the words that share a symbol, rare or unknown, are together about one in seventy of a text's. */
const SHARED_SYMBOL_LOG_PROB = -4.25

export class WordNetwork {
  readonly network: ContextNetwork
  readonly #lexicon: Lexicon
  /** By the lexicon's id, and 0 until a word is first met. */
  readonly #rows: Uint16Array

  constructor(network: ContextNetwork, lexicon: Lexicon) {
    this.network = network
    this.#lexicon = lexicon
    this.#rows = new Uint16Array(lexicon.size)
  }

  rowOfId(id: number): number {
    if (id === NOT_FOUND) return RARE
    this.#rows[id] ||= this.#rowOfKey(this.#lexicon.at(id))
    return this.#rows[id]
  }

  /** Whether the network knows this word by itself, and not only as a rare one. */
  hasRow(id: number): boolean {
    return this.rowOfId(id) >= FIRST_WORD
  }

  rowOf({ kind, written, key, clitic, id, isUnknown }: Word): number {
    if (kind !== 'word') return written ? symbolOfToken(written, { kind, start: 0, end: written.length }) : EDGE
    const row = id === NOT_FOUND || clitic ? this.#rowOfKey(key + clitic) : this.rowOfId(id)
    return row === RARE && isUnknown ? UNKNOWN : row
  }

  #rowOfKey(key: string): number {
    return Math.max(RARE, this.network.words.idOf(key))
  }
}

/** One run of the network over a passage. All runs share the kernel's memory, so only the latest can score candidates. */
export class NetworkPass {
  /** Whether the kernel had to read the passage. */
  readonly hasRead: boolean
  readonly #words: WordNetwork
  readonly #network: ContextNetwork
  readonly #passage: Passage
  readonly #rows: number[] = []
  /** Word `at` has the symbols from `#starts[at]` up to `#ends[at]`. */
  readonly #starts: number[] = []
  readonly #ends: number[] = []
  #focused = -1

  /** `guesses` stand in for their words. The kernel keeps what is still true of the `last` pass, before the latest edits. */
  constructor(words: WordNetwork, passage: Passage, guesses: readonly (Candidate | undefined)[], last?: NetworkPass) {
    this.#words = words
    this.#network = words.network
    this.#passage = passage
    const rows = this.#rows
    passage.words.forEach((word, at) => {
      const room = MAX_SYMBOLS - rows.length - (passage.words.length - at)
      const mark = word.gap === ' ' || at === 0 ? NOT_FOUND : symbolOfGap(word.gap, 0, word.gap.length)
      if (mark !== NOT_FOUND && room > 0) rows.push(mark)
      this.#starts.push(rows.length)
      const guess = guesses[at]
      if (guess && guess.ids.length <= room) for (const id of guess.ids) rows.push(words.rowOfId(id))
      else rows.push(words.rowOf(word))
      this.#ends.push(rows.length)
    })

    const isRevision = last !== undefined && last.#words === words
    if (!isRevision) this.#network.read(rows, rows.length)
    this.hasRead = !isRevision || this.#network.revise(rows, rows.length)
  }

  /** Of the symbol of the word at `at`, among the words around it. */
  logProbAt(at: number): number {
    return this.logProbOfRow(at, this.#words.rowOf(this.#passage.words[at]))
  }

  hasRow(id: number): boolean {
    return this.#words.hasRow(id)
  }

  /** Of a symbol in the place of the word at `at`, and of the next word too if `span` is 2. */
  logProbOfRow(at: number, row: number, span = 1): number {
    if (this.#focused !== 2 * at + span) {
      this.#network.focus(this.#starts[at] - 1, this.#ends[at + span - 1])
      this.#focused = 2 * at + span
    }
    return this.#network.logProb(row)
  }

  logProbOfId(at: number, id: number): number {
    const row = this.#words.rowOfId(id)
    return this.logProbOfRow(at, row) + (row < FIRST_WORD ? shareOf(this.#passage.ngrams.unigram(id)) : 0)
  }

  /** Of the `span` words from `at` on, as they were typed. */
  logProbOfTyped(at: number, span: number, priors: number[]): number {
    const words = this.#passage.words.slice(at, at + span)
    const rows = words.map((word) => this.#words.rowOf(word))
    const ids = words.map(({ id }) => id)
    return this.#logProbOfRun(at, span, rows, ids, priors)
  }

  logProbOfCandidate(at: number, { ids, span, prior }: Candidate): number {
    const rows = ids.map((id) => this.#words.rowOfId(id))
    const priors = ids.length === 1 ? [prior] : ids.map((id) => this.#passage.ngrams.unigram(id))
    return this.#logProbOfRun(at, span, rows, ids, priors)
  }

  #logProbOfRun(at: number, span: number, rows: number[], ids: readonly number[], priors: number[]): number {
    const { ngrams } = this.#passage
    let logProb = rows.reduce((sum, row, place) => sum + (row < FIRST_WORD ? shareOf(priors[place]) : 0), 0)
    if (rows.length === 1) return logProb + this.logProbOfRow(at, rows[0], span)

    // The network scores each word given the others, which counts twice how well each two go together.
    for (let place = 1; place < ids.length; place++)
      logProb -= ngrams.bigram(ids[place - 1], ids[place]) - ngrams.unigram(ids[place])
    return logProb + this.#network.logProbOfRun(this.#starts[at] - 1, this.#ends[at + span - 1], rows.slice(0, MAX_RUN))
  }
}

/** A word's part of the symbol that it shares. */
const shareOf = (prior: number) => Math.min(0, prior - SHARED_SYMBOL_LOG_PROB)
