import { NOT_FOUND, StringTable } from '../structures/string-table.ts'
import { decodeRank, type PartitionData } from './format.ts'
import type { RowScan } from './scan.ts'

/** What is known of a word without reading its vector. */
export interface Standing {
  /** Roughly the word's place by frequency, from 0. */
  rank: number
  /** Whether it may be given as a neighbour. */
  offered: boolean
}

export interface Entry extends Standing {
  /** Of unit length. */
  vector: Float32Array
}

/** Where a partition's offered words, and its other words, begin among the rows of its codes. */
interface FirstRows {
  offered: number
  other: number
}

/** One shard's words, with their rows in the shard itself or in a scan. */
export class Partition {
  readonly words: StringTable
  /** How many of the words, from the first, are offered. */
  readonly offered: number
  readonly dimensions: number
  readonly #data: PartitionData
  readonly #first: FirstRows

  constructor(data: PartitionData, first: FirstRows = { offered: 0, other: data.offered }) {
    this.words = new StringTable(data.words)
    this.offered = data.offered
    this.dimensions = data.dimensions
    this.#data = data
    this.#first = first
  }

  has(key: string): boolean {
    return this.words.idOf(key) !== NOT_FOUND
  }

  standingOf(key: string): Standing | undefined {
    const id = this.words.idOf(key)
    return id === NOT_FOUND ? undefined : this.#standingAt(id)
  }

  #standingAt(id: number): Standing {
    return { rank: decodeRank(this.#data.rarities[id]), offered: id < this.offered }
  }

  /** With `into`, the vector is written there. A new one takes longer to make than to fill. */
  get(key: string, into?: Float32Array): Entry | undefined {
    const id = this.words.idOf(key)
    if (id === NOT_FOUND) return undefined
    const { codes, scales, dimensions } = this.#data
    const { rank, offered } = this.#standingAt(id)
    const row = offered ? this.#first.offered + id : this.#first.other + id - this.offered
    const vector = into ?? new Float32Array(dimensions)
    const [start, scale] = [row * dimensions, scales[row]]
    for (let at = 0; at < dimensions; at++) vector[at] = codes[start + at] * scale
    return { vector, rank, offered }
  }

  /** The word of a row, if the row is this partition's. */
  wordAt(row: number): string | undefined {
    const { offered, other } = this.#first
    if (row >= offered && row < offered + this.offered) return this.words.at(row - offered)
    const id = row - other + this.offered
    return row >= other && id < this.words.size ? this.words.at(id) : undefined
  }

  /** The same partition with its rows in a scan. It keeps no view of the shard, which can then be freed. */
  movedInto(scan: RowScan, first: FirstRows): Partition {
    const { words, codes, scales, rarities, dimensions, offered } = this.#data
    scan.codes.set(codes.subarray(0, offered * dimensions), first.offered * dimensions)
    scan.codes.set(codes.subarray(offered * dimensions), first.other * dimensions)
    scan.scales.set(scales.subarray(0, offered), first.offered)
    scan.scales.set(scales.subarray(offered), first.other)
    const ownWords = { text: words.text.slice(), starts: words.starts.slice(), slots: words.slots.slice() }
    const { codes: movedCodes, scales: movedScales } = scan
    return new Partition(
      { dimensions, offered, words: ownWords, rarities: rarities.slice(), codes: movedCodes, scales: movedScales },
      first,
    )
  }
}
