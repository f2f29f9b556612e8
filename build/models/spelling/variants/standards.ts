/** A corpus's standard spellings and their variants, with no dictionary and no labels. */
import { Affixes } from '../../../../functions/engine/spelling/variants/affixes.ts'
import type { RespellingData } from '../../../../functions/engine/spelling/variants/format.ts'
import { fertilityOf, likeliestStandard } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { Respeller } from '../../../../functions/engine/spelling/variants/respeller.ts'
import { skeletonOf } from '../../../../functions/engine/spelling/variants/skeleton.ts'
import { packStringList, packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { Advance } from '../../../support/progress.ts'
import { findAffixes } from './affixes.ts'
import { trainLetterModel } from './backoff-trainer.ts'
import type { Contexts } from './contexts.ts'
import { isObviousVariant } from './evidence.ts'
import { type Parameters, VariantLearner } from './expectation-maximisation.ts'
import { findLanguages } from './languages.ts'
import type { Variants } from './learned.ts'
import { restrict } from './rewrite-corpus.ts'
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
    const { source } = derivations[word].reduce((best, other) => (other.variant > best.variant ? other : best))
    if (standardOf(source) !== word) next[word] = source
  }
  return next.map((_, word) => standardOf(word))
}

function listVariants(words: string[], learner: VariantLearner, kept: Set<string>): Variants {
  const { derivations, posteriors } = learner
  const standards = followToStandards(learner, (word) => kept.has(words[word]))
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

/** The words that an unseen spelling may derive from, grouped by their skeletons. */
function packSources({ words, counts }: Corpus, vowels: string, variants: Variants) {
  const bySkeleton = new Map<string, number[]>()
  words.forEach((word, id) => {
    const skeleton = skeletonOf(word, vowels)
    if (!bySkeleton.get(skeleton)?.push(id)) bySkeleton.set(skeleton, [id])
  })
  const firstSources = [0]
  for (const ids of bySkeleton.values()) firstSources.push(firstSources[firstSources.length - 1] + ids.length)
  const ids = [...bySkeleton.values()].flat()
  const sources = ids.map((id) => words[id])
  const placeOf = new Map(sources.map((word, place) => [word, place]))
  return {
    skeletons: packStringTable([...bySkeleton.keys()]),
    firstSources: Uint32Array.from(firstSources),
    sources: packStringList(sources),
    fertilities: Float32Array.from(ids, (id) => fertilityOf(counts[id])),
    standards: Uint32Array.from(sources, (word) => placeOf.get(variants.get(word)?.standard ?? word) as number),
  }
}

/**
 * The edit models are the main language's. The letter model covers every language, so that an unseen word of a smaller
 * one does not look like a variant.
 */
function packChannel({ variantRate, relativeRate, variantEdits, relativeEdits }: Parameters, standards: string[]) {
  return {
    variantRate,
    relativeRate,
    letters: trainLetterModel(standards),
    variantEdits: variantEdits.data,
    relativeEdits: relativeEdits.data,
  }
}

export function learnStandards(corpus: Corpus, contexts: Contexts, kept: Set<string>, advance: Advance) {
  const studied = restrict(corpus, [...corpus.words.keys()].slice(0, MOST_WORDS_STUDIED))
  const vowels = findVowels(studied.words)
  const morphology = { vowels, ...findAffixes(corpus) }
  const affixes = new Affixes(morphology)

  // Each language is learned by itself. Beside a larger one, its words would all look oddly spelt and all alike in use.
  const variants: Variants = new Map()
  let progress = 0
  const [mainParameters] = findLanguages(studied, vowels).map(({ words: ids, shared }) => {
    const language = restrict(corpus, ids)
    const learner = new VariantLearner(language, vowels, affixes, contexts.restrict(ids))
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      learner.iterate()
      progress += ids.length / studied.words.length / ITERATIONS
      advance(progress)
    }
    // A word of two languages is right in one of them, and is the standard only of what obviously shortens or stretches it.
    const foreign = new Set(shared.map((id) => corpus.words[id]))
    for (const [word, found] of listVariants(language.words, learner, new Set([...kept, ...foreign]))) {
      if (!foreign.has(found.standard) || isObviousVariant(word, vowels)) variants.set(word, found)
    }
    return learner.parameters
  })

  const standards = studied.words.filter((word) => !variants.has(word))
  const respelling: RespellingData = {
    ...morphology,
    ...packChannel(mainParameters, standards),
    ...packSources(studied, vowels, variants),
  }
  const respeller = new Respeller(respelling)
  for (const word of corpus.words.slice(studied.words.length)) {
    const found = !kept.has(word) && respeller.respell(word)
    if (found && calibrated(found.confidence) > 0.5) variants.set(word, found)
  }
  return { variants, respelling }
}
