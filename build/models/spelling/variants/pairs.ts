/** The pairs of words that are spelt enough alike for one to be a variant of the other. */

import { squeeze } from '../../../../functions/engine/spelling/elongation.ts'
import { abbreviates, skeletonOf } from '../../../../functions/engine/spelling/variants/letters.ts'
import type { Corpus } from '../../../counts/corpus.ts'

/** An informal spelling can be this many times as common as the standard one. */
const MOST_TIMES_COMMONER = 5
/** From each key, so that the pairs grow no faster than the vocabulary. */
const COMMONEST_TAKEN = 32

const withoutOne = (text: string) => [...text].map((_, at, letters) => letters.toSpliced(at, 1).join(''))
const withoutUpToOne = (text: string) => [text, ...withoutOne(text)]
const shortenings = (skeleton: string) =>
  withoutOne(skeleton)
    .flatMap(withoutUpToOne)
    .filter((shorter) => shorter[0] === skeleton[0])

function indexBy(keysOfWords: string[][]): (key: string) => number[] {
  const index = new Map<string, number[]>()
  keysOfWords.forEach((keys, id) => {
    for (const key of new Set(keys)) {
      const ids = index.get(key) ?? []
      if (ids.length < COMMONEST_TAKEN) ids.push(id)
      index.set(key, ids)
    }
  })
  return (key) => index.get(key) ?? []
}

/** For each word, those that it may stand for: with its consonants, one edit away, or up to two consonants longer. */
export function findSources({ words, counts }: Pick<Corpus, 'words' | 'counts'>, vowels: string): number[][] {
  const squeezed = words.map(squeeze)
  const skeletons = words.map((word) => skeletonOf(word, vowels))
  const withSkeleton = indexBy(skeletons.map((skeleton) => [skeleton]))
  const withLonger = indexBy(skeletons.map(shortenings))
  const withinOneEdit = indexBy(squeezed.map(withoutUpToOne))

  return squeezed.map((typed, word) => {
    const sources = new Set([
      ...withSkeleton(skeletons[word]),
      ...withLonger(skeletons[word]).filter((source) => abbreviates(typed, words[source])),
      ...withoutUpToOne(typed).flatMap(withinOneEdit),
    ])
    return [...sources].filter((source) => source !== word && counts[source] * MOST_TIMES_COMMONER >= counts[word])
  })
}
