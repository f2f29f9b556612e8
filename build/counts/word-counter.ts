import { hashText } from '../../functions/engine/structures/hash.ts'
import { keyOf, tokenize } from '../../functions/engine/text/tokenize.ts'
import type { DocumentSink } from '../sources/corpus/documents.ts'
import { sum } from '../support/arithmetic.ts'
import { InputError } from '../support/error.ts'
import { ChunkCache } from './chunk-cache.ts'
import type { Corpus } from './corpus.ts'
import { IdSpool } from './id-spool.ts'
import { BREAK, DOCUMENT_END, DROPPED } from './marks.ts'
import { blankRepeats, QUOTE_MARK, withoutAttributions } from './repeats.ts'
import { type Sources, SourceTally } from './source-tally.ts'

/** About what a `Map` can hold. It also lets n-gram counting keep an id in 24 bits. */
const MOST_DISTINCT_WORDS = 16_000_000
const QUOTE_SIGN = /[:>"“”„«»]/

/** Turns documents into a corpus. Words are spooled under the ids of their first appearance. */
export class WordCounter implements DocumentSink {
  readonly #minCount: number
  /** A minimum count of 1 holds nothing back, so the text is taken as it stands. */
  readonly #keepsRepeats: boolean
  readonly #ids = new Map<string, number>()
  readonly #spool = new IdSpool()
  readonly #chunks = new ChunkCache(
    (text) => this.#encode(text),
    (id) => this.#add(id),
  )
  /** A hash of each document's writer, where that is known. */
  readonly #authors: number[] = []
  #documents = 0
  #words = 0
  #last = DOCUMENT_END

  constructor(minCount: number) {
    this.#minCount = minCount
    this.#keepsRepeats = minCount === 1
  }

  add(text: string, author?: string) {
    this.#chunks.read(this.#keepsRepeats ? text : withoutAttributions(text))
    this.#add(BREAK)
    if (this.#last === DOCUMENT_END) return
    this.#add(DOCUMENT_END)
    if (author !== undefined) this.#authors[this.#documents] = hashText(keyOf(author.trim()))
    this.#documents++
  }

  #encode(text: string): number[] {
    const ids: number[] = []
    let read = 0
    const readSigns = (end: number) => {
      if (!this.#keepsRepeats && QUOTE_SIGN.test(text.slice(read, end))) ids.push(QUOTE_MARK)
    }
    for (const { kind, key, start, end } of tokenize(text)) {
      readSigns(start)
      ids.push(kind === 'word' ? this.#idOf(key) : kind === 'stop' ? BREAK : DROPPED)
      read = end
    }
    readSigns(text.length)
    return ids
  }

  #idOf(word: string): number {
    let id = this.#ids.get(word)
    if (id === undefined) {
      id = this.#ids.size
      if (id >= MOST_DISTINCT_WORDS) {
        throw new InputError(`The corpus has over ${MOST_DISTINCT_WORDS} distinct words. Use a part of it.`)
      }
      // A slice would keep the whole of its text in memory.
      this.#ids.set(structuredClone(word), id)
    }
    return id
  }

  #add(id: number) {
    if (id >= 0) this.#words++
    else if (id === BREAK && (this.#last === BREAK || this.#last === DOCUMENT_END)) return
    this.#spool.push(id)
    this.#last = id
  }

  finish(): Corpus {
    const authors = this.#authors
    const sources: Sources = { minCount: this.#minCount, of: (document) => authors[document] ?? document }
    const text = this.#keepsRepeats ? this.#spool : spoolSentences(blankRepeats(this.#spool, this.#words))
    const counts = new Float64Array(this.#ids.size)
    for (const block of text.blocks()) for (let at = 0; at < block.length; at++) if (block[at] >= 0) counts[block[at]]++

    const hasEnoughSources = tallySources(text, counts, sources)
    const kept: [word: string, id: number][] = []
    const rare = new Map<string, number>()
    for (const [word, id] of this.#ids) {
      if (hasEnoughSources(id)) kept.push([word, id])
      else rare.set(word, counts[id])
    }
    kept.sort(([, a], [, b]) => counts[b] - counts[a])
    const ranks = new Int32Array(counts.length).fill(DROPPED)
    for (const [rank, [, id]] of kept.entries()) ranks[id] = rank

    return {
      words: kept.map(([word]) => word),
      counts: Float64Array.from(kept, ([, id]) => counts[id]),
      rare,
      tokens: sum(counts),
      sources,
      *blocks() {
        for (const block of text.blocks()) yield renumber(block, ranks)
      },
    }
  }
}

/** Spools the sentences that have a word, without their quote marks. Every document keeps its end, and so its place. */
function spoolSentences(blocks: Iterable<Int32Array>): IdSpool {
  const spool = new IdSpool()
  let leadingGaps = 0
  let hasWord = false
  for (const block of blocks) {
    for (let at = 0; at < block.length; at++) {
      const id = block[at]
      if (id === QUOTE_MARK) continue
      if (id >= 0) for (hasWord = true; leadingGaps > 0; leadingGaps--) spool.push(DROPPED)
      if (hasWord || id === DOCUMENT_END) spool.push(id)
      else leadingGaps = id === BREAK ? 0 : leadingGaps + 1
      if (id === BREAK) hasWord = false
    }
  }
  return spool
}

/** Tells by id whether a word comes from enough sources. Only those that occur often enough take any memory. */
function tallySources(text: IdSpool, counts: Float64Array, sources: Sources): (id: number) => boolean {
  let frequentWords = 0
  const items = Int32Array.from(counts, (count) => (count >= sources.minCount ? frequentWords++ : -1))
  const tally = new SourceTally(frequentWords, sources.minCount)
  let document = 0
  let source = sources.of(document)
  for (const block of text.blocks()) {
    for (let at = 0; at < block.length; at++) {
      const id = block[at]
      if (id === DOCUMENT_END) source = sources.of(++document)
      else if (id >= 0 && items[id] >= 0) tally.add(items[id], source)
    }
  }
  return (id) => items[id] >= 0 && tally.hasEnough(items[id])
}

function renumber(block: Int32Array, ranks: Int32Array): Int32Array {
  for (let at = 0; at < block.length; at++) if (block[at] >= 0) block[at] = ranks[block[at]]
  return block
}
