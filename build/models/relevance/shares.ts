/** Each word's share of all text, from several kinds of evidence. */
import type { Frequencies } from '../../../functions/engine/relevance/frequencies.ts'
import type { Corpus } from '../../counts/corpus.ts'
import type { Learned } from '../spelling/variants/learned.ts'

export type Shares = Map<string, number>

/** Mandelbrot's correction to Zipf's law, which flattens the first few ranks. */
const RANK_OFFSET = 2.7
/** Past about this rank, frequency falls with the square of the rank. */
const KERNEL_WORDS = 8000

function add(shares: Shares, word: string, share: number) {
  shares.set(word, (shares.get(word) ?? 0) + share)
}

/** From a list that gives only the order of its words. */
export function sharesOfRanking(words: string[]): Shares {
  const weights = words.map((_, place) => 1 / ((place + 1 + RANK_OFFSET) * (1 + place / KERNEL_WORDS)))
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  const shares: Shares = new Map()
  for (const [place, word] of words.entries()) add(shares, word, weights[place] / total)
  return shares
}

export const sharesOfModel = (frequencies: Frequencies): Shares =>
  new Map(frequencies.words.toArray().map((word, id) => [word, frequencies.shareOf(id)]))

/** A variant counts towards its standard spelling, and a word that was not accepted counts for nothing. */
export function sharesOfCorpus({ words, counts, tokens }: Corpus, learned?: Learned): Shares {
  const shares: Shares = new Map()
  for (const [id, word] of words.entries()) {
    const standard = !learned || learned.words.has(word) ? word : learned.variants.get(word)?.standard
    if (standard !== undefined) add(shares, standard, counts[id] / tokens)
  }
  return shares
}

/** A weighted mean of those that have any words. */
export function mixShares(parts: [shares: Shares, weight: number][]): Shares {
  const total = parts.reduce((sum, [shares, weight]) => sum + (shares.size > 0 ? weight : 0), 0)
  const mixed: Shares = new Map()
  for (const [shares, weight] of parts) for (const [word, share] of shares) add(mixed, word, (share * weight) / total)
  return mixed
}
