import { FUNCTION_WORD_LOG_PROB } from '../../ngrams/language-model.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import {
  CALLERS,
  type Candidate,
  CONFUSED,
  JOINED,
  LISTED,
  NEAR_SOUND,
  SAME_SOUND,
  SPLIT,
  SQUEEZED,
} from '../candidate.ts'
import { differByApostrophes } from '../casing.ts'
import { appearsNear, type Word } from '../message.ts'
import type { Site } from '../sites.ts'
import type { Speller } from '../speller.ts'
import { LEVEL, SPOKEN, WRITTEN } from '../traits.ts'
import { affinityOf } from './classes.ts'
import { AT, commonness, SITE_FEATURE_COUNT } from './features.ts'

const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value))
const rarity = (band: number) => (band === 0 ? 1.2 : band / WRITTEN.max)

/** The same for words of the same letters, and seldom for others. */
function sumOfSquares(word: string): number {
  let sum = 0
  for (let at = 0; at < word.length; at++) sum += word.charCodeAt(at) ** 2
  return sum
}

function describeEvidence(
  row: Float32Array,
  { candidates, message, at, word, previous }: Site,
  candidate: Candidate,
  speller: Speller,
) {
  const { topics } = speller
  const { evidence, leftFit, rightFit, ids } = candidate
  const margin = evidence - (candidates[candidate === candidates[0] ? 1 : 0]?.evidence ?? -Infinity)
  row[AT.evidence] = clamp(evidence / 10, 4)
  row[AT.nearEvidence] = clamp(evidence / 4, 1)
  row[margin < 0 ? AT.behindBest : AT.aheadOfNext] = Math.min(Math.abs(margin) / 4, 2)
  row[AT.cost] = (candidate.cost - 10) / 5
  row[AT.costPerLetter] = Math.min(candidate.cost / word.key.length / 2, 3) - 1
  row[AT.prior] = commonness(candidate.prior)
  row[AT.leftFit] = leftFit / 3
  row[AT.rightFit] = rightFit / 3
  row[AT.farFit] = candidate.farFit / 3
  row[AT.bothFit] = Math.min(leftFit, rightFit) / 3
  const next = message.words[at + (candidate.is(JOINED) ? 2 : 1)]
  row[AT.leftClass] = affinityOf(speller.context, previous, ids[0]) / 2
  row[AT.rightClass] = affinityOf(speller.context, ids[ids.length - 1], next.likelyId) / 2
  row[AT.classGain] = row[AT.leftClass] + row[AT.rightClass] - row[AT.typedLeftClass] - row[AT.typedRightClass]
  row[AT.similarity] = 2 * topics.similarity(ids[ids.length - 1])
  row[AT.hasEmbedding] = Number(topics.has(ids[ids.length - 1]))
  row[AT.elsewhere] = Number(candidate.prior < FUNCTION_WORD_LOG_PROB && appearsNear(message.words, at, candidate.text))
}

function describeOrigin(row: Float32Array, candidate: Candidate) {
  row[AT.sameSound] = Number(candidate.is(SAME_SOUND))
  row[AT.nearSound] = Number(candidate.is(NEAR_SOUND))
  row[AT.listed] = Number(candidate.is(LISTED))
  row[AT.confused] = Number(candidate.is(CONFUSED))
  row[AT.callers] = Number(candidate.is(CALLERS))
  row[AT.squeezed] = Number(candidate.is(SQUEEZED))
}

function describeEdit(row: Float32Array, { key }: Word, candidate: Candidate, speller: Speller) {
  const { text, distance } = candidate
  row[AT.twoEdits] = Number(distance >= 2)
  row[AT.moreEdits] = Math.max(0, distance - 2)
  row[AT.otherInitial] = Number(text[0] !== key[0])
  row[AT.otherEnding] = Number(text.at(-1) !== key.at(-1))
  row[text.length > key.length ? AT.longer : AT.shorter] = Math.min(3, Math.abs(text.length - key.length))
  row[AT.extendsTyped] = Number(text.startsWith(key))
  row[AT.cutsTyped] = Number(key.startsWith(text))
  const ending = row[AT.extendsTyped] ? text.slice(key.length) : row[AT.cutsTyped] ? key.slice(text.length) : ''
  row[AT.inflects] = Number(speller.words.endings.includes(ending))
  row[AT.doubledEnd] = Number(key === text + text.at(-1))
  row[AT.anagram] = Number(sumOfSquares(text) === sumOfSquares(key))
  if (differByApostrophes(text, key)) {
    row[text.length >= key.length ? AT.addsApostrophe : AT.dropsApostrophe] = 1
  }
  row[AT.possessive] = Number(!candidate.is(CONFUSED) && speller.lexicon.cliticLength(text) > 0)
}

function describeJoin(row: Float32Array, next: Word) {
  row[AT.joined] = 1
  row[AT.joinsUnknown] = Number(LEVEL.of(next.traits) === 0)
  row[AT.joinsShort] = Math.max(0, 4 - next.key.length) / 2
}

function describeSplit(row: Float32Array, { text, ids }: Candidate, speller: Speller) {
  row[AT.split] = 1
  row[AT.manyPieces] = Math.min(2, ids.length - 2)
  row[AT.shortPiece] = Math.max(0, 4 - Math.min(...text.split(' ').map((piece) => piece.length))) / 2
  row[AT.rarePiece] = -commonness(Math.min(...ids.map((id) => speller.model.unigram(id))))
  row[AT.name] = Number(ids.some((id) => LEVEL.of(speller.lexicon.traitsAt(id)) === 0))
}

function describeMeant(row: Float32Array, traits: number) {
  row[AT.level] = LEVEL.of(traits) / 4
  row[AT.name] = Number(LEVEL.of(traits) === 0)
  row[AT.written] = rarity(WRITTEN.of(traits))
  row[AT.spoken] = rarity(SPOKEN.of(traits))
}

/** `row` already describes the site. */
export function describeCandidate(row: Float32Array, site: Site, candidate: Candidate, speller: Speller) {
  row.fill(0, SITE_FEATURE_COUNT)
  describeEvidence(row, site, candidate, speller)
  describeOrigin(row, candidate)
  if (candidate.is(SPLIT)) return describeSplit(row, candidate, speller)
  if (candidate.is(JOINED)) describeJoin(row, site.message.words[site.at + 1])
  else describeEdit(row, site.word, candidate, speller)
  if (candidate.ids[0] !== NOT_FOUND) describeMeant(row, speller.lexicon.traitsAt(candidate.ids[0]))
}
