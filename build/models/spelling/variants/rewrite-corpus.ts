/** Views of a corpus in which some words are replaced or left out. */
import { type Corpus, DROPPED } from '../../../counts/corpus.ts'
import type { Variants } from './learned.ts'

/** A standard that is less likely than not would teach the n-grams the wrong word. */
const SURE_ENOUGH = 0.5

/** The corpus over `words`. Each old word becomes its replacement, or a gap if that is not among them. */
function rewrite(corpus: Corpus, words: string[], replace: (word: string) => string | undefined): Corpus {
  const idOf = new Map<string | undefined, number>(words.map((word, id) => [word, id]))
  const newIds = corpus.words.map((word) => idOf.get(replace(word)) ?? DROPPED)
  const counts = new Float64Array(words.length)
  newIds.forEach((id, old) => {
    if (id !== DROPPED) counts[id] += corpus.counts[old]
  })
  return {
    ...corpus,
    words,
    counts,
    *blocks() {
      for (const block of corpus.blocks()) yield block.map((id) => (id < 0 ? id : newIds[id]))
    },
  }
}

/** The corpus with only the words of these ids, numbered in this order. */
export function restrict(corpus: Corpus, ids: readonly number[]): Corpus {
  const words = ids.map((id) => corpus.words[id])
  return rewrite(corpus, words, (word) => word)
}

/** The corpus without its wrong spellings. Each becomes its standard, or a gap if that is doubtful. */
export function standardise(corpus: Corpus, wrong: Variants): Corpus {
  const words = corpus.words.filter((word) => !wrong.has(word))
  return rewrite(corpus, words, (word) => {
    const { standard, confidence } = wrong.get(word) ?? { standard: word, confidence: 1 }
    return confidence >= SURE_ENOUGH ? standard : undefined
  })
}
