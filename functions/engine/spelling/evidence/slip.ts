/** How a candidate was found, and what sort of slip would have turned it into the typed word. */
import { differByApostrophes } from '../../text/letters.ts'
import * as origins from '../candidate.ts'
import type { Keystroke } from '../channel/keyboard.ts'
import { LEVEL } from '../lexicon/traits.ts'
import { commonness, type Hypothesis, type HypothesisFeatures, type Site } from './site.ts'

const foundAs = (origin: number) => (hypothesis: Hypothesis) => hypothesis.candidate.is(origin)
const isKeystroke = (keystroke: Keystroke) => (hypothesis: Hypothesis) => hypothesis.keystroke === keystroke

/** For a slip within one word; 0 for any other. */
const ofLetters =
  (feature: (typed: string, meant: string, hypothesis: Hypothesis, site: Site) => number | boolean) =>
  (hypothesis: Hypothesis, site: Site) =>
    !hypothesis.candidate.is(
      origins.SPLIT | origins.JOINED | origins.MOVED_SPACE | origins.HYPHENATED | origins.SIGN_FOR_LETTER,
    ) && feature(site.word.key, hypothesis.candidate.text, hypothesis, site)

/** The same for words of the same letters, and seldom for others. */
function sumOfSquares(word: string): number {
  let sum = 0
  for (let at = 0; at < word.length; at++) sum += word.charCodeAt(at) ** 2
  return sum
}

/** What one word has after the whole of the other. */
const endingBetween = (a: string, b: string) =>
  a.startsWith(b) ? a.slice(b.length) : b.startsWith(a) ? b.slice(a.length) : ''

const shortness = (length: number) => Math.max(0, 4 - length) / 2

/** A ranker that was fitted without one of these features has never seen such a candidate, and is shown none. */
export const FEATURE_OF_ORIGIN = {
  letterForSpace: origins.LETTER_FOR_SPACE,
  movedSpace: origins.MOVED_SPACE,
  signForLetter: origins.SIGN_FOR_LETTER,
  addsHyphen: origins.HYPHENATED,
  addsElision: origins.ELIDED,
}

export const SLIP: HypothesisFeatures = {
  cost: ({ candidate }) => (candidate.cost - 10) / 5,
  costPerLetter: ({ candidate }, { word }) => Math.min(candidate.cost / word.written.length / 2, 3) - 1,

  sameSound: foundAs(origins.SAME_SOUND),
  nearSound: foundAs(origins.NEAR_SOUND),
  listed: foundAs(origins.LISTED),
  confused: foundAs(origins.CONFUSED),
  callers: foundAs(origins.CALLERS),
  squeezed: foundAs(origins.SQUEEZED),
  split: foundAs(origins.SPLIT),
  joined: foundAs(origins.JOINED),
  ...Object.fromEntries(Object.entries(FEATURE_OF_ORIGIN).map(([name, origin]) => [name, foundAs(origin)])),

  omitted: isKeystroke('omitted'),
  undoubled: isKeystroke('undoubled'),
  swapped: isKeystroke('swapped'),
  nearKey: isKeystroke('nearKey'),
  strayKey: isKeystroke('strayKey'),
  doubled: isKeystroke('doubled'),

  twoEdits: ofLetters((_typed, _meant, { candidate }) => candidate.distance >= 2),
  moreEdits: ofLetters((_typed, _meant, { candidate }) => Math.max(0, candidate.distance - 2)),
  otherInitial: ofLetters((typed, meant) => typed[0] !== meant[0]),
  otherEnding: ofLetters((typed, meant) => typed.at(-1) !== meant.at(-1)),
  longer: ofLetters((typed, meant) => Math.min(3, Math.max(0, meant.length - typed.length))),
  shorter: ofLetters((typed, meant) => Math.min(3, Math.max(0, typed.length - meant.length))),
  extendsTyped: ofLetters((typed, meant) => meant.startsWith(typed)),
  cutsTyped: ofLetters((typed, meant) => typed.startsWith(meant)),
  inflects: ofLetters((typed, meant, _, { context }) =>
    context.passage.model.words.endings.includes(endingBetween(typed, meant)),
  ),
  doubledEnd: ofLetters((typed, meant) => typed.length === meant.length + 1 && typed === meant + meant.at(-1)),
  anagram: ofLetters((typed, meant) => typed.length === meant.length && sumOfSquares(typed) === sumOfSquares(meant)),
  addsApostrophe: ofLetters((typed, meant) => meant.length >= typed.length && differByApostrophes(typed, meant)),
  dropsApostrophe: ofLetters((typed, meant) => meant.length < typed.length && differByApostrophes(typed, meant)),
  possessive: ofLetters(
    (_typed, meant, { candidate }, { context }) =>
      !candidate.is(origins.CONFUSED) && context.passage.model.lexicon.cliticOf(meant) !== '',
  ),

  joinsUnknown: ({ candidate }, { next }) => candidate.span === 2 && LEVEL.of(next.traits) === 0,
  joinsShort: ({ candidate }, { next }) => candidate.span === 2 && shortness(next.key.length),
  manyPieces: ({ candidate: { ids } }) => ids.length > 2 && Math.min(2, ids.length - 2),
  shortPiece: ({ candidate: { ids, text } }) =>
    ids.length > 1 && shortness(Math.min(...text.split(/[ -]/).map((piece) => piece.length))),
  rarePiece: ({ candidate: { ids } }, { context }) =>
    ids.length > 1 && -commonness(Math.min(...ids.map((id) => context.passage.ngrams.unigram(id)))),
}
