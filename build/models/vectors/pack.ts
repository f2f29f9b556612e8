import { packStringTable } from '../../../functions/engine/structures/string-table.ts'
import { quantize } from '../../../functions/engine/vectors/arithmetic.ts'
import {
  encodeRank,
  type PartitionData,
  partitionFormat,
  partitionOf,
  partitionShard,
} from '../../../functions/engine/vectors/format.ts'
import type { Shards } from '../../support/context.ts'
import type { Term } from './vocabulary.ts'

/** Two partitions, and the words that an extending model adds, stay under 3 MB. */
const PARTITION_BYTES = 1_300_000
/** About 17 MB of vectors, which leaves a Worker room for the rest of the model. */
const USUAL_PARTITIONS = 13
const TYPICAL_BYTES_BESIDE_CODES = 24

const wordsPerPartition = (dimensions: number) =>
  Math.floor(PARTITION_BYTES / (dimensions + TYPICAL_BYTES_BESIDE_CODES))
export const defaultMaxWords = (dimensions: number) => USUAL_PARTITIONS * wordsPerPartition(dimensions)

export function packPartition(given: readonly Term[], dimensions: number): Uint8Array {
  const rows = given.toSorted((a, b) => Number(b.offered) - Number(a.offered))
  const codes = new Int8Array(rows.length * dimensions)
  const partition: PartitionData = {
    dimensions,
    offered: rows.filter(({ offered }) => offered).length,
    words: packStringTable(rows.map(({ word }) => word)),
    codes,
    scales: Float32Array.from(rows, ({ vector }, row) => quantize(vector, codes.subarray(row * dimensions))),
    rarities: Uint8Array.from(rows, ({ rank }) => encodeRank(rank)),
  }
  return partitionFormat.encode(partition)
}

export function packPartitions(rows: readonly Term[], dimensions: number): Shards {
  const count = Math.max(1, Math.ceil(rows.length / wordsPerPartition(dimensions)))
  const partitions = Array.from({ length: count }, (): Term[] => [])
  for (const row of rows) partitions[partitionOf(row.word, count)].push(row)
  return Object.fromEntries(
    partitions.map((partition, index) => [partitionShard(index), packPartition(partition, dimensions)]),
  )
}
