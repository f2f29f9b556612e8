/** Decides which words get an id and which may be offered, and packs them with their indexes. */

import { SoundKeys } from '../../../../functions/engine/spelling/channel/sound-key.ts'
import type { WordsShard } from '../../../../functions/engine/spelling/formats.ts'
import {
  bandOfRank,
  INFORMAL,
  isAccepted,
  LEVEL,
  NAME,
  OBSCENE,
  WRITTEN,
} from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { type UsageShard, usageOf } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import { MAX_COMPARED_LENGTH } from '../../../../functions/engine/structures/edit-distance.ts'
import { EditIndex, MAX_INDEXED_WORDS, packEditIndex } from '../../../../functions/engine/structures/edit-index.ts'
import { packTextTable } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { hashText } from '../../../../functions/engine/structures/hash.ts'
import { packPostingTable } from '../../../../functions/engine/structures/posting-table.ts'
import { packStringList, packStringTable, StringList } from '../../../../functions/engine/structures/string-table.ts'
import { isStretched } from '../../../../functions/engine/text/letters.ts'
import { isWord } from '../../../../functions/engine/text/tokenize.ts'
import type { SpellingSection } from '../../../recipes/sections/spelling.ts'
import { SENTENCE_START } from '../../../sources/ngrams/ngram-model.ts'
import { InputError } from '../../../support/error.ts'
import { alphabetOf, packLetterGrams } from '../lexicon/letters.ts'
import type { SpellingSources } from '../lexicon/sources.ts'
import { asReplaced, type Traits, withholdInflections } from '../lexicon/traits.ts'
import type { Language } from '../orthography/language.ts'

/** Words up to this level are always offered. Others need the language model, or a rank in writing within these. */
const COMMON_LEVELS = 3
const OFFERED_RANKS = { nextLevel: 90_000, rarer: 50_000, name: 27_000, modelledName: 40_000 }
const SHORTEST_OFFERED_NAME = 4
/** No misspelling is as common as this. */
const FAMOUS_BAND = bandOfRank(20_000)

const isCommon = (traits: number) => LEVEL.of(traits) > 0 && LEVEL.of(traits) <= COMMON_LEVELS

export const isIndexable = (key: string, traits: number) => !(traits & OBSCENE) && key.length <= MAX_COMPARED_LENGTH

/** Where Hunspell has judged a frequency list, the levels are ranks already. */
function isOffered(key: string, traits: number, isModelled: boolean, isJudged: boolean): boolean {
  const [level, band] = [LEVEL.of(traits), WRITTEN.of(traits)]
  const isWithin = (rank: number) => band > 0 && band <= bandOfRank(rank)
  if (!isIndexable(key, traits)) return false
  if (level > 0) {
    return (
      (isModelled && (band === 0 || isWithin(OFFERED_RANKS.nextLevel))) ||
      isCommon(traits) ||
      (!isJudged && isWithin(level === COMMON_LEVELS + 1 ? OFFERED_RANKS.nextLevel : OFFERED_RANKS.rarer))
    )
  }
  const isWellKnown = isWithin(isModelled ? OFFERED_RANKS.modelledName : OFFERED_RANKS.name)
  return (traits & NAME) !== 0 && isWellKnown && key.length >= SHORTEST_OFFERED_NAME
}

/** A word of the language model that no dictionary has is a name, or a term, unless it may be a slip for common words. */
function markNames(traits: Traits, modelled: Set<string>, slips: Set<string>, usage?: UsageShard) {
  const common = [...traits].flatMap(([key, own]) => (isCommon(own) && isIndexable(key, own) ? [key] : [])).sort()
  const index = new EditIndex(new StringList(packStringList(common)), packEditIndex(common))
  const mayBeSlip = (key: string) => {
    let isNear = false
    index.within(key, 1, () => (isNear = true))
    return isNear
  }
  const isFirstLevel = (key: string) => LEVEL.of(traits.get(key) ?? 0) === 1
  const isTwoWords = (key: string) =>
    [...key].some((_, cut) => isFirstLevel(key.slice(0, cut)) && isFirstLevel(key.slice(cut)))
  for (const key of modelled) {
    const old = traits.get(key) ?? 0
    const band = WRITTEN.of(old)
    const hasNoCapital = (usageOf(usage, key).capitalShare ?? 1) < 0.5
    const isDoubtful =
      isStretched(key) || (hasNoCapital ? mayBeSlip(key) || isTwoWords(key) : band > FAMOUS_BAND && mayBeSlip(key))
    const isName = band > 0 && !isAccepted(old) && !slips.has(key) && !isDoubtful
    traits.set(key, isName ? old | NAME : old)
  }
}

