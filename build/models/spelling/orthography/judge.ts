/** Asks Hunspell which of the words that people use are right, in place of listing every form that it knows. */
import { UNSEEN_LOG_PROB, type Usage } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import type { Accents } from '../../../../functions/engine/spelling/orthography/accents.ts'
import { capitalise } from '../../../../functions/engine/text/casing.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Hunspell } from '../../../sources/hunspell.ts'
import { sum } from '../../../support/arithmetic.ts'
import type { Advance } from '../../../support/progress.ts'

/** Of the words that Hunspell accepts, so many may be offered. Their index is most of a model's size. */
export const OFFERED_WORDS = 52_000
/** A word that has this often a capital inside a sentence is a name, if no dictionary knows better. */
const NAME_CAPITAL_SHARE = 0.8
/** A refused word that lacks a right one's accents, or is two common ones, is nearly always a slip, however common. */
const SLIP_DISCOUNT = 3
const PHRASE_WORDS = 500
/** A word that has been seen stays so, however much is taken from it. */
const LOWEST_LOG_PROB = UNSEEN_LOG_PROB + 0.5
/** The rate of lost accents is read from words of at least this frequency. */
const COMMON_USE = 1e-5
/** Writers leave an accent out more readily where the result is a word, so the rate is taken above the median. */
const LOST_ACCENT_QUANTILE = 0.75

export interface Dictionaries {
  hunspells: Hunspell[]
  /** Their entries, in their own case. */
  stems: string[]
  /** The words of plain lists, which need no judging. */
  listed: string[]
  capitalNouns: boolean
}

export interface Verdicts {
  /** Right words, commonest first. */
  words: string[]
  /** Those of the dictionaries that nobody was seen to use. */
  unused: string[]
  names: string[]
  /** Those that are a region's own spelling, by the dictionaries' disagreement. */
  regional: string[]
}

/** Hunspell accepts a capital on any word, so one question settles most. */
export const acceptsAnyCase = (hunspell: Hunspell, key: string) => hunspell.testSpelling(capitalise(key))

/** Case folding, which some lists have been through, loses letters such as `ß`. This gives them their uses back. */
function unfoldCase(usage: Map<string, Usage>, stems: string[], isRight: (key: string) => boolean) {
  for (const letter of new Set(stems.join('').toLowerCase())) {
    const folded = letter.toUpperCase().toLowerCase()
    if (folded.length <= letter.length) continue
    for (const [key, own] of [...usage].filter(([key]) => key.includes(folded))) {
      const places = Array.from(key.matchAll(new RegExp(`(?=${folded})`, 'gu')), ({ index }) => index)
      const spellings = places.map((at) => key.slice(0, at) + letter + key.slice(at + folded.length))
      const right = isRight(key) ? undefined : spellings.find(isRight)
      if (right) usage.set(right, { ...own, capitalShare: usage.get(right)?.capitalShare })
    }
  }
}

function groupByBareForm(keys: Iterable<string>, accents: Accents): Map<string, string[]> {
  const groups = new Map<string, string[]>()
  for (const key of keys)
    for (const form of accents.bareFormsOf(key)) if (!groups.get(form)?.push(key)) groups.set(form, [key])
  return groups
}

/**
 * A list counts a word's uses without its accents for another word, if there is one. Those that make no word show how
 * often that happens, and so how many to take back.
 */
function discountLostAccents(
  usage: Map<string, Usage>,
  words: string[],
  slips: Set<string>,
  accentedOf: (key: string) => string[],
) {
  const usesOf = (key: string) => Math.exp(usage.get(key)?.logProb ?? -Infinity)
  const meantOf = (key: string) => sum(accentedOf(key).map(usesOf))
  const rates = [...slips].filter((key) => meantOf(key) > COMMON_USE).map((key) => usesOf(key) / meantOf(key))
  const rate = rates.sort((a, b) => a - b)[Math.floor(rates.length * LOST_ACCENT_QUANTILE)] ?? 0
  for (const key of words) {
    const own = Math.max(usesOf(key) - rate * meantOf(key), usesOf(key) * Math.exp(-SLIP_DISCOUNT))
    ;(usage.get(key) as Usage).logProb = Math.max(Math.log(own), LOWEST_LOG_PROB)
  }
}

