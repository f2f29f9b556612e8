/** How synthetic texts are written and mistyped. The rates are estimates; real text supplies everything else. */

/** How often a writer errs, for each word of usual length. */
export interface Writer {
  /** By ignorance. */
  misspellings: number
  /** By the fingers. */
  slips: number
  /** Times the recipe's rates of confusions. */
  confusions: number
  /** Further errors, of which a spell checker mends all but those that make another word. */
  survivors?: { of: 'misspellings' | 'slips'; rate: number }
}

const CAREFUL: Writer = { misspellings: 0.001, slips: 0.001, confusions: 0.5 }
const HASTY: Writer = { misspellings: 0.012, slips: 0.03, confusions: 2.5 }
const LEARNER: Writer = {
  misspellings: 0.06,
  slips: 0.015,
  confusions: 4,
  survivors: { of: 'misspellings', rate: 0.06 },
}
const ON_A_PHONE: Writer = { misspellings: 0, slips: 0, confusions: 1, survivors: { of: 'slips', rate: 0.2 } }

export interface Style {
  name: 'prose' | 'chat' | 'post' | 'query'
  /** Its part of the synthetic texts. */
  share: number
  /** The chance that a text loses its capitals, and again its last stop. */
  casualness: number
  /** The chance that a content word gives way to a rare or a made-up one, which is right. */
  novelty: number
  /** The chance that two words which belong together are written as one. */
  runsTogether: number
  /** The share that is kept of the errors which make another word. It is low where right words often look odd too. */
  realWordErrors: number
  /** The chance that a word has a letter repeated for emphasis. */
  stretching: number
  writers: readonly (readonly [Writer, share: number])[]
}

// biome-ignore format: a table
export const STYLES: Style[] = [
  { name: 'prose', share: 0.34, casualness: 0.03, novelty: 0.01, runsTogether: 0, realWordErrors: 0.8, stretching: 0.0002,
    writers: [[CAREFUL, 0.78], [HASTY, 0.02], [LEARNER, 0.2]] },
  { name: 'chat', share: 0.3, casualness: 0.5, novelty: 0.03, runsTogether: 0.002, realWordErrors: 1, stretching: 0.004,
    writers: [[CAREFUL, 0.17], [HASTY, 0.23], [LEARNER, 0.03], [ON_A_PHONE, 0.57]] },
  { name: 'post', share: 0.2, casualness: 0.5, novelty: 0.3, runsTogether: 0.05, realWordErrors: 0.1, stretching: 0.012,
    writers: [[CAREFUL, 0.96], [HASTY, 0.04]] },
  { name: 'query', share: 0.16, casualness: 1, novelty: 0.25, runsTogether: 0.02, realWordErrors: 0.15, stretching: 0,
    writers: [[CAREFUL, 0.3], [HASTY, 0.3], [LEARNER, 0.4]] },
]