/** The engine takes an ending such as `'s` off any word, so only the language model needs a word with one. */
function settleClitics(traits: Traits, modelled: Set<string>, clitics: string[]) {
  for (const [key, own] of traits) {
    const clitic = clitics.find((ending) => key.endsWith(ending))
    if (!clitic) continue
    const stem = traits.get(key.slice(0, -clitic.length)) ?? 0
    if (modelled.has(key) || own & INFORMAL)
      traits.set(key, LEVEL.of(own) > 0 && LEVEL.of(own) <= 2 ? own : stem || own)
    else if (isAccepted(stem)) traits.delete(key)
  }
}

function packBySound(offered: string[], section: SpellingSection, { pronunciations }: SpellingSources) {
  const soundKeys = new SoundKeys(Object.entries(section.sounds))
  const keysOf = new Map(offered.map((word) => [word, new Set([soundKeys.of(word)])]))
  for (const [word, phonemes] of pronunciations) {
    keysOf.get(word)?.add(soundKeys.of(phonemes.map((phoneme) => section.phonemes[phoneme] ?? '').join('')))
  }
  return packPostingTable((add) => {
    offered.forEach((word, id) => {
      for (const key of keysOf.get(word) ?? []) add(hashText(key), id)
    })
  })
}

/** `modelWords` are the language model's. This completes `traits` with what they add. */
export function packWords(
  traits: Traits,
  modelWords: string[],
  section: SpellingSection,
  sources: SpellingSources,
  usage?: UsageShard,
  judged?: Pick<Language, 'alphabet' | 'sounds'>,
): WordsShard {
  const slips = new Set(sources.confusions.map(({ typed }) => typed))
  const modelled = new Set([...modelWords.filter(isWord), ...sources.confusions.map(({ meant }) => meant)])
  markNames(traits, modelled, new Set([...slips, ...sources.misspellings.map(([typed]) => typed)]), usage)
  settleClitics(traits, modelled, section.clitics)
  withholdInflections(traits, [...(section.inflections ?? section.endings), ...section.clitics])
  for (const key of slips) traits.set(key, (traits.get(key) ?? 0) & ~NAME)
  for (const [key] of sources.replacements) traits.set(key, asReplaced(traits.get(key) ?? 0))

  const offered: string[] = []
  const others = new Set([SENTENCE_START, ...slips])
  const rare: [string, number][] = []
  for (const [key, own] of traits) {
    if (isOffered(key, own, modelled.has(key), judged !== undefined)) offered.push(key)
    else if ((modelled.has(key) && (isAccepted(own) || !usage)) || own & INFORMAL) others.add(key)
    else rare.push([key, own])
  }
  if (offered.length + others.size > MAX_INDEXED_WORDS) {
    throw new InputError(`A model can have ${MAX_INDEXED_WORDS} words. Use smaller lists or a higher minimum count.`)
  }
  const words = [...new Set([...offered.sort(), ...others])]
  const { sounds } = judged ?? section

  return {
    boundary: words.indexOf(SENTENCE_START),
    numberWord: words.indexOf(section.numberWord ?? ''),
    alphabet: judged?.alphabet ?? alphabetOf(offered).join(''),
    clitics: section.clitics,
    endings: section.endings,
    inflections: section.inflections ?? section.endings,
    keyboard: section.keyboard,
    cues: section.cues,
    sounds: Object.entries(sounds),
    words: packStringTable(words),
    traits: Uint16Array.from(words, (word) => traits.get(word) ?? 0),
    index: packEditIndex(offered),
    bySound: packBySound(offered, { ...section, sounds }, sources),
    rareTraits: packTextTable(rare),
    letterGrams: packLetterGrams(traits.keys()),
  }
}