/** It also mends `usage` by what it finds. */
export function judgeWords(
  { hunspells, stems, listed, capitalNouns }: Dictionaries,
  usage: Map<string, Usage>,
  accents: Accents,
  advance: Advance,
): Verdicts {
  /** For each word, a bit for each dictionary that has it. */
  const verdicts = new Map(listed.map((word) => [keyOf(word), -1]))
  function acceptersOf(key: string): number {
    const bits =
      verdicts.get(key) ?? hunspells.reduce((sum, hunspell, at) => sum | (+acceptsAnyCase(hunspell, key) << at), 0)
    verdicts.set(key, bits)
    return bits
  }
  unfoldCase(usage, stems, (key) => acceptersOf(key) !== 0)

  const inLowerCase = new Set(listed.filter((word) => word === word.toLowerCase()).map(keyOf))
  const needsCapital = (key: string) => !inLowerCase.has(key) && !hunspells.some((one) => one.testSpelling(key))
  const used = [...usage].filter(([, { logProb }]) => logProb > UNSEEN_LOG_PROB)
  used.sort(([a, first], [b, second]) => second.logProb - first.logProb || (a < b ? -1 : 1))
  const [words, names, unused] = [new Set<string>(), new Set<string>(), new Set<string>()]
  used.forEach(([key, own], rank) => {
    if (rank % 4096 === 0) advance(rank / used.length)
    if (!acceptersOf(key)) return
    if (capitalNouns && words.size < OFFERED_WORDS) own.capitalShare = needsCapital(key) ? 1 : (own.capitalShare ?? 0)
    ;(!capitalNouns && needsCapital(key) ? names : words).add(key)
  })

  // A stem may be no word by itself, and an acronym is right only in capitals.
  for (const stem of [...listed, ...stems]) {
    const key = keyOf(stem)
    if (words.has(key) || (verdicts.get(key) !== -1 && !hunspells.some((one) => one.testSpelling(stem)))) continue
    ;(stem === stem.toLowerCase() || (capitalNouns && stem === capitalise(key)) ? unused : names).add(key)
  }

  const byBareForm = groupByBareForm([...words, ...names], accents)
  const respellingsOf = (key: string) =>
    accents.bareFormsOf(key).flatMap((form) => byBareForm.get(form)?.filter((other) => other !== key) ?? [])
  const refused = used.map(([key]) => key).filter((key) => !words.has(key) && !names.has(key) && !unused.has(key))
  const slips = new Set(refused.filter((key) => respellingsOf(key).length > 0))
  discountLostAccents(usage, [...words], slips, (key) =>
    respellingsOf(key).filter((other) => accents.slipBetween(key, other) === 'lost'),
  )
  const commonest = new Set([...words].slice(0, PHRASE_WORDS))
  for (const key of refused) {
    const isPhrase = [...key].some(
      (_, cut) => cut > 1 && commonest.has(key.slice(0, cut)) && key.length - cut > 1 && commonest.has(key.slice(cut)),
    )
    const own = usage.get(key) as Usage
    if (!slips.has(key) && (own.capitalShare ?? 0) >= NAME_CAPITAL_SHARE) names.add(key)
    else if (slips.has(key) || isPhrase) own.logProb = Math.max(own.logProb - SLIP_DISCOUNT, LOWEST_LOG_PROB)
  }

  // A word is a region's own if that region's dictionary has it, and none of its respellings.
  const regional = [...words].filter((key) => {
    const others = respellingsOf(key).filter((other) => words.has(other))
    const theirs = others.reduce((bits, other) => bits | acceptersOf(other), 0)
    const isEveryones = hunspells.every((_, at) => acceptersOf(key) & (1 << at))
    return others.length > 0 ? hunspells.length > 1 && (acceptersOf(key) & ~theirs) > 0 : !isEveryones
  })
  return { words: [...words], unused: [...unused], names: [...names], regional }
}
