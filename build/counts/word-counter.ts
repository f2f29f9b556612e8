import { tokenize } from '../../functions/engine/text/tokenize.ts'
import type { DocumentSink } from '../sources/corpus/documents.ts'
import { InputError } from '../support/error.ts'
import { ChunkCache } from './chunk-cache.ts'
import type { Corpus } from './corpus.ts'
import { IdSpool } from './id-spool.ts'
import { BREAK, DOCUMENT_END, DROPPED } from './marks.ts'

/** About what a `Map` can hold. */
const MOST_DISTINCT_WORDS = 16_000_000

/** Turns documents into a corpus in one pass. Words are spooled under the ids of their first appearance. */
export class WordCounter implements DocumentSink {
  readonly #ids = new Map<string, number>()
  readonly #counts: number[] = []
  readonly #spool = new IdSpool()
  readonly #chunks = new ChunkCache(
    (text) => this.#encode(text),
    (id) => this.#add(id),
  )
  #last = DOCUMENT_END

  write(text: string) {
    this.#chunks.read(text)
  }

  endDocument() {
    this.#add(BREAK)
    if (this.#last === BREAK) this.#add(DOCUMENT_END)
  }

  #encode(text: string): number[] {
    return tokenize(text).map(({ kind, key }) =>
      kind === 'word' ? this.#idOf(key) : kind === 'stop' ? BREAK : DROPPED,
    )
  }

  #idOf(word: string): number {
    let id = this.#ids.get(word)
    if (id === undefined) {
      id = this.#counts.push(0) - 1
      if (id >= MOST_DISTINCT_WORDS) {
        throw new InputError(`The corpus has over ${MOST_DISTINCT_WORDS} distinct words. Use a part of it.`)
      }
      // A slice would keep the whole of its text in memory.
      this.#ids.set(structuredClone(word), id)
    }
    return id
  }

  #add(id: number) {
    if (id >= 0) this.#counts[id]++
    else if (id === BREAK && (this.#last === BREAK || this.#last === DOCUMENT_END)) return
    this.#spool.push(id)
    this.#last = id
  }

  finish(minCount: number): Corpus {
    const counts = this.#counts
    const spool = this.#spool
    const kept: [word: string, id: number][] = []
    const rare = new Map<string, number>()
    for (const [word, id] of this.#ids) {
      if (counts[id] >= minCount) kept.push([word, id])
      else rare.set(word, counts[id])
    }
    kept.sort(([, a], [, b]) => counts[b] - counts[a])
    const ranks = new Int32Array(counts.length).fill(DROPPED)
    for (const [rank, [, id]] of kept.entries()) ranks[id] = rank

    return {
      words: kept.map(([word]) => word),
      counts: Float64Array.from(kept, ([, id]) => counts[id]),
      rare,
      tokens: counts.reduce((sum, count) => sum + count, 0),
      *blocks() {
        for (const block of spool.blocks()) yield renumber(block, ranks)
      },
    }
  }
}

function renumber(block: Int32Array, ranks: Int32Array): Int32Array {
  for (let at = 0; at < block.length; at++) if (block[at] >= 0) block[at] = ranks[block[at]]
  return block
}
