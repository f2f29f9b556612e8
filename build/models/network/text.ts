/** Turns lines of text into a network's vocabulary and into passages of its rows. */

import { MAX_ROWS, type NetworkData } from '../../../functions/engine/network/format.ts'
import {
  EXCLAMATION_MARK,
  FIRST_PREDICTED,
  FIRST_WORD,
  FULL_STOP,
  RARE,
  SYMBOL_NAMES,
  symbolOfGap,
  symbolOfToken,
  UNKNOWN,
} from '../../../functions/engine/network/symbols.ts'
import { NOT_FOUND, StringList } from '../../../functions/engine/structures/string-table.ts'
import { tokenize } from '../../../functions/engine/text/tokenize.ts'
import { isHeldOut } from './held-out.ts'

/** A long line is cut at the first sentence's end after this many symbols, or else at the most. */
const USUAL_PASSAGE_SYMBOLS = 48
const MOST_PASSAGE_SYMBOLS = 150
/** In English these are all but one in a hundred right words of a text. */
const DEFAULT_ROWS = 32_768
const BLOCK_IDS = 1 << 16

export const isStop = (symbol: number) => symbol >= FULL_STOP && symbol <= EXCLAMATION_MARK

export interface TrainingText {
  /** The name of each row. */
  words: string[]
  /** How often an epoch has each row to predict. */
  counts: Float64Array
  /** Passage `p` is `symbols[starts[p] .. starts[p + 1])`. */
  symbols: Uint16Array
  starts: number[]
  /** How often an epoch has each passage. 0 marks one that is held out. */
  weights: number[]
}

export interface VocabularyOptions {
  /** The most rows, symbols included. */
  vocabulary?: number
  minCount: number
  /** Whether a word is rightly spelt. Without it, all are. */
  knows?: (word: string) => boolean
  /** A network to go on from, whose words keep their rows. */
  start?: Pick<NetworkData, 'words'>
}

export class TextCollector {
  /** Ids in the order of first sight. Rows are given out when all is read. */
  readonly #ids = new Map(SYMBOL_NAMES.map((name, id) => [name, id]))
  readonly #counts = SYMBOL_NAMES.map(() => 0)
  readonly #weightedCounts = SYMBOL_NAMES.map(() => 0)
  readonly #blocks: Uint32Array[] = []
  readonly #starts = [0]
  readonly #weights: number[] = []
  #length = 0

  /** An epoch has the text `weight` times, unless it is held out. */
  add(text: string, weight = 1) {
    // A line break at either end would count as a stop.
    const line = text.trim()
    const ownWeight = isHeldOut(line) ? 0 : weight
    let end = 0
    for (const token of tokenize(line)) {
      const mark = symbolOfGap(line, end, token.start)
      if (mark !== NOT_FOUND) this.#push(mark, ownWeight)
      this.#push(token.kind === 'word' ? this.#idOf(token.key) : symbolOfToken(line, token), ownWeight)
      end = token.end
      const length = this.#length - this.#starts[this.#weights.length]
      if (length >= (token.kind === 'stop' ? USUAL_PASSAGE_SYMBOLS : MOST_PASSAGE_SYMBOLS)) this.#endPassage(ownWeight)
    }
    this.#endPassage(ownWeight)
  }

  /** A passage that is given as the names of its rows. It is never held out. */
  addKeys(keys: readonly string[]) {
    for (const key of keys) this.#push(this.#idOf(key), 1)
    this.#endPassage(1)
  }

  finish(options: VocabularyOptions): TrainingText {
    const { words, rows } = this.#chooseRows(options)
    const counts = new Float64Array(words.length)
    for (let id = FIRST_PREDICTED; id < rows.length; id++) counts[rows[id]] += this.#weightedCounts[id]
    const symbols = new Uint16Array(this.#length)
    for (let at = 0; at < symbols.length; at++)
      symbols[at] = rows[this.#blocks[Math.floor(at / BLOCK_IDS)][at % BLOCK_IDS]]
    this.#blocks.length = 0
    return { words, counts, symbols, starts: this.#starts, weights: this.#weights }
  }

  #idOf(key: string): number {
    let id = this.#ids.get(key)
    if (id === undefined) {
      id = this.#ids.size
      // A slice of a line would keep all the text that was read with it in memory.
      this.#ids.set(structuredClone(key), id)
      this.#counts.push(0)
      this.#weightedCounts.push(0)
    }
    return id
  }

  #push(id: number, weight: number) {
    if (this.#length % BLOCK_IDS === 0) this.#blocks.push(new Uint32Array(BLOCK_IDS))
    this.#blocks[this.#blocks.length - 1][this.#length++ % BLOCK_IDS] = id
    if (weight > 0) this.#counts[id]++
    this.#weightedCounts[id] += weight
  }

  #endPassage(weight: number) {
    if (this.#length === this.#starts[this.#weights.length]) return
    this.#starts.push(this.#length)
    this.#weights.push(weight)
  }

  #chooseRows({
    start,
    vocabulary = start ? MAX_ROWS : DEFAULT_ROWS,
    minCount,
    knows = () => true,
  }: VocabularyOptions) {
    const startWords = start ? new StringList(start.words).toArray() : SYMBOL_NAMES
    const keys = [...this.#ids.keys()]
    const rowsByWord = new Map(startWords.map((word, row) => [word, row]))
    const isRight = keys.map((key) => rowsByWord.has(key) || knows(key))
    const added = [...keys.keys()]
      .filter((id) => isRight[id] && this.#counts[id] >= minCount && !rowsByWord.has(keys[id]))
      .sort((a, b) => this.#weightedCounts[b] - this.#weightedCounts[a])
      .slice(0, Math.max(0, vocabulary - startWords.length))
    for (const id of added) rowsByWord.set(keys[id], rowsByWord.size)
    const rows = Uint16Array.from(keys, (key, id) => rowsByWord.get(key) ?? (isRight[id] ? RARE : UNKNOWN))

    // A wrong word that only lacks the apostrophe of a commoner right one is read as that word.
    for (let id = FIRST_WORD; id < keys.length; id++) {
      const bare = isRight[id] && keys[id].includes("'") ? this.#ids.get(keys[id].replaceAll("'", '')) : undefined
      if (bare !== undefined && !isRight[bare] && this.#counts[id] > this.#counts[bare]) rows[bare] = rows[id]
    }
    return { words: [...rowsByWord.keys()], rows }
  }
}
