/** Scores corrections against labels, edit by edit. Case and the form of an apostrophe are not compared. */
import { applyCorrections, type Correction, overlap } from '../../../../functions/engine/spelling/correction.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { LabelledText } from '../../../sources/labelled.ts'

type Edit = Pick<Correction, 'start' | 'end' | 'replacement'>

export interface Mistake {
  text: string
  typed: string
  wanted: string
  made: string
}

export interface Score {
  /** In percent. */
  precision: number
  recall: number
  f1: number
  /** Right words that were changed, for each 1,000 words. */
  broken: number
  mistakes: Mistake[]
}

interface Region {
  start: number
  end: number
  wanted: Edit[]
  made: Edit[]
}

/** Edits that overlap are judged together, so that two ways to one result are equal. */
function regionsOf(wanted: Edit[], made: Edit[]): Region[] {
  const regions: Region[] = []
  for (const edit of [...wanted, ...made].sort((a, b) => a.start - b.start)) {
    if (edit.start >= (regions.at(-1)?.end ?? 0))
      regions.push({ start: edit.start, end: edit.end, wanted: [], made: [] })
    const region = regions[regions.length - 1]
    region.end = Math.max(region.end, edit.end)
    region[wanted.includes(edit) ? 'wanted' : 'made'].push(edit)
  }
  return regions
}

export function scoreCorrections(labelled: LabelledText[], correctionsOf: (text: string) => Edit[]): Score {
  const counts = { right: 0, wanted: 0, made: 0, broken: 0, words: 0 }
  const mistakes: Mistake[] = []
  for (const { text, edits, ignore } of labelled) {
    counts.words += text.match(/\S+/g)?.length ?? 0
    for (const region of regionsOf(edits, correctionsOf(text))) {
      if (region.wanted.length === 0 && ignore.some((span) => overlap(span, region))) continue
      const [wanted, made] = [region.wanted, region.made].map((side) =>
        applyCorrections(text.slice(0, region.end), side).slice(region.start),
      )
      const isRight = keyOf(wanted) === keyOf(made)
      counts.wanted += region.wanted.length
      counts.made += (isRight ? region.wanted : region.made).length
      if (isRight) counts.right += region.wanted.length
      else mistakes.push({ text, typed: text.slice(region.start, region.end), wanted, made })
      if (region.wanted.length === 0) counts.broken += region.made.length
    }
  }
  const per = (unit: number, part: number, whole: number) => (whole === 0 ? 0 : (unit * part) / whole)
  return {
    precision: per(100, counts.right, counts.made),
    recall: per(100, counts.right, counts.wanted),
    f1: per(100, 2 * counts.right, counts.made + counts.wanted),
    broken: per(1000, counts.broken, counts.words),
    mistakes,
  }
}
