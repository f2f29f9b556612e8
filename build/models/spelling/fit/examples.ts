/** Runs the engine over labelled texts, and keeps each site's features with the right answer. */
import { type Candidate, CONFUSED, JOINED, LISTED, VARIANT } from '../../../../functions/engine/spelling/candidate.ts'
import { withoutApostrophes } from '../../../../functions/engine/spelling/casing.ts'
import type { Corrector } from '../../../../functions/engine/spelling/corrector.ts'
import { readMessage } from '../../../../functions/engine/spelling/message.ts'
import { describeCandidate } from '../../../../functions/engine/spelling/ranker/candidate-features.ts'
import { FEATURES, SITE_FEATURE_COUNT } from '../../../../functions/engine/spelling/ranker/features.ts'
import { describeSite } from '../../../../functions/engine/spelling/ranker/site-features.ts'
import { Vocabulary } from '../../../../functions/engine/spelling/search/vocabulary.ts'
import type { Site } from '../../../../functions/engine/spelling/sites.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import { type LabelledText, overlaps } from '../../../sources/labelled.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'

const KEEP = -1

export interface Example {
  /** Pairs of feature and value, without zeros: the site's, and then each candidate's. */
  entries: Float32Array
  /** Where each of those rows ends. */
  ends: number[]
  /** The place of the right candidate, or -1 if none is right. */
  answer: number
  weight: number
}

const row = new Float32Array(FEATURES.length)

function exampleOf({ speller }: Corrector, site: Site, answer: number, weight: number): Example {
  const entries: number[] = []
  const addRow = (start: number, end: number) => {
    for (let feature = start; feature < end; feature++) {
      if (row[feature] !== 0) entries.push(feature, row[feature])
    }
    return entries.length
  }
  describeSite(row, site, speller)
  const ends = [addRow(0, SITE_FEATURE_COUNT)]
  for (const candidate of site.candidates) {
    describeCandidate(row, site, candidate, speller)
    ends.push(addRow(SITE_FEATURE_COUNT, row.length))
  }
  return { entries: Float32Array.from(entries), ends, answer, weight }
}

/** The evidence beyond which a word is taken to be wrong, whatever its label. */
const PLAINLY_WRONG = { unknown: 10, known: 4, lacksApostrophe: -1 }

/** Labels miss some misspellings, which would teach the ranker to keep them. */
export function isMisspelt({ word, candidates: [likeliest] }: Site): boolean {
  if (!word.isUnknown) return false
  return (
    likeliest.is(VARIANT | LISTED | CONFUSED) || (word.casing === 'lower' && likeliest.evidence > PLAINLY_WRONG.unknown)
  )
}

/** Text that nobody has checked has slips for real words too. */
export function isAnySlip(site: Site): boolean {
  const [likeliest] = site.candidates
  if (site.word.isUnknown) return isMisspelt(site)
  const lacksApostrophe = likeliest.is(CONFUSED) && withoutApostrophes(likeliest.text) === site.word.key
  return likeliest.evidence > (lacksApostrophe ? PLAINLY_WRONG.lacksApostrophe : PLAINLY_WRONG.known)
}

export function hasSite({ speller, sites }: Corrector, text: string, isSought: (site: Site) => boolean): boolean {
  let isFound = false
  sites.forEachSite(readMessage(text, speller.lexicon), (site) => {
    isFound ||= isSought(site)
    return undefined
  })
  return isFound
}

/** `weigh` gives a site's weight, or 0 to leave it out. */
export function examplesInText(
  corrector: Corrector,
  { text, edits, ignore }: LabelledText,
  weigh: (site: Site, isError: boolean) => number,
  callersWords: string[] = [],
): Example[] {
  const examples: Example[] = []
  const vocabulary = callersWords.length > 0 ? new Vocabulary(callersWords) : undefined
  const message = readMessage(text, corrector.speller.lexicon, undefined, vocabulary)
  corrector.sites.forEachSite(message, (site) => {
    const { word, candidates, at } = site
    const edit = edits.find((other) => overlaps(other, word))
    const isRight = (candidate: Candidate) => {
      const { end } = message.words[candidate.is(JOINED) ? at + 1 : at]
      return edit?.start === word.start && keyOf(edit.replacement) === candidate.text + keyOf(text.slice(end, edit.end))
    }
    const answer = candidates.findIndex(isRight)
    const weight =
      candidates[0].is(VARIANT) || ignore.some((span) => overlaps(span, word)) ? 0 : weigh(site, edit !== undefined)
    if (weight > 0) examples.push(exampleOf(corrector, site, answer, weight))
    return candidates[answer]
  })
  return examples
}

export function examplesAlone(corrector: Corrector, [typed, meant]: Misspelling, weight: number): Example[] {
  const site = corrector.sites.alone(typed)
  const answer = site?.candidates.findIndex(({ text }) => text === meant) ?? KEEP
  return site && answer !== KEEP ? [exampleOf(corrector, site, answer, weight)] : []
}
