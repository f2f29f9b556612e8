/** The words that each word may derive from, with all that can be known of the pair before anything is learned. */
import type { Affixes } from '../../../../functions/engine/spelling/variants/affixes.ts'
import { editObservations, lettersOf } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { abbreviates, skeletonOf } from '../../../../functions/engine/spelling/variants/skeleton.ts'
import { isStretched, squeeze } from '../../../../functions/engine/text/letters.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { BackoffTrainer } from './backoff-trainer.ts'
import type { Contexts } from './contexts.ts'
import { type Estimate, type Evidence, evidenceOfCounts, evidenceOfFit } from './evidence.ts'

/** An informal spelling can be this many times as common as the standard one. */
const MOST_TIMES_COMMONER = 5
/** Words kept under each key of an index, so that the pairs grow no faster than the vocabulary. */
const COMMONEST_TAKEN = 32
/** The likeliest sources by spelling and count. Comparing contexts is the slow step, so only these go on to it. */
const SOURCES_PER_WORD = 16

/** The hypothesis that `word` comes from `source`. */
export interface Derivation {
  word: number
  source: number
  /** The ids of its observations in the edit models' trainer. */
  edits: number[]
  /** The edits' probability before any training. */
  prior: number
  /** From the two words' neighbours and counts. */
  evidence: Evidence
  /** The posteriors of the last iteration: that the word is the source's variant and that it is its relative. */
  variant: number
  relative: number
}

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
function findSources({ words, counts }: Pick<Corpus, 'words' | 'counts'>, vowels: string): number[][] {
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

/** How well each word fits its source's contexts, lowered if the source does not fit the word's. */
function mutualFits(sources: number[][], contexts: Contexts): Estimate[][] {
  const derived = sources.map((): number[] => [])
  for (const [word, own] of sources.entries()) for (const source of own) derived[source].push(word)
  const inSource = derived.map((words, source) => contexts.fits(source, words).reverse())
  return sources.map((own, word) =>
    contexts.fits(word, own).map((back, at) => {
      const forth = inSource[own[at]].pop() as Estimate
      const value = Math.min(forth.value, (forth.value + back.value) / 2)
      return { value, variance: (forth.variance + back.variance) / 2 }
    }),
  )
}

export function proposeDerivations(
  corpus: Corpus,
  vowels: string,
  affixes: Affixes,
  contexts: Contexts,
  editTrainer: BackoffTrainer,
): Derivation[][] {
  const { words, counts } = corpus
  const spellings = words.map(lettersOf)
  const spelt = findSources(corpus, vowels).map((sources, word) =>
    sources
      .map((source) => {
        const observations = editObservations(spellings[source], spellings[word])
        return { source, observations, prior: observations.reduce((product, { prior }) => product * prior, 1) }
      })
      .sort((a, b) => b.prior * counts[b.source] - a.prior * counts[a.source])
      .slice(0, SOURCES_PER_WORD)
      .map(({ source, observations, prior }) => ({ word, source, prior, edits: editTrainer.idsOf(observations) })),
  )
  const sources = spelt.map((derivations) => derivations.map(({ source }) => source))
  const fits = mutualFits(sources, contexts)
  return spelt.map((derivations, word) =>
    derivations.map((derivation, at) => {
      const byFit = evidenceOfFit(fits[word][at])
      const byCounts = evidenceOfCounts(counts[word], counts[derivation.source], counts[counts.length - 1])
      const isSameMeaning = !affixes.differ(words[word], words[derivation.source])
      // A stretched word tends to end its phrase, so its neighbours are not held against it.
      const isElongation = isStretched(words[word]) && squeeze(words[word]) === words[derivation.source]
      const ifVariant = isElongation ? Math.max(byFit.variant, 1) : byFit.variant
      const evidence = { variant: isSameMeaning ? ifVariant * byCounts : 0, relative: byFit.relative * byCounts }
      return { ...derivation, evidence, variant: 0, relative: 0 }
    }),
  )
}
