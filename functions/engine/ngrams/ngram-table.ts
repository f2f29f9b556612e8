/**
 * A back-off trigram model in one fingerprint table. An entry is two bytes: the probability, and the back-off weight
 * of the n-gram as a context. One id stands for both the start and the end of a sentence.
 */
import type { SectionsOf } from '../artifact/format.ts'
import { lookUp } from '../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import type { LanguageModel } from './language-model.ts'

/** `unigrams` is an entry for each word id. */
export const ngramsLayout = { unigrams: Uint16Array, slots: Uint16Array }
export type NgramSections = SectionsOf<typeof ngramsLayout>

const NATS_PER_STEP = 0.1
/** The back-off byte of a weight of 1. The byte 0 marks a bigram that begins no trigram. */
const NEUTRAL_BACKOFF = 64
const LOWEST_LOG_PROB = -0xff * NATS_PER_STEP

const toByte = (steps: number, lowest: number) => Math.max(lowest, Math.min(0xff, Math.round(steps)))

export const entryOf = (logProb: number, backoff?: number) =>
  toByte(-logProb / NATS_PER_STEP, 0) |
  (backoff === undefined ? 0 : toByte(NEUTRAL_BACKOFF - backoff / NATS_PER_STEP, 1) << 8)

const logProbIn = (entry: number) => (entry & 0xff) * -NATS_PER_STEP
const isContext = (entry: number) => entry > 0xff
const backoffIn = (entry: number) => (isContext(entry) ? (NEUTRAL_BACKOFF - (entry >> 8)) * NATS_PER_STEP : 0)

/** The first half of a trigram's key. It is negative, so never a bigram's. */
export const trigramContext = (earlier: number, previous: number) =>
  ~((Math.imul(earlier, 0x9e3779b1) + previous) & 0x7fffffff)

export class NgramTable implements LanguageModel {
  readonly #unigrams: Uint16Array
  readonly #slots: Uint16Array

  constructor({ unigrams, slots }: NgramSections) {
    this.#unigrams = unigrams
    this.#slots = slots
  }

  unigram(word: number): number {
    if (word === NOT_FOUND) return 0
    return word < this.#unigrams.length ? logProbIn(this.#unigrams[word]) : LOWEST_LOG_PROB
  }

  bigram(previous: number, word: number): number {
    if (previous === NOT_FOUND || previous >= this.#unigrams.length) return this.unigram(word)
    const entry = word === NOT_FOUND ? NOT_FOUND : lookUp(this.#slots, previous, word)
    return entry === NOT_FOUND ? backoffIn(this.#unigrams[previous]) + this.unigram(word) : logProbIn(entry)
  }

  trigram(earlier: number, previous: number, word: number): number {
    const context = earlier === NOT_FOUND || previous === NOT_FOUND ? NOT_FOUND : lookUp(this.#slots, earlier, previous)
    if (!isContext(context)) return this.bigram(previous, word)
    const entry = word === NOT_FOUND ? NOT_FOUND : lookUp(this.#slots, trigramContext(earlier, previous), word)
    return entry === NOT_FOUND ? backoffIn(context) + this.bigram(previous, word) : logProbIn(entry)
  }
}
