/** A spelling as a series of choices: letter by letter from nothing, or edit by edit from another word. */
import type { Choice } from './chances.ts'
import { editsOf, SAME } from './edits.ts'

const START = '^'
const END = '$'
const LETTERS_REMEMBERED = 4
const LETTER_PRIOR = 1 / 30
const EDIT_PRIORS = { kept: 0.8, dropped: 0.05, repeated: 0.02, other: 0.002 }

export function letterChoices(letters: string[]): Choice[] {
  const padded = [START, ...letters, END]
  return padded.slice(1).map((outcome, at) => {
    const contexts = ['']
    for (let back = 0; back < LETTERS_REMEMBERED && back <= at; back++)
      contexts.push(padded[at - back] + contexts[back])
    return { contexts, outcome, prior: LETTER_PRIOR }
  })
}

function priorOf(edit: string): number {
  if (edit === SAME) return EDIT_PRIORS.kept
  if (edit === '') return EDIT_PRIORS.dropped
  const newLetters = [...edit.replaceAll(SAME, '')].length
  return newLetters === 0 ? EDIT_PRIORS.repeated : EDIT_PRIORS.other ** newLetters
}

export function editChoices(source: string[], typed: string[]): Choice[] {
  return editsOf(source, typed).map((outcome, at) => {
    const [before = START, letter, after = END] = [source[at - 1], source[at], source[at + 1]]
    const place = (before === START ? START : '-') + (after === END ? END : '-')
    const contexts = [place, place + letter, place + letter + after, place + letter + after + before]
    return { contexts, outcome, prior: priorOf(outcome) }
  })
}
