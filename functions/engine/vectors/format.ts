/** Words are split by hash into partitions of about a megabyte, so that looking one up reads one small shard. */
import { count, type DataOf, defineFormat } from '../artifact/format.ts'
import type { Manifest } from '../artifact/manifest.ts'
import { stringListLayout, stringTableLayout } from '../structures/string-table.ts'

export const partitionFormat = defineFormat({
  kind: 'vectors',
  version: 1,
  /** The first `offered` words may be given as neighbours. The rest, such as obscenities, are only looked up. */
  meta: { dimensions: count, offered: count },
  sections: {
    words: stringTableLayout,
    /** A word's unit vector is its row of codes times its scale. */
    codes: Int8Array,
    scales: Float32Array,
    /** Each word's frequency rank, as `encodeRank` stores it. */
    rarities: Uint8Array,
  },
  check: ({ words, codes, scales, rarities, dimensions, offered }) =>
    words.starts.length === scales.length + 1 &&
    codes.length === scales.length * dimensions &&
    rarities.length === scales.length &&
    offered <= scales.length,
})
export type PartitionData = DataOf<typeof partitionFormat>

const PARTITION_PREFIX = 'vectors/part-'
export const partitionShard = (partition: number) => PARTITION_PREFIX + partition
export const countPartitions = ({ shards }: Manifest) =>
  Object.keys(shards).filter((name) => name.startsWith(PARTITION_PREFIX)).length

/** One more partition, with the words that a model adds to the one it extends. */
export const ADDED_SHARD = 'vectors/added'

/** This hash differs from a string table's, or else a partition's words would crowd into a few of its table's slots. */
export function partitionOf(key: string, partitions: number): number {
  let hash = 0
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash + key.charCodeAt(at), 0x9e3779b1)
  return (hash >>> 8) % partitions
}

const STEPS_PER_DOUBLING = 12
/** A word's frequency rank on a log scale, so that ranks up to two million fit in one byte. */
export const encodeRank = (rank: number) => Math.min(255, Math.round(STEPS_PER_DOUBLING * Math.log2(rank + 1)))
export const decodeRank = (rarity: number) => 2 ** (rarity / STEPS_PER_DOUBLING) - 1

export const AFFIXES_SHARD = 'vectors/affixes'

/** Rules that make a word from another, such as "replace `y` by `iness`". */
export const affixesFormat = defineFormat({
  kind: 'affixes',
  version: 1,
  meta: { dimensions: count },
  sections: {
    /** Written as in a dictionary: `un-`, `-iness`. Affix `a` has the rules `starts[a] .. starts[a + 1]`. */
    affixes: stringTableLayout,
    starts: Uint32Array,
    /** For each rule, the ending that it replaces. */
    replaced: stringListLayout,
    /** The mean similarity of the pairs of words that follow it, which is also how far it is trusted. */
    similarities: Float32Array,
    /** 1 where it only inflects. */
    inflects: Uint8Array,
    /** What the affix adds to a unit vector, in units of `1 / OFFSET_UNIT`. */
    offsets: Int8Array,
  },
  check: ({ affixes, starts, replaced, similarities, inflects, offsets, dimensions }) =>
    starts.length === affixes.starts.length &&
    replaced.starts.length === similarities.length + 1 &&
    inflects.length === similarities.length &&
    offsets.length === similarities.length * dimensions,
})
export type AffixesData = DataOf<typeof affixesFormat>

export const OFFSET_UNIT = 127
/** Long enough for an ending such as `-ization`. */
export const MAX_AFFIX_LENGTH = 7
