/**
 * A source is a document, or its writer where writers are known. Whatever a model keeps of a corpus, be it a word, an
 * n-gram or a collocation, must come from several sources, so that no one person's text can be read back.
 */
export interface Sources {
  /** The fewest that anything kept must come from. */
  minCount: number
  /** The source of the document at this place in the corpus. */
  of(document: number): number
}

/** For text that hides nothing, such as a recipe's own sentences. */
export const PUBLIC_TEXT: Sources = { minCount: 1, of: () => 0 }

/** Tells which of some numbered items have come from enough distinct sources. It remembers no more than that many. */
export class SourceTally {
  readonly #needed: number
  /** Item `i` has `#counts[i]` sources, from `#sources[i * #needed]` on. */
  readonly #sources: Int32Array
  readonly #counts: Uint32Array

  constructor(items: number, needed: number) {
    this.#needed = needed
    this.#sources = new Int32Array(items * needed)
    this.#counts = new Uint32Array(items)
  }

  add(item: number, source: number) {
    const count = this.#counts[item]
    if (count === this.#needed) return
    const first = item * this.#needed
    for (let at = first + count - 1; at >= first; at--) if (this.#sources[at] === source) return
    this.#sources[first + this.#counts[item]++] = source
  }

  hasEnough(item: number): boolean {
    return this.#counts[item] === this.#needed
  }

  clear(item: number) {
    this.#counts[item] = 0
  }
}
