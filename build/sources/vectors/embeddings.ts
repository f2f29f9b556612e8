/** Float vectors: row `i` of `values` belongs to `words[i]`. Commoner words come first. */
export interface Embeddings {
  words: string[]
  dimensions: number
  values: Float32Array
}

export const rowOf = ({ values, dimensions }: Embeddings, row: number) =>
  values.subarray(row * dimensions, (row + 1) * dimensions)

export function rowsByWord({ words }: Embeddings): Map<string, number> {
  const rows = new Map<string, number>()
  for (const [row, word] of words.entries()) rows.set(word, row)
  return rows
}

const REPLACEMENT_CHARACTER = '\uFFFD'
const FIRST_CAPACITY = 1 << 16

/** Gathers rows whose number is not known beforehand. */
export class EmbeddingsBuilder {
  readonly dimensions: number
  readonly words: string[] = []
  /** Rows that were left out, because their keys were not UTF-8. */
  brokenKeys = 0
  #values = new Float32Array(FIRST_CAPACITY)

  constructor(dimensions: number) {
    this.dimensions = dimensions
  }

  /** Adds a word, and gives its row to fill in before the next is added. */
  add(word: string): Float32Array {
    if (word.includes(REPLACEMENT_CHARACTER)) {
      this.brokenKeys++
      return new Float32Array(this.dimensions)
    }
    const end = this.words.push(word) * this.dimensions
    if (end > this.#values.length) {
      const grown = new Float32Array(end * 2)
      grown.set(this.#values)
      this.#values = grown
    }
    return this.#values.subarray(end - this.dimensions, end)
  }

  /** How many rows were added, whether kept or not. */
  get added(): number {
    return this.words.length + this.brokenKeys
  }

  finish(): Embeddings {
    const { words, dimensions } = this
    return { words, dimensions, values: this.#values.subarray(0, words.length * dimensions) }
  }
}
