import { mayHaveSpans } from '../../functions/engine/text/literal-spans.ts'

/** Room for the commonest quarter of a million chunks, in 18 MB. The table is at most half full, so probes are short. */
const SLOT_BITS = 19
const MOST_ENTRIES = 1 << (SLOT_BITS - 1)
const ARENA_VALUES = 1 << 22
/** Longer chunks are links and ids, which seldom recur. */
const LONGEST_CACHED = 64
const NEWLINE = 10
const SPACE = 32
/** An entry is its chunk's length, its number of ids, the chunk's code units and then the ids. */
const ENTRY_HEAD = 2
const LONGEST_ENTRY = ENTRY_HEAD + 2 * LONGEST_CACHED

/**
 * Remembers the ids of each run of text between spaces. Most runs have been seen before, and finding one here makes
 * no string, so a corpus is read several times faster than by the tokenizer alone. It starts afresh when it is full.
 */
export class ChunkCache {
  readonly #encode: (chunk: string) => number[]
  readonly #emit: (id: number) => void
  /** Open addressing. Each holds an entry's place in the arena, or 0. */
  readonly #slots = new Int32Array(1 << SLOT_BITS)
  readonly #arena = new Int32Array(ARENA_VALUES)
  #arenaEnd = 1
  #entries = 0

  constructor(encode: (chunk: string) => number[], emit: (id: number) => void) {
    this.#encode = encode
    this.#emit = emit
  }

  /** Emits the ids of `text`, as `encode` gives them. */
  read(text: string) {
    // Code and markup are the only tokens that reach across spaces.
    if (mayHaveSpans(text)) return this.#emitUncached(text)
    let start = 0
    let hash = 0
    for (let at = 0; at <= text.length; at++) {
      const unit = at < text.length ? text.charCodeAt(at) : SPACE
      if (unit > SPACE) {
        hash = Math.imul(hash ^ unit, 0x9e3779b1)
        continue
      }
      if (at > start) this.#emitChunk(text, start, at, hash)
      if (unit === NEWLINE) this.#emitUncached('\n')
      start = at + 1
      hash = 0
    }
  }

  #emitUncached(text: string) {
    for (const id of this.#encode(text)) this.#emit(id)
  }

  #emitChunk(text: string, start: number, end: number, hash: number) {
    if (end - start > LONGEST_CACHED) return this.#emitUncached(text.slice(start, end))
    const slots = this.#slots
    const arena = this.#arena
    let slot = hash >>> (32 - SLOT_BITS)
    while (slots[slot] !== 0 && !this.#holds(slots[slot], text, start, end)) slot = (slot + 1) & (slots.length - 1)
    if (slots[slot] === 0) slots[slot] = this.#store(text.slice(start, end))

    const entry = slots[slot]
    const firstId = entry + ENTRY_HEAD + end - start
    for (let at = firstId; at < firstId + arena[entry + 1]; at++) this.#emit(arena[at])
    if (this.#entries === MOST_ENTRIES || this.#arenaEnd > ARENA_VALUES - LONGEST_ENTRY) this.#clear()
  }

  #holds(entry: number, text: string, start: number, end: number): boolean {
    const arena = this.#arena
    if (arena[entry] !== end - start) return false
    for (let at = start, stored = entry + ENTRY_HEAD; at < end; at++, stored++) {
      if (arena[stored] !== text.charCodeAt(at)) return false
    }
    return true
  }

  #store(chunk: string): number {
    const ids = this.#encode(chunk)
    const entry = this.#arenaEnd
    this.#arena[this.#arenaEnd++] = chunk.length
    this.#arena[this.#arenaEnd++] = ids.length
    for (let at = 0; at < chunk.length; at++) this.#arena[this.#arenaEnd++] = chunk.charCodeAt(at)
    for (const id of ids) this.#arena[this.#arenaEnd++] = id
    this.#entries++
    return entry
  }

  #clear() {
    this.#slots.fill(0)
    this.#arenaEnd = 1
    this.#entries = 0
  }
}
