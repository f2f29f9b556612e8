/** Runs the engine over labelled texts, and keeps each site's features with the right answer. */
import { Budget } from '../../../../functions/engine/spelling/budget.ts'
import { CONFUSED, LISTED, VARIANT } from '../../../../functions/engine/spelling/candidate.ts'
import { findSites } from '../../../../functions/engine/spelling/correct.ts'
import { overlap } from '../../../../functions/engine/spelling/correction.ts'
import { HYPOTHESIS_FEATURES, SITE_FEATURES } from '../../../../functions/engine/spelling/evidence/features.ts'
import type { Hypothesis, Site } from '../../../../functions/engine/spelling/evidence/site.ts'
import { readPassages } from '../../../../functions/engine/spelling/reading/passage.ts'
import type { KnownWords } from '../../../../functions/engine/spelling/reading/words.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { siteOfLoneWord } from '../../../../functions/engine/spelling/suggest.ts'
import { withoutApostrophes } from '../../../../functions/engine/text/letters.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { LabelledText } from '../../../sources/labelled.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'

/** An example numbers its features by their places here. */
export const FEATURES = Object.keys({ ...SITE_FEATURES, ...HYPOTHESIS_FEATURES })
const [OF_SITE, OF_HYPOTHESIS] = [Object.values(SITE_FEATURES), Object.values(HYPOTHESIS_FEATURES)]

/** The answer where no candidate is right. */
export const KEEP = -1

export interface Example {
  /** Pairs of feature and value, without zeros: the site's, and then each hypothesis's. */
  entries: Float32Array
  /** Where each of those rows ends. */
  ends: number[]
  /** The place of the right hypothesis. */
  answer: number
  weight: number
  /** Whether an error here could have gone unmarked. */
  isUnchecked: boolean
}

type Label = Pick<Example, 'answer' | 'weight' | 'isUnchecked'>

function exampleOf(site: Site, label: Label): Example {
  const entries: number[] = []
  const add = (feature: number, value: number | boolean) => value && entries.push(feature, Number(value))
  for (const [place, feature] of OF_SITE.entries()) add(place, feature(site))
  const ends = [entries.length]
  for (const hypothesis of site.hypotheses) {
    for (const [place, feature] of OF_HYPOTHESIS.entries()) add(OF_SITE.length + place, feature(hypothesis, site))
    ends.push(entries.length)
  }
  return { entries: Float32Array.from(entries), ends, ...label }
}

/** The log odds beyond which an unmarked word is taken to be wrong after all. */
const PLAINLY_WRONG = { unknown: 8, known: 5, lacksApostrophe: 0 }

/** Real text has typos that nobody marked, which would teach the ranker to keep them. */
function isPlainlyWrong({ word, hypotheses: [{ candidate, odds }] }: Site): boolean {
  if (word.isUnknown)
    return word.casing === 'lower' && (candidate.is(LISTED | CONFUSED) || odds > PLAINLY_WRONG.unknown)
  const lacksApostrophe = candidate.is(CONFUSED) && withoutApostrophes(candidate.text) === word.key
  return odds > (lacksApostrophe ? PLAINLY_WRONG.lacksApostrophe : PLAINLY_WRONG.known)
}

/** `weigh` gives a site's weight, or 0 to leave it out. */
export function examplesInText(
  known: KnownWords,
  { text, edits, ignore, novelStarts = [] }: LabelledText & { novelStarts?: number[] },
  weigh: (site: Site, isError: boolean) => number,
): Example[] {
  const sites = readPassages(text, known).flatMap((passage) => findSites(passage, new Budget()).sites)
  return sites.flatMap((site) => {
    const { word, at, hypotheses, context } = site
    const edit = edits.find((other) => overlap(other, word))
    const isUnchecked = !edit && !novelStarts.includes(word.start)
    const isUseless = hypotheses[0].candidate.is(VARIANT) || ignore.some((span) => overlap(span, word))
    const weight = isUseless || (isUnchecked && isPlainlyWrong(site)) ? 0 : weigh(site, edit !== undefined)
    const isRight = ({ candidate }: Hypothesis) => {
      const { end, clitic } = context.passage.words[at + candidate.span - 1]
      const elision = keyOf(text.slice(edit?.start, word.start))
      return (
        (edit?.start === word.start || (edit !== undefined && elision.endsWith("'"))) &&
        keyOf(edit.replacement) === elision + candidate.text + clitic + keyOf(text.slice(end, edit.end))
      )
    }
    return weight > 0 ? exampleOf(site, { answer: hypotheses.findIndex(isRight), weight, isUnchecked }) : []
  })
}

export function examplesAlone(model: SpellingModel, [typed, meant]: Misspelling, weight: number): Example[] {
  const site = siteOfLoneWord(typed, model)
  const answer = site?.hypotheses.findIndex(({ candidate }) => candidate.text === meant) ?? KEEP
  return site && answer !== KEEP ? [exampleOf(site, { answer, weight, isUnchecked: false })] : []
}
