/** Decides which of the ranker's favourites are made now. */

import { capitalise, casingOf, restyle } from '../../text/casing.ts'
import { differByApostrophes, isSubsequence, squeeze } from '../../text/letters.ts'
import {
  CALLERS,
  type Candidate,
  ELIDED,
  HYPHENATED,
  JOINED,
  MOVED_SPACE,
  SIGN_FOR_LETTER,
  SPLIT,
  SQUEEZED,
  VARIANT,
} from '../candidate.ts'
import type { Correction, Kind } from '../correction.ts'
import type { Site } from '../evidence/site.ts'
import { REACH } from '../evidence/weigh.ts'
import type { Ranked } from '../ranker/ranker.ts'
import type { Word } from '../reading/words.ts'

export const ALTERNATIVES = { most: 3, lowestConfidence: 0.01 }

export interface Verdict {
  readonly site: Site
  /** Best first. */
  readonly ranked: readonly Ranked[]
}

/** A change to the words of a passage. Its `original` is what those words are, which may be an earlier edit's work. */
export interface Edit extends Correction {
  readonly at: number
  readonly span: number
  /** An ending that both `original` and `replacement` have, such as `'s`. */
  readonly clitic: string
}

/** To three places, as replies give it, so that a threshold treats an edit as its reader would. */
export const rounded = (confidence: number) => Math.round(confidence * 1000) / 1000

function kindOf({ key, isUnknown }: Word, candidate: Candidate): Kind {
  const { text } = candidate
  if (candidate.is(SIGN_FOR_LETTER)) return text.includes("'") ? 'apostrophe' : 'misspelling'
  if (candidate.is(JOINED | MOVED_SPACE | SPLIT | HYPHENATED) || text.replaceAll(' ', '') === key) return 'spacing'
  if (candidate.is(SQUEEZED)) return 'elongation'
  if (candidate.is(ELIDED) || differByApostrophes(text, key)) return 'apostrophe'
  if (!candidate.is(VARIANT)) return isUnknown ? 'misspelling' : 'real-word'
  if (key.length > text.length && squeeze(key) === squeeze(text)) return 'elongation'
  return isSubsequence(key, text) ? 'abbreviation' : 'misspelling'
}

/** Whether the word before `at` has its own apostrophe after it, as in `isnt'`, and not a closing quotation mark. */
const hasStrayApostrophe = (words: readonly Word[], at: number) =>
  /^['’]/.test(words[at].gap) && !words.slice(0, at).some(({ gap }) => /['‘]$/.test(gap))

/** With the capitals of its nouns, where the language has those and the writer types them. */
function cased(candidate: Candidate, { context, at }: Site): string {
  const { model, words } = context.passage
  // A hyphen changes no letter.
  if (candidate.is(HYPHENATED)) return `${words[at].written}-${words[at + 1].written}`
  if (!model.formation || words.every(({ written }) => written === written.toLowerCase())) return candidate.text
  const pieces = candidate.text
    .split(' ')
    .map((piece) => (model.formation?.hasCapital(piece) ? capitalise(piece) : piece))
  return casingOf(words[at].written) === 'capital' ? capitalise(pieces.join(' ')) : pieces.join(' ')
}

function editOf({ site, ranked: [chosen, ...others] }: Verdict, apostrophe: string): Edit {
  const { word, at, context } = site
  const { words, vocabulary } = context.passage
  const { span, text } = chosen.candidate
  const last = words[at + span - 1]
  const original = span === 1 ? word.written : word.written + last.gap + last.written
  const clitic = last.written.slice(last.written.length - last.clitic.length)
  const stem = original.slice(0, original.length - clitic.length)
  const write = ({ candidate }: Ranked) =>
    restyle(
      (candidate.is(CALLERS) && vocabulary?.spellingOf(candidate.text)) || cased(candidate, site),
      stem,
      apostrophe,
    )
  const alternatives = others
    .filter(({ candidate, confidence }) => confidence >= ALTERNATIVES.lowestConfidence && candidate.span === span)
    .slice(0, ALTERNATIVES.most)
  return {
    at,
    span,
    clitic,
    start: word.start,
    end: last.end + Number(!clitic && text.includes("'") && hasStrayApostrophe(words, at + span)),
    original,
    replacement: write(chosen) + clitic,
    confidence: rounded(chosen.confidence),
    kind: kindOf(word, chosen.candidate),
    alternatives: alternatives.map((other) => ({ word: write(other), confidence: rounded(other.confidence) })),
  }
}

/** Whether the edit goes against the reading on which its neighbours were judged. */
const isSurprise = ({ site, ranked }: Verdict) => site.context.guesses[site.at]?.text !== ranked[0].candidate.text

/** A slip makes its neighbours look wrong too, so a known word beside a surer surprise waits to be judged again. */
function mustWait(verdict: Verdict, surer: Verdict): boolean {
  const [at, surerAt] = [verdict.site.at, surer.site.at]
  const overlaps = at < surerAt + surer.ranked[0].candidate.span && surerAt < at + verdict.ranked[0].candidate.span
  return overlaps || (!verdict.site.word.isUnknown && isSurprise(surer) && Math.abs(at - surerAt) <= REACH)
}

/** The edits with at least this confidence that can be made together, in order. `apostrophe` is the text's own. */
export function chooseEdits(verdicts: readonly Verdict[], lowestConfidence: number, apostrophe: () => string): Edit[] {
  const chosen: Verdict[] = []
  const confident = verdicts.filter(
    ({ ranked }) => ranked.length > 0 && rounded(ranked[0].confidence) >= lowestConfidence,
  )
  for (const verdict of confident.sort((a, b) => b.ranked[0].confidence - a.ranked[0].confidence))
    if (!chosen.some((surer) => mustWait(verdict, surer))) chosen.push(verdict)
  return chosen.sort((a, b) => a.site.at - b.site.at).map((verdict) => editOf(verdict, apostrophe()))
}
