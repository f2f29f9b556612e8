/** The stretches of a corpus that several sources have word for word. They give away no more than its n-grams do. */
import { BREAK, type Corpus, DOCUMENT_END, DROPPED } from './corpus.ts'
import { SourceTally } from './source-tally.ts'

/** Longer phrases are seldom shared, and a network learns little from words that are further apart. */
const LONGEST_PHRASE = 10
const NONE = -1

/** The first `most` ids of the corpus, each with its source. A sentence has a `BREAK` of its own at each end. */
function readOpening({ blocks, sources }: Pick<Corpus, 'blocks' | 'sources'>, most: number) {
  const [ids, sourceOf]: number[][] = [[], []]
  let document = 0
  let isInSentence = false
  for (const block of blocks()) {
    for (const id of block) {
      if (id === DOCUMENT_END) document++
      else {
        if (!isInSentence) ids.push(DROPPED, BREAK)
        ids.push(id)
        isInSentence = id !== BREAK
        while (sourceOf.length < ids.length) sourceOf.push(sources.of(document))
      }
    }
    if (ids.length >= most) break
  }
  return { ids, sourceOf }
}

/**
 * Each use of a shared phrase that is not inside a longer one, as word ids. It has a `BREAK` where it begins or ends a
 * sentence. Only about the first `mostWords` of the corpus are read.
 */
export function sharedPhrases(corpus: Pick<Corpus, 'words' | 'blocks' | 'sources'>, mostWords: number): number[][] {
  const { ids, sourceOf } = readOpening(corpus, mostWords)
  const lengths = new Uint8Array(ids.length)
  // The phrases that begin at each place grow by a word at a time, as long as they stay shared.
  const phrases = new Int32Array(ids.length)
  for (let length = 1; length <= LONGEST_PHRASE; length++) {
    const numbers = new Map<number, number>()
    phrases.forEach((phrase, at) => {
      const next = ids[at + length - 1] ?? DROPPED
      const key = phrase * (corpus.words.length + 1) + next - BREAK
      if (phrase !== NONE && next !== DROPPED && !numbers.has(key)) numbers.set(key, numbers.size)
      phrases[at] = phrase === NONE || next === DROPPED ? NONE : (numbers.get(key) as number)
    })
    const tally = new SourceTally(numbers.size, corpus.sources.minCount)
    phrases.forEach((phrase, at) => void (phrase === NONE || tally.add(phrase, sourceOf[at])))
    phrases.forEach((phrase, at) => {
      if (phrase !== NONE && tally.hasEnough(phrase)) lengths[at] = length
      else phrases[at] = NONE
    })
  }
  return ids.flatMap((_, at) =>
    lengths[at] > 1 && lengths[at] >= lengths[at - 1] ? [ids.slice(at, at + lengths[at])] : [],
  )
}
