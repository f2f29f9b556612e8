import { NOT_FOUND } from '../../structures/string-table.ts'
import { LISTED } from '../candidate.ts'
import { isStretched, shorten } from '../elongation.ts'
import { appearsNear, type Word } from '../message.ts'
import type { Site } from '../sites.ts'
import type { Speller } from '../speller.ts'
import { isAccepted, LEVEL, NAME, SPOKEN, WRITTEN } from '../traits.ts'
import { affinityOf } from './classes.ts'
import { AT, commonness, SITE_FEATURE_COUNT } from './features.ts'

const SHORTEST_STEM = 3

const isOnlyName = ({ traits }: Word) => (traits & NAME) !== 0 && LEVEL.of(traits) === 0

/** Whether it is a known word with an ending, as a new plural or verb is. */
const hasKnownStem = ({ lexicon, words }: Speller, key: string) =>
  words.endings.some(
    (ending) =>
      key.length - ending.length >= SHORTEST_STEM &&
      key.endsWith(ending) &&
      isAccepted(lexicon.traitsOf(key.slice(0, -ending.length))),
  )

function describeHabits(row: Float32Array, { habits, word }: Site) {
  const share = 1 / (habits.words + 1)
  const misspelt = habits.misspelt - Number(word.likelyId !== word.id)
  const unknown = habits.unknown - Number(word.isUnknown)
  row[AT.passageLength] = Math.log(habits.words) / 3
  row[AT.shortPassage] = Number(habits.words <= 3)
  row[AT.unknownShare] = 3 * Math.max(0, unknown - misspelt) * share
  row[AT.misspeltShare] = 3 * misspelt * share
  row[AT.misspeltOthers] = Number(misspelt > 0)
  row[AT.informalShare] = 3 * habits.informal * share
  row[AT.foreignShare] = 3 * (habits.foreign - Number(word.isForeign)) * share
  row[AT.nameShare] = 3 * habits.names * share
  row[AT.functionWordShare] = 2 * habits.functionWords * share
  row[AT.capitalShare] = 2 * (habits.capitalised - Number(habits.startsWithCapital)) * share
  row[AT.upperShare] = (habits.upperCase - Number(word.casing === 'upper')) * share
  row[AT.allLowerCase] = Number(habits.capitalised + habits.upperCase === 0)
  row[AT.usesApostrophes] = Number(habits.apostrophes > Number(word.key.includes("'")))
  row[AT.hasOpaque] = Number(habits.opaque > 0)
  row[AT.social] = Number(habits.social > 0)
  row[AT.startsWithCapital] = Number(habits.startsWithCapital)
  row[AT.endsWithStop] = Number(habits.endsWithStop)
}

function describeTyped(row: Float32Array, { word, typed, candidates, message, at }: Site, speller: Speller) {
  const { key, traits } = word
  row[AT.length] = Math.min(key.length, 16) / 8
  row[AT.shortness] = Math.max(0, 6 - key.length) / 3
  row[AT.unknown] = Number(word.isUnknown)
  row[AT.hasId] = Number(word.id !== NOT_FOUND)
  row[AT.typedPrior] = commonness(typed.prior)
  row[AT.typedLevel] = LEVEL.of(traits) / 4
  row[AT.typedInDictionary] = Number(LEVEL.of(traits) > 0)
  row[AT.typedName] = Number((traits & NAME) !== 0)
  row[AT.typedForeign] = Number(word.isForeign)
  row[AT.typedWritten] = WRITTEN.of(traits) / WRITTEN.max
  row[AT.typedSeen] = Number(WRITTEN.of(traits) > 0)
  row[AT.typedSpoken] = SPOKEN.of(traits) === 0 ? 0 : 1.5 - SPOKEN.of(traits) / SPOKEN.max
  row[AT.listedMisspelling] = Number(candidates.some((candidate) => candidate.is(LISTED)))
  row[AT.rivals] = Math.log(candidates.length)
  if (LEVEL.of(traits) > 0) return
  row[AT.oddSpelling] = -speller.spellingLogProbOf(word) / (key.length + 1) - 2.5
  row[AT.suspicion] = speller.suspicionOf(key)
  row[AT.stretched] = isStretched(key) ? Math.min(2, 0.5 + (key.length - shorten(key).length) / 2) : 0
  row[AT.knownStem] = Number(hasKnownStem(speller, key))
  row[AT.repeated] = Number(appearsNear(message.words, at, key))
}

function describeNeighbours(row: Float32Array, { word, message, at }: Site) {
  const { text, words, first } = message
  const [previous, next] = [words[at - 1], words[at + 1]]
  const isFirst = previous.kind === 'stop' || at === first
  row[word.casing === 'upper' ? AT.upperCase : isFirst ? AT.capitalFirst : AT.capitalInside] = Number(
    word.casing !== 'lower',
  )
  row[AT.firstInSentence] = Number(isFirst)
  row[AT.lastInSentence] = Number(next.kind === 'stop')
  row[AT.hyphenated] = Number(text[word.start - 1] === '-' || text[word.end] === '-')
  row[AT.markBefore] = Number(!isFirst && word.start - previous.end > 1)
  row[AT.markAfter] = Number(next.kind !== 'stop' && next.start - word.end > 1)
  row[AT.beforeApostrophe] = Number(text[word.end] === "'" || text[word.end] === '’')
  row[AT.afterOpaque] = Number(previous.kind === 'opaque')
  row[AT.unknownBefore] = Number(previous.isUnknown && previous.likelyId === previous.id)
  row[AT.unknownAfter] = Number(next.kind === 'opaque' || (next.isUnknown && next.likelyId === next.id))
  row[AT.nameBefore] = Number(isOnlyName(previous))
  row[AT.nameAfter] = Number(isOnlyName(next))
  row[AT.capitalBefore] = Number(
    previous.casing === 'capital' && previous.key.length > 1 && words[at - 2].kind !== 'stop',
  )
  row[AT.capitalAfter] = Number(next.casing === 'capital' && next.key.length > 1)
  row[AT.foreignBeside] = Number(previous.isForeign) + Number(next.isForeign)
}

function describeFit(row: Float32Array, { word, typed, message, at, previous }: Site, speller: Speller) {
  const { topics } = speller
  row[AT.typedLeftFit] = typed.leftFit / 3
  row[AT.typedRightFit] = typed.rightFit / 3
  row[AT.typedFarFit] = typed.farFit / 3
  row[AT.typedLeftClass] = affinityOf(speller.context, previous, word.id) / 2
  row[AT.typedRightClass] = affinityOf(speller.context, word.id, message.words[at + 1].likelyId) / 2
  row[AT.topicWords] = topics.surround(message.words, at) / 5
  row[AT.typedSimilarity] = 2 * topics.similarity(word.id)
}

export function describeSite(row: Float32Array, site: Site, speller: Speller) {
  row.fill(0, 0, SITE_FEATURE_COUNT)
  describeHabits(row, site)
  describeTyped(row, site, speller)
  describeNeighbours(row, site)
  describeFit(row, site, speller)
}
