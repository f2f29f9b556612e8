/**
 * Three hypotheses explain a spelling. It is a word of its own, which a letter n-gram model generates. Or it is a
 * variant of a source word, as `ppl` is of `people`. Or it is a morphological relative of one, as `cards` is of `card`.
 * Variants and relatives each have an edit model, which generates them from the source one letter at a time.
 */
import { power } from '../../structures/power.ts'
import { editsOf, SAME } from './alignment.ts'
import type { Observation } from './backoff-model.ts'

const START = '^'
const END = '$'
/** A 5-gram model sees about two syllables. */
const LETTER_HISTORY = 4
/** Uniform over an alphabet of the usual size. */
const LETTER_PRIOR = 1 / 30
/** A rough start, which training replaces: most letters are kept, and `other` is for each particular new letter. */
const EDIT_PRIORS = { kept: 0.8, dropped: 0.05, repeated: 0.02, other: 0.002 }
/** Both kinds of model take a word's letters as independent, which overstates the odds. This exponent flattens them. */
const TEMPERING = 0.8
/** A long word of rare letters would otherwise round to 0, and the odds to infinity. */
const LOWEST_PROBABILITY = 1e-280

const LONG_RUN = /(.)\1{3,}/gu

/** A word's letters, with each run cut to three, since a longer run says nothing more. */
export const lettersOf = (word: string) => [...word.replace(LONG_RUN, '$1$1$1')]

/** Each letter, and the word's end, in the context of the letters before it. */
export function letterObservations(letters: string[]): Observation[] {
  const padded = [START, ...letters, END]
  return padded.slice(1).map((outcome, at) => {
    const contexts = ['']
    for (let back = 0; back < LETTER_HISTORY && back <= at; back++) contexts.push(padded[at - back] + contexts[back])
    return { contexts, outcome, prior: LETTER_PRIOR }
  })
}

function priorOf(edit: string): number {
  if (edit === SAME) return EDIT_PRIORS.kept
  if (edit === '') return EDIT_PRIORS.dropped
  const newLetters = [...edit.replaceAll(SAME, '')].length
  return newLetters === 0 ? EDIT_PRIORS.repeated : power(EDIT_PRIORS.other, newLetters)
}

/** The edit of each letter of `source`, in the context of its place in the word, the letter and its neighbours. */
export function editObservations(source: string[], typed: string[]): Observation[] {
  return editsOf(source, typed).map((outcome, at) => {
    const [before = START, letter, after = END] = [source[at - 1], source[at], source[at + 1]]
    const place = (before === START ? START : '-') + (after === END ? END : '-')
    const contexts = [place, place + letter, place + letter + after, place + letter + after + before]
    return { contexts, outcome, prior: priorOf(outcome) }
  })
}

/** How many spellings derive from a word. Like a vocabulary (Heaps' law), they grow with the root of the count. */
export const fertilityOf = (count: number) => Math.sqrt(count)

/** The odds of one derivation against a word of its own. `rate` is the prior odds for a source of fertility 1. */
export const derivationOdds = (rate: number, fertility: number, editsProbability: number, lettersProbability: number) =>
  power((rate * fertility * editsProbability) / Math.max(lettersProbability, LOWEST_PROBABILITY), TEMPERING)

export interface Respelling {
  standard: string
  confidence: number
}

/** The standard with the most weight behind it. Several sources can lead to the same one. */
export function likeliestStandard(weighted: Iterable<readonly [standard: string, weight: number]>) {
  const totals = new Map<string, number>()
  let likeliest: Respelling | undefined
  for (const [standard, weight] of weighted) {
    const confidence = (totals.get(standard) ?? 0) + weight
    totals.set(standard, confidence)
    if (!likeliest || confidence > likeliest.confidence) likeliest = { standard, confidence }
  }
  return likeliest
}
