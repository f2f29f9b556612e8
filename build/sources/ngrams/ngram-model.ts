export const SENTENCE_START = '<s>'
export const SENTENCE_END = '</s>'
export const HIGHEST_ORDER = 3
/** ARPA's stand-in for the logarithm of zero. */
export const LOG_ZERO = -99

/** The n-grams of one order, in any sequence. N-gram `i` is `ids[i * order .. (i + 1) * order)`, first word first. */
export interface NgramList {
  ids: Uint32Array
  /** Base 10, as in an ARPA file. */
  logProbs: Float32Array
  /** Base 10. Empty for the highest order. */
  backoffs: Float32Array
}

/** A back-off language model, whether it was read from a file or estimated from a corpus. */
export interface NgramModel {
  words: string[]
  /** Unigrams (in the sequence of `words`), bigrams and trigrams. */
  orders: [NgramList, NgramList, NgramList]
}

const FIRST_CAPACITY = 1024

/** Collects the n-grams of one order, in typed arrays that double as they fill. */
export class NgramListWriter {
  readonly #order: number
  #ids: Uint32Array
  #logProbs = new Float32Array(FIRST_CAPACITY)
  #backoffs = new Float32Array(FIRST_CAPACITY)
  #size = 0

  constructor(order: number) {
    this.#order = order
    this.#ids = new Uint32Array(order * FIRST_CAPACITY)
  }

  add(ids: ArrayLike<number>, logProb: number, backoff = 0) {
    if (this.#size === this.#logProbs.length) this.#grow()
    this.#ids.set(ids, this.#size * this.#order)
    this.#logProbs[this.#size] = logProb
    this.#backoffs[this.#size++] = backoff
  }

  #grow() {
    const [ids, logProbs, backoffs] = [this.#ids, this.#logProbs, this.#backoffs]
    this.#ids = new Uint32Array(2 * ids.length)
    this.#logProbs = new Float32Array(2 * logProbs.length)
    this.#backoffs = new Float32Array(2 * backoffs.length)
    this.#ids.set(ids)
    this.#logProbs.set(logProbs)
    this.#backoffs.set(backoffs)
  }

  finish(): NgramList {
    return {
      ids: this.#ids.subarray(0, this.#size * this.#order),
      logProbs: this.#logProbs.subarray(0, this.#size),
      backoffs: this.#backoffs.subarray(0, this.#order < HIGHEST_ORDER ? this.#size : 0),
    }
  }
}
