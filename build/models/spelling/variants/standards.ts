/** A corpus's standard spellings and their variants, with no dictionary and no labels. */
import type { RespellingData } from '../../../../functions/engine/spelling/variants/format.ts'
import { fertilityOf, likeliestStandard } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { Respeller } from '../../../../functions/engine/spelling/variants/respeller.ts'
import { skeletonOf } from '../../../../functions/engine/spelling/variants/skeleton.ts'
import { packStringList, packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { Advance } from '../../../support/progress.ts'
import type { Contexts } from './contexts.ts'
import { VariantLearner } from './expectation-maximisation.ts'
import type { Variants } from './learned.ts'
import { findVowels } from './vowels.ts'

/** Few words change sides after this many. */
const ITERATIONS = 8
/** This bounds the time and memory. Rarer words are judged by their spelling alone, as unseen ones are. */
const MOST_WORDS_STUDIED = 40_000
/** The kinds of evidence are taken as independent, and are not: the odds that they give are this many times too high. */
const OVERCONFIDENCE = 4

const calibrated = (probability: number) => probability / (probability + OVERCONFIDENCE * (1 - probability))

/** Each word's standard spelling, through any variants between: `plz` leads to `pls` and that to `please`. */
function followToStandards({ derivations, posteriors }: VariantLearner, isKept: (word: number) => boolean): number[] {
  const next = derivations.map((_, word) => word)
  const standardOf = (word: number): number => (next[word] === word ? word : standardOf(next[word]))
  // The surest go first, so that of two words that each seem the other's variant, the less sure one is the standard.
  const variants = [...next.keys()].filter((word) => calibrated(posteriors[word]) > 0.5 && !isKept(word))
  for (const word of variants.sort((a, b) => posteriors[b] - posteriors[a])) {
    const { source } = derivations[word].reduce((best, derivation) =>
      derivation.variant > best.variant ? derivation : best,
    )
    if (standardOf(source) !== word) next[word] = source
  }
  return next.map((_, word) => standardOf(word))
}

function packRespelling(
  { words, counts }: Corpus,
  vowels: string,
  standards: number[],
  { parameters }: VariantLearner,
): RespellingData {
  const bySkeleton = new Map<string, number[]>()
  words.forEach((word, id) => {
    const skeleton = skeletonOf(word, vowels)
    if (!bySkeleton.get(skeleton)?.push(id)) bySkeleton.set(skeleton, [id])
  })
  const firstSources = [0]
  for (const ids of bySkeleton.values()) firstSources.push(firstSources[firstSources.length - 1] + ids.length)
  const sources = [...bySkeleton.values()].flat()
  const placeOf = new Uint32Array(words.length)
  for (const [place, id] of sources.entries()) placeOf[id] = place
  return {
    vowels,
    variantRate: parameters.variantRate,
    relativeRate: parameters.relativeRate,
    letters: parameters.letters.data,
    variantEdits: parameters.variantEdits.data,
    relativeEdits: parameters.relativeEdits.data,
    skeletons: packStringTable([...bySkeleton.keys()]),
    firstSources: Uint32Array.from(firstSources),
    sources: packStringList(sources.map((id) => words[id])),
    fertilities: Float32Array.from(sources, (id) => fertilityOf(counts[id])),
    standards: Uint32Array.from(sources, (id) => placeOf[standards[id]]),
  }
}

function listVariants(words: string[], standards: number[], { derivations, posteriors }: VariantLearner): Variants {
  const variants: Variants = new Map()
  standards.forEach((standard, word) => {
    if (standard === word) return
    const others = derivations[word].filter(({ source }) => standards[source] !== word)
    const likeliest = likeliestStandard(others.map(({ source, variant }) => [words[standards[source]], variant]))
    if (!likeliest) return
    const confidence = (likeliest.confidence / posteriors[word]) * calibrated(posteriors[word])
    variants.set(words[word], { ...likeliest, confidence })
  })
  return variants
}

export function learnStandards(corpus: Corpus, contexts: Contexts, kept: Set<string>, advance: Advance) {
  const words = corpus.words.slice(0, MOST_WORDS_STUDIED)
  const studied = { ...corpus, words, counts: corpus.counts.subarray(0, words.length) }
  const vowels = findVowels(words)
  const learner = new VariantLearner(studied, vowels, contexts)
  for (let iteration = 1; iteration <= ITERATIONS; iteration++) {
    learner.iterate()
    advance(iteration / ITERATIONS)
  }
  const standards = followToStandards(learner, (word) => kept.has(words[word]))
  const variants = listVariants(words, standards, learner)
  const respelling = packRespelling(studied, vowels, standards, learner)

  const respeller = new Respeller(respelling)
  for (const word of corpus.words.slice(words.length)) {
    const found = !kept.has(word) && respeller.relettersOf(word)
    if (found && calibrated(found.confidence) > 0.5) variants.set(word, found)
  }
  return { variants, respelling }
}
