/** A corpus's standard spellings and their variants, with no dictionary and no labels. */
import type { RespellingData } from '../../../../functions/engine/spelling/variants/format.ts'
import { skeletonOf } from '../../../../functions/engine/spelling/variants/letters.ts'
import { fertilityOf, likeliestStandard } from '../../../../functions/engine/spelling/variants/odds.ts'
import { Respeller } from '../../../../functions/engine/spelling/variants/respeller.ts'
import { packStringList, packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { Advance } from '../../../support/progress.ts'
import type { Contexts } from './contexts.ts'
import { Kinship } from './kinship.ts'
import type { Variants } from './learned.ts'
import { findVowels } from './vowels.ts'

const ROUNDS = 8
/** This bounds the time and memory. Rarer words are judged by their spelling alone, as unseen ones are. */
const MOST_WORDS_STUDIED = 40_000
/** The kinds of evidence are taken as independent, and are not: the odds that they give are this many times too high. */
const OVERCONFIDENCE = 4

const calibrated = (probability: number) => probability / (probability + OVERCONFIDENCE * (1 - probability))

/** Each word's standard spelling, through any variants between: `udh` leads to `udah` and that to `sudah`. */
function followToStandards({ links, informality }: Kinship, isKept: (word: number) => boolean): number[] {
  const next = links.map((_, word) => word)
  const standardOf = (word: number): number => (next[word] === word ? word : standardOf(next[word]))
  // The surest go first, so that of two words that each seem the other's variant, the less sure one is the standard.
  const variants = [...next.keys()].filter((word) => calibrated(informality[word]) > 0.5 && !isKept(word))
  for (const word of variants.sort((a, b) => informality[b] - informality[a])) {
    const { source } = links[word].reduce((best, link) => (link.variant > best.variant ? link : best))
    if (standardOf(source) !== word) next[word] = source
  }
  return next.map((_, word) => standardOf(word))
}

function packRespelling(
  { words, counts }: Corpus,
  vowels: string,
  standards: number[],
  { customs }: Kinship,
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
    variantRate: customs.variantRate,
    relativeRate: customs.relativeRate,
    letters: customs.letters.data,
    variantEdits: customs.variantEdits.data,
    relativeEdits: customs.relativeEdits.data,
    skeletons: packStringTable([...bySkeleton.keys()]),
    firstSources: Uint32Array.from(firstSources),
    sources: packStringList(sources.map((id) => words[id])),
    fertilities: Float32Array.from(sources, (id) => fertilityOf(counts[id])),
    standards: Uint32Array.from(sources, (id) => placeOf[standards[id]]),
  }
}

function listVariants(words: string[], standards: number[], { links, informality }: Kinship): Variants {
  const variants: Variants = new Map()
  standards.forEach((standard, word) => {
    if (standard === word) return
    const others = links[word].filter(({ source }) => standards[source] !== word)
    const likeliest = likeliestStandard(others.map(({ source, variant }) => [words[standards[source]], variant]))
    if (!likeliest) return
    const confidence = (likeliest.confidence / informality[word]) * calibrated(informality[word])
    variants.set(words[word], { ...likeliest, confidence })
  })
  return variants
}

export function learnStandards(corpus: Corpus, contexts: Contexts, kept: Set<string>, advance: Advance) {
  const words = corpus.words.slice(0, MOST_WORDS_STUDIED)
  const studied = { ...corpus, words, counts: corpus.counts.subarray(0, words.length) }
  const vowels = findVowels(words)
  const kinship = new Kinship(studied, vowels, contexts)
  for (let round = 1; round <= ROUNDS; round++) {
    kinship.refine()
    advance(round / ROUNDS)
  }
  const standards = followToStandards(kinship, (word) => kept.has(words[word]))
  const variants = listVariants(words, standards, kinship)
  const respelling = packRespelling(studied, vowels, standards, kinship)

  const respeller = new Respeller(respelling)
  for (const word of corpus.words.slice(words.length)) {
    const found = !kept.has(word) && respeller.respell(word)
    if (found && calibrated(found.confidence) > 0.5) variants.set(word, found)
  }
  return { variants, respelling }
}
