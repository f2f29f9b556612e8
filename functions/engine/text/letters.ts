/** Comparisons of spellings that need no model. */

const STRETCHED = /(.)\1\1/u
const RUNS = /(.)\1+/gu
/** Each run doubles the forms of a word, so later runs are only cut to one letter. */
const MOST_VARIED_RUNS = 5

/** Whether a letter comes three times in a row. */
export const isStretched = (word: string) => STRETCHED.test(word)

/** The word with each run of a letter cut to one. */
export const squeeze = (word: string) => word.replace(RUNS, '$1')

/** The word with each run of a letter cut to two. */
export const shorten = (word: string) => word.replace(RUNS, '$1$1')

/** Every way to cut each run of a letter to one or two. */
export function squeezedForms(word: string): string[] {
  let forms = ['']
  let end = 0
  let runs = 0
  for (const { 0: run, 1: letter, index } of word.matchAll(RUNS)) {
    const stems = forms.map((form) => form + word.slice(end, index) + letter)
    forms = ++runs > MOST_VARIED_RUNS ? stems : stems.flatMap((stem) => [stem, stem + letter])
    end = index + run.length
  }
  return forms.map((form) => form + word.slice(end))
}

/** Whether `short` is `long` with some letters left out. */
export function isSubsequence(short: string, long: string): boolean {
  let matched = 0
  for (let at = 0; at < long.length; at++) if (long[at] === short[matched]) matched++
  return matched === short.length
}

export const withoutApostrophes = (key: string) => (key.includes("'") ? key.replaceAll("'", '') : key)

/** Whether two different keys are the same but for their apostrophes. */
export const differByApostrophes = (a: string, b: string) => withoutApostrophes(a) === withoutApostrophes(b)

/** Only of Latin letters: in other scripts a mark may be a vowel. */
export const withoutAccents = (word: string) => word.normalize('NFD').replace(/(?<=[a-zA-Z])\p{M}+/gu, '')
