/** Words are split by hash into partitions of about a megabyte, so that looking one up reads one small shard. */

import * as v from 'valibot'
import { count, type DataOf, defineFormat } from '../artifact/format.ts'
import type { Manifest } from '../artifact/manifest.ts'
import { power } from '../structures/power.ts'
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
export const decodeRank = (rarity: number) => power(2, rarity / STEPS_PER_DOUBLING) - 1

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

export const ENCODER_SHARD = 'vectors/encoder'
/** The values of the state that reads a text in one direction. */
export const STATE_SIZE = 16
/** A term's controls: for each direction, how much of each value of the state it keeps, and what it writes there. */
export const CONTROL_SIZE = 4 * STATE_SIZE
export const CONTROL_UNIT = 127

/** The kinds of term that `mentions.ts` reads. A cue has a bit for each, in this order. */
export const KINDS = [
  'negator',
  'denial',
  'negative',
  'failure',
  'filler',
  'determiner',
  'auxiliary',
  'light',
  'clause',
  'question',
  'conjunction',
  'pronoun',
  'possessive',
  'owner',
  'link',
  'particle',
  'source',
  'goal',
  'agent',
  'person',
  'predicate',
  'participle',
  'opener',
] as const
export type Kind = (typeof KINDS)[number]
/** A pole is its scale's number times this, plus its side. */
export const SIDES_PER_SCALE = 8
const termList = v.array(v.string())

/** See `encoder.ts` and `cues.ts`. */
export const encoderFormat = defineFormat({
  kind: 'sentence-encoder',
  version: 1,
  meta: {
    dimensions: v.pipe(count, v.minValue(16), v.multipleOf(16)),
    /** The fingerprint of the vectors that it was trained beside. */
    wordVectors: v.string(),
    /** Lists of terms that count as one. */
    sameTerms: v.array(termList),
    /** Those that have a cue, written as in a dictionary: `un-`, `-less`. The first that fits a word holds. */
    affixes: termList,
  },
  sections: {
    /** A term's id is its row. The first rows are the `CLASSES` of `encoder.ts`, and the rest come commonest first. */
    terms: stringTableLayout,
    /** A fingerprint table from the rows of two terms in a row to that pair's own. Those rows follow the terms'. */
    pairs: Uint16Array,
    /** An embedding is a row of codes times its scale. */
    codes: Int8Array,
    scales: Float32Array,
    /** Only the first rows have controls of their own. They are in units of `1 / CONTROL_UNIT`. */
    controls: Int8Array,
    /** A row for each value of the two states. */
    gates: Float32Array,
    /** A fingerprint table gives a term's entry `e`, which has `kinds[e]` and the poles `starts[e] .. starts[e + 1]`. */
    cues: { entries: Uint16Array, kinds: Uint32Array, starts: Uint32Array, poles: Uint16Array },
  },
  check: ({ terms, pairs, codes, scales, controls, gates, cues, dimensions }) =>
    cues.entries.length > 0 &&
    cues.starts.length === cues.kinds.length + 1 &&
    pairs.length > 0 &&
    terms.starts.length <= scales.length + 1 &&
    codes.length === scales.length * dimensions &&
    controls.length > 0 &&
    controls.length % CONTROL_SIZE === 0 &&
    gates.length === 2 * STATE_SIZE * dimensions,
})
export type EncoderData = DataOf<typeof encoderFormat>
export type CueData = Pick<EncoderData, 'cues' | 'sameTerms' | 'affixes'>
