import { type Corpus, DROPPED } from '../../../counts/corpus.ts'
import type { Variants } from './learned.ts'

/** A standard that is less likely than not would teach the n-grams the wrong word. */
const SURE_ENOUGH = 0.5

/** The corpus without its wrong spellings. Each becomes its standard, or a gap if that is doubtful or not in the corpus. */
export function standardise(corpus: Corpus, wrong: Variants): Pick<Corpus, 'words' | 'counts' | 'blocks'> {
  const words = corpus.words.filter((word) => !wrong.has(word))
  const idOf = new Map(words.map((word, id) => [word, id]))
  const newIds = corpus.words.map((word) => {
    const { standard, confidence } = wrong.get(word) ?? { standard: word, confidence: 1 }
    return confidence >= SURE_ENOUGH ? (idOf.get(standard) ?? DROPPED) : DROPPED
  })
  const counts = new Float64Array(words.length)
  newIds.forEach((id, old) => {
    if (id !== DROPPED) counts[id] += corpus.counts[old]
  })
  return {
    words,
    counts,
    *blocks() {
      for (const block of corpus.blocks()) yield block.map((id) => (id < 0 ? id : newIds[id]))
    },
  }
}
