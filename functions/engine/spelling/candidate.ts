// How a candidate was found. The first two are stored in the model's confusions.
export const SAME_SOUND = 1 << 0
/** The recipe says how often the typed word is written for it. */
export const CONFUSED = 1 << 1
/** A list of misspellings gives it for the typed word. */
export const LISTED = 1 << 2
export const NEAR_SOUND = 1 << 3
export const SQUEEZED = 1 << 4
export const CALLERS = 1 << 5
export const SPLIT = 1 << 6
export const JOINED = 1 << 7
/** A split at a letter that was hit in place of the space bar. */
export const LETTER_FOR_SPACE = 1 << 8
export const MOVED_SPACE = 1 << 9
/** A digit or a semicolon was hit in place of its neighbour. */
export const SIGN_FOR_LETTER = 1 << 10
/** The standard spelling of a variant. Its cost is minus the logarithm of its confidence, which needs no ranking. */
export const VARIANT = 1 << 11
/** Two words with a hyphen in place of their space. */
export const HYPHENATED = 1 << 12
/** A word with an elision before it. Its id is the word's alone. */
export const ELIDED = 1 << 13
/** A compound that no list has, with one part mended. */
export const IN_COMPOUND = 1 << 14

/** What may have been meant. Probabilities and costs are natural logarithms. */
export class Candidate {
  /** As a key. Several words have spaces between them. */
  readonly text: string
  readonly ids: readonly number[]
  readonly origins: number
  readonly distance: number
  /** Minus the log probability of what was typed, if this was meant. */
  readonly cost: number
  /** Its log probability out of context. */
  readonly prior: number

  constructor(text: string, ids: readonly number[], origins: number, distance: number, cost: number, prior: number) {
    this.text = text
    this.ids = ids
    this.origins = origins
    this.distance = distance
    this.cost = cost
    this.prior = prior
  }

  /** How many typed words it replaces. */
  get span(): number {
    return this.is(JOINED | MOVED_SPACE | HYPHENATED) ? 2 : 1
  }

  is(origin: number): boolean {
    return (this.origins & origin) !== 0
  }
}

export type Candidates = readonly Candidate[]
export const NO_CANDIDATES: Candidates = []

/** Both lists. What is in both comes from the first. */
export function union(first: Candidates, second: Candidates): Candidates {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first
  return [...first, ...second.filter(({ text }) => !first.some((other) => other.text === text))]
}
