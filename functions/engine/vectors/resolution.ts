/** A term's vector, and how it was found. */
import { keyOfText } from '../relevance/terms.ts'
import { blend } from './arithmetic.ts'
import type { VectorTable } from './table.ts'
import { RARE_RANK, weightOf } from './weights.ts'

export const VIAS = ['exact', 'lemma', 'corrected', 'subword', 'phrase', 'none'] as const

export interface Resolution {
  /** The known words that the vector comes from. */
  words: string[]
  via: Exclude<(typeof VIAS)[number], 'none'>
  /** Of unit length. */
  vector: Float32Array
  rank: number
  /** Whether the encoder made the vector. */
  isEncoded?: boolean
}

export const withPlainSpaces = (text: string) => text.replace(/[\s_]{2,}|[^\S ]|_/g, ' ').trim()

/** The key of a word, or of a phrase that may have a vector of its own. */
export const termKey = (term: string) => keyOfText(withPlainSpaces(term))

export function lookUp(table: VectorTable, key: string): Resolution | undefined {
  const entry = table.get(key)
  return entry && { words: [key], via: key.includes(' ') ? 'phrase' : 'exact', vector: entry.vector, rank: entry.rank }
}

/** The weighted mean of the words' vectors, in which common words count least. */
export function asPhrase(parts: readonly Resolution[]): Resolution | undefined {
  if (parts.length === 0) return undefined
  const vector = blend(parts.map(({ vector, rank }) => [vector, weightOf(rank)]))
  return { words: parts.flatMap(({ words }) => words), via: 'phrase', vector, rank: RARE_RANK }
}
