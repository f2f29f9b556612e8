/** A site is a word that may be wrong, with all that is known for and against each of its candidates. */
import type { Candidate } from '../candidate.ts'
import type { Keystroke } from '../channel/keyboard.ts'
import type { Context, NgramFit } from '../context/context.ts'
import type { Usage } from '../lexicon/usage.ts'
import type { Word } from '../reading/words.ts'
import type { Habits } from './habits.ts'

/** One way to read a site: as it was typed, or as a candidate. Everything is in natural logarithms. */
export interface Reading {
  /** Out of context. */
  readonly prior: number
  readonly fit: NgramFit
  /** Among the words around it: by the network, or by the n-grams if there is none. */
  readonly logProb: number
}

/** The odds are the noisy channel's, that the candidate was meant and not what was typed. */
export interface Hypothesis extends Reading {
  readonly candidate: Candidate
  readonly ngramOdds: number
  readonly networkOdds: number
  /** The two together. */
  readonly odds: number
  readonly keystroke?: Keystroke
  readonly usage: Usage
}

export interface Site {
  readonly context: Context
  readonly at: number
  readonly word: Word
  readonly previous: Word
  readonly next: Word
  readonly typed: Reading
  readonly usage: Usage
  /** How probable the network finds some unknown word here, and some rare one. A name or a term is likelier where they are. */
  readonly openness?: { unknown: number; rare: number }
  /** How much likelier the network finds the word before, this one and the next in their places than anywhere. */
  readonly lifts: readonly [before: number, own: number, after: number]
  /** Best odds first. */
  readonly hypotheses: readonly Hypothesis[]
  /** The best odds at a known word beside it, or of an edit that would take it in. A slip makes its neighbours look wrong. */
  readonly nearbyOdds: number
  readonly habits: Habits
}

/** A feature is scaled to be about 1 or less, and is 0 where it can be, since zeros cost the ranker nothing. */
export type SiteFeatures = Record<string, (site: Site) => number | boolean>
export type HypothesisFeatures = Record<string, (hypothesis: Hypothesis, site: Site) => number | boolean>

/** A log probability as a feature. */
export const commonness = (logProb: number) => Math.max(-2, (logProb + 12) / 5)

export const within = (limit: number, value: number) => Math.max(-limit, Math.min(limit, value))
