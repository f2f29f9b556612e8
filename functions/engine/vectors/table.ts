import type { Model } from '../model.ts'
import { ADDED_SHARD, countPartitions, partitionFormat, partitionOf, partitionShard } from './format.ts'
import { type Entry, Partition, type Standing } from './partition.ts'
import { RowScan } from './scan.ts'

export interface Neighbor {
  word: string
  similarity: number
}

export interface Search {
  limit: number
  /** Words to leave out, such as those that were asked about. */
  except: readonly string[]
  /** Also give the words that are not offered. */
  unfiltered?: boolean
}

/** A model's word vectors. Partitions are read as `load` and `loadAll` ask for them; the queries are then synchronous. */
export class VectorTable {
  readonly #model: Model
  readonly #hashedPartitions: number
  /** The hashed partitions, then the added one if there is one. */
  readonly #shards: string[]
  #partitions: Partition[] = []
  /** Its first rows are the offered words of all partitions, so a filtered search can stop after them. */
  #scan?: RowScan
  #offeredRows = 0

  constructor(model: Model) {
    this.#model = model
    // At least one, so that a model without vectors fails on the first read and names what it lacks.
    this.#hashedPartitions = Math.max(1, countPartitions(model.manifest))
    this.#shards = Array.from({ length: this.#hashedPartitions }, (_, partition) => partitionShard(partition))
    if (model.has(ADDED_SHARD)) this.#shards.push(ADDED_SHARD)
  }

  /** Reads, in one round, the partitions in which these keys would be. */
  async load(keys: readonly string[]): Promise<void> {
    if (this.#scan) return
    const partitions = new Set(keys.map((key) => partitionOf(key, this.#hashedPartitions)))
    if (this.#shards.length > this.#hashedPartitions) partitions.add(this.#hashedPartitions)
    await Promise.all([...partitions].map((partition) => this.#loadPartition(partition)))
  }

  async loadAll(): Promise<void> {
    if (this.#scan) return
    await Promise.all(this.#shards.map((_, partition) => this.#loadPartition(partition)))
    this.#scan ??= this.#moveIntoScan()
  }

  async #loadPartition(partition: number) {
    if (this.#partitions[partition]) return
    const data = await this.#model.read(partitionFormat, this.#shards[partition])
    this.#partitions[partition] ??= new Partition(data)
  }

  #moveIntoScan(): RowScan {
    const rows = this.#partitions.reduce((sum, { words }) => sum + words.size, 0)
    const scan = new RowScan(this.#model.kernels.scan, rows, this.#partitions[0].dimensions)
    this.#offeredRows = this.#partitions.reduce((sum, { offered }) => sum + offered, 0)
    const next = { offered: 0, other: this.#offeredRows }
    this.#partitions = this.#partitions.map((partition) => {
      const moved = partition.movedInto(scan, { ...next })
      next.offered += partition.offered
      next.other += partition.words.size - partition.offered
      return moved
    })
    scan.index()
    return scan
  }

  /** The key's partition must have been loaded. An added word replaces the base's. */
  get(key: string, into?: Float32Array): Entry | undefined {
    return (
      this.#partitions.at(this.#hashedPartitions)?.get(key, into) ??
      this.#partitions[partitionOf(key, this.#hashedPartitions)].get(key, into)
    )
  }

  /** As `get`, without making the vector. */
  standingOf(key: string): Standing | undefined {
    return (
      this.#partitions.at(this.#hashedPartitions)?.standingOf(key) ??
      this.#partitions[partitionOf(key, this.#hashedPartitions)].standingOf(key)
    )
  }

  /** Whether the model added this word to the one that it extends. It needs `loadAll`. */
  isAdded(key: string): boolean {
    return this.#partitions.at(this.#hashedPartitions)?.has(key) ?? false
  }

  has(key: string): boolean {
    return this.isAdded(key) || this.#partitions[partitionOf(key, this.#hashedPartitions)].has(key)
  }

  /** The words closest to a unit vector, best first. It needs `loadAll`. */
  nearest(vector: Float32Array, { limit, except, unfiltered }: Search): Neighbor[] {
    if (!this.#scan) throw new Error('A search needs loadAll() first')
    const rows = unfiltered ? undefined : this.#offeredRows
    for (let wanted = limit + except.length; ; wanted *= 2) {
      const hits = this.#scan.nearest(vector, wanted, { rows })
      const neighbors: Neighbor[] = []
      for (const { row, similarity } of hits) {
        const word = this.#wordAt(row)
        if (word !== undefined && !except.includes(word)) neighbors.push({ word, similarity })
      }
      if (neighbors.length >= limit || hits.length < wanted) return neighbors.slice(0, limit)
    }
  }

  /** Undefined if an added word has replaced the word of this row. */
  #wordAt(row: number): string | undefined {
    const added = this.#partitions.at(this.#hashedPartitions)
    for (const partition of this.#partitions) {
      const word = partition.wordAt(row)
      if (word !== undefined) return partition !== added && added?.has(word) ? undefined : word
    }
  }

  /** The offered words as one list, with no string made until it is asked for. It needs `loadAll`. */
  offeredWords(): { size: number; at(row: number): string } {
    return { size: this.#offeredRows, at: (row) => this.#wordAt(row) ?? '' }
  }

  /** Every word, in no useful order. It needs `loadAll`. */
  words(): string[] {
    return [...new Set(this.#partitions.flatMap((partition) => partition.words.toArray()))]
  }
}

/** For `model.part`. It reads nothing. */
export const openVectorTable = async (model: Model) => new VectorTable(model)

/** The table with every partition loaded. */
export async function loadVectorTable(model: Model): Promise<VectorTable> {
  const table = await model.part(openVectorTable)
  await table.loadAll()
  return table
}
