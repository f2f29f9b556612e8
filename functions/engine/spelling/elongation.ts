import { NOT_FOUND } from '../structures/string-table.ts'
import { best } from './candidate.ts'
import type { Lexicon } from './lexicon.ts'
import type { Speller } from './speller.ts'
import { INFORMAL, OBSCENE } from './traits.ts'

const STRETCHED = /(.)\1\1/u
const RUNS = /(.)\1+/gu
const MAX_RUNS = 5

/** Whether a letter comes three times in a row. */
export const isStretched = (word: string) => STRETCHED.test(word)

/** The word with each run of a letter cut to one. */
export const squeeze = (word: string) => word.replace(RUNS, '$1')

/** Every way to cut each run of a letter to one or two. */
function squeezedForms(word: string): string[] {
  let forms = ['']
  let end = 0
  let runs = 0
  for (const { 0: run, 1: letter, index } of word.matchAll(RUNS)) {
    const stems = forms.map((form) => form + word.slice(end, index) + letter)
    forms = ++runs > MAX_RUNS ? stems : stems.flatMap((stem) => [stem, stem + letter])
    end = index + run.length
  }
  return forms.map((form) => form + word.slice(end))
}

/** The word with each run of a letter cut to two. */
export const shorten = (word: string) => word.replace(RUNS, '$1$1')

/** The words that a stretched one may stand for. */
export const squeezedIds = (lexicon: Lexicon, word: string) =>
  squeezedForms(word)
    .map((form) => lexicon.idOf(form))
    .filter((id) => id !== NOT_FOUND)

/** Stretched slang is still slang. */
export function isStretchedSlang({ lexicon, model }: Speller, word: string): boolean {
  const likeliest = best(squeezedIds(lexicon, word), 1, (id) => model.unigram(id))
  return likeliest.some((id) => lexicon.traitsAt(id) & (INFORMAL | OBSCENE))
}
