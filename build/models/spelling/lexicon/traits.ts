import { stemsOf } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import {
  bandOfRank,
  FIXED,
  FOREIGN,
  INFORMAL,
  LEVEL,
  NAME,
  OBSCENE,
  SPOKEN,
  WRITTEN,
} from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { UNSEEN_LOG_PROB, type UsageShard, usageOf } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import { isWord, keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { SpellingSources } from './sources.ts'

export type Traits = Map<string, number>

/** Words of these levels are too common to be taken for another language's, or for an obscenity's form. */
const COMMON_LEVELS = 2
/** Most speakers know the words of these. */
const EVERYDAY_LEVELS = 4
/** The ranks in a corpus at which a word's level rises. */
const LEVEL_RANKS = [4_000, 10_000]

const levelOfRank = (rank: number) => 1 + LEVEL_RANKS.filter((highest) => rank > highest).length

/** A word keeps the commonest level that it is given. */
export const withLevel = (traits: number, level: number) =>
  LEVEL.set(traits, Math.min(level, LEVEL.of(traits) || level))

export const commonestFirst = (counts: Map<string, number>) =>
  [...counts].sort(([, a], [, b]) => b - a).map(([word]) => word)

/** What all the lists say of each word. `writtenWords` and `learnedWords` are commonest first. */
export function gatherTraits(sources: SpellingSources, writtenWords: string[], learnedWords: string[]): Traits {
  const traits: Traits = new Map()
  const update = (key: string, change: (old: number) => number) => traits.set(key, change(traits.get(key) ?? 0))

  sources.dictionaries.forEach((words, index) => {
    for (const word of words) {
      update(keyOf(word), (old) => (word === word.toLowerCase() ? withLevel(old, index + 1) : old | NAME))
    }
  })
  learnedWords.forEach((key, rank) => void update(key, (old) => withLevel(old, levelOfRank(rank))))
  for (const key of sources.names) update(key, (old) => old | NAME)
  for (const key of sources.fixed) update(key, (old) => old | FIXED)
  for (const key of sources.informal) update(key, (old) => old | INFORMAL)
  for (const key of sources.obscenities) if (isWord(key)) update(key, (old) => old | OBSCENE)
  for (const key of sources.foreign) {
    update(key, (old) => (LEVEL.of(old) > 0 && LEVEL.of(old) <= COMMON_LEVELS ? old : old | FOREIGN))
  }
  for (const [field, keys] of [
    [WRITTEN, writtenWords],
    [SPOKEN, sources.spokenWords],
  ] as const) {
    keys.forEach((key, rank) => {
      if (isWord(key)) update(key, (old) => field.set(old, field.of(old) || bandOfRank(rank + 1)))
    })
  }
  return traits
}

/** A word that a recipe replaces is wrong, whatever another list says. */
export const asReplaced = (traits: number) => LEVEL.set(traits, 0) & ~(NAME | INFORMAL | OBSCENE)

/** An obscenity's plural is one too, unless it is a common word or also the form of a harmless one. */
export function withholdInflections(traits: Traits, inflections: string[]) {
  for (const [key, own] of traits) {
    if (LEVEL.of(own) > 0 && LEVEL.of(own) <= COMMON_LEVELS) continue
    const stems = stemsOf(key, inflections).map((stem) => traits.get(stem) ?? 0)
    const isHarmless = stems.some(
      (stem) => !(stem & OBSCENE) && LEVEL.of(stem) > 0 && LEVEL.of(stem) <= EVERYDAY_LEVELS,
    )
    if (!isHarmless && stems.some((stem) => stem & OBSCENE)) traits.set(key, own | OBSCENE)
  }
}

/** Zipf's law as it holds in large counts: this rank has this log probability, and each nat less is so much further down. */
const ZIPF = { rank: 2000, logProb: -10, exponent: 1.6 }
/** A word with a capital this often inside a sentence is a name. */
const NAME_CAPITAL_SHARE = 0.8

/** Ranks the listed words and the language model's by their use, and takes those that mostly have capitals for names. */
export function addUsage(traits: Traits, modelWords: string[], usage: UsageShard, { misspellings }: SpellingSources) {
  const misspelt = new Set(misspellings.map(([typed]) => typed))
  for (const key of new Set([...traits.keys(), ...modelWords.filter(isWord)])) {
    const { logProb, capitalShare = 0 } = usageOf(usage, key)
    if (logProb === UNSEEN_LOG_PROB) continue
    const old = traits.get(key) ?? 0
    const band = bandOfRank(ZIPF.rank * Math.exp((ZIPF.logProb - logProb) / ZIPF.exponent))
    traits.set(
      key,
      WRITTEN.set(old, WRITTEN.of(old) || band) | (capitalShare >= NAME_CAPITAL_SHARE && !misspelt.has(key) ? NAME : 0),
    )
  }
}
