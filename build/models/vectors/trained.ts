/** Finished word vectors as a file, which `nearword distil words` writes and a recipe names. */
import { createHash } from 'node:crypto'
import { count, type DataOf, defineFormat } from '../../../functions/engine/artifact/format.ts'
import { packStringList, StringList, stringListLayout } from '../../../functions/engine/structures/string-table.ts'
import { normalize, quantize } from '../../../functions/engine/vectors/arithmetic.ts'
import { decodeRank, encodeRank } from '../../../functions/engine/vectors/format.ts'
import { splitRows } from './rows.ts'
import type { Term } from './vocabulary.ts'

/** Codes this coarse compress to 5.5 bits each, and move a cosine by about 0.003. */
export const LARGEST_STORED_CODE = 31

export const trainedFormat = defineFormat({
  kind: 'word-vectors',
  version: 1,
  meta: { dimensions: count },
  sections: {
    words: stringListLayout,
    /** A row points the way of its word's vector. */
    codes: Int8Array,
    rarities: Uint8Array,
    /** 1 for a word that may be given as a neighbour. */
    offered: Uint8Array,
    /** The shard of affixes, whole. */
    affixes: Uint8Array,
  },
  check: ({ words, codes, rarities, offered, dimensions }) =>
    rarities.length > 0 &&
    words.starts.length === rarities.length + 1 &&
    offered.length === rarities.length &&
    codes.length === rarities.length * dimensions,
})
export type TrainedVectors = DataOf<typeof trainedFormat>

export function storeTerms(terms: readonly Term[], affixes: Uint8Array): TrainedVectors {
  const dimensions = terms[0].vector.length
  const codes = new Int8Array(terms.length * dimensions)
  for (const [row, { vector }] of terms.entries())
    quantize(vector, codes.subarray(row * dimensions), LARGEST_STORED_CODE)
  return {
    dimensions,
    words: packStringList(terms.map(({ word }) => word)),
    codes,
    rarities: Uint8Array.from(terms, ({ rank }) => encodeRank(rank)),
    offered: Uint8Array.from(terms, ({ offered }) => Number(offered)),
    affixes,
  }
}

export function storedTerms({ words, codes, rarities, offered }: TrainedVectors): Term[] {
  const vectors = splitRows(new Float32Array(codes), rarities.length)
  return new StringList(words).toArray().map((word, row) => ({
    word,
    vector: normalize(vectors[row]),
    rank: decodeRank(rarities[row]),
    offered: offered[row] === 1,
  }))
}

/** An encoder records this, because it works only with the vectors that it was trained beside. */
export const fingerprintOf = ({ codes }: TrainedVectors) =>
  createHash('sha256').update(codes).digest('hex').slice(0, 16)
