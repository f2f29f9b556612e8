import { NOT_FOUND, type StringTable } from '../structures/string-table.ts'
import { tokenize } from '../text/tokenize.ts'
import { TermNumbers, termOf } from './terms.ts'

/** Written out, the vectors grow with the square of the text. Past this many numbers, the indices stand for them. */
const MAX_DENSE_CELLS = 100_000

export interface OneHot {
  /** The length of a vector. */
  dimensions: number
  /** The text's own, in the order of first appearance. */
  vocabulary?: string[]
  tokens: { token: string; index: number | null; vector?: number[] }[]
}

const indexTokens = <Index>(text: string, indexOf: (term: string) => Index) =>
  tokenize(text)
    .filter(({ kind }) => kind !== 'stop')
    .map((token) => ({ token: text.slice(token.start, token.end), index: indexOf(termOf(text, token)) }))

export function oneHotOnText(text: string): OneHot {
  const numbers = new TermNumbers()
  const tokens = indexTokens(text, (term) => numbers.of(term))
  const vocabulary = numbers.terms
  const dimensions = vocabulary.length
  if (tokens.length * dimensions > MAX_DENSE_CELLS) return { dimensions, vocabulary, tokens }
  const vectorOf = (index: number) => vocabulary.map((_, place) => (place === index ? 1 : 0))
  return {
    dimensions,
    vocabulary,
    tokens: tokens.map(({ token, index }) => ({ token, index, vector: vectorOf(index) })),
  }
}

/** A word that is not in `vocabulary` has no index. */
export function oneHotOnVocabulary(text: string, vocabulary: StringTable): OneHot {
  const tokens = indexTokens(text, (term) => {
    const id = vocabulary.idOf(term)
    return id === NOT_FOUND ? null : id
  })
  return { dimensions: vocabulary.size, tokens }
}
