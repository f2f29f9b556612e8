/** How synthetic texts are written and mistyped. The rates are estimates; real text supplies everything else. */

/** How often a writer errs, for each word of usual length. */
export interface Writer {
  /** By ignorance. */
  misspellings: number
  /** By the fingers. */
  slips: number
  /** Times the recipe's rates of confusions. */
  confusions: number
  /** Whether a phone mends each slip that makes no word, so that only the others are sent. */
  hasAutocorrect?: boolean
}

const CAREFUL: Writer = { misspellings: 0.001, slips: 0.001, confusions: 0.5 }
const HASTY: Writer = { misspellings: 0.012, slips: 0.03, confusions: 2.5 }
const LEARNER: Writer = { misspellings: 0.06, slips: 0.015, confusions: 2.5 }
const ON_A_PHONE: Writer = { misspellings: 0, slips: 0.1, confusions: 1, hasAutocorrect: true }

export interface Style {
  name: 'prose' | 'chat' | 'post' | 'query'
  /** Its part of the synthetic texts. */
  share: number
  /** The chance that a text loses its capitals, and again its last stop. */
  casualness: number
  /** The chance that a content word gives way to a rare or a made-up one, which is right. */
  novelty: number
  writers: readonly (readonly [Writer, share: number])[]
}

// biome-ignore format: a table
export const STYLES: Style[] = [
  { name: 'prose', share: 0.36, casualness: 0.03, novelty: 0.01, writers: [[CAREFUL, 0.74], [HASTY, 0.05], [LEARNER, 0.18], [ON_A_PHONE, 0.03]] },
  { name: 'chat',  share: 0.28, casualness: 0.5,  novelty: 0.03, writers: [[CAREFUL, 0.25], [HASTY, 0.22], [LEARNER, 0.03], [ON_A_PHONE, 0.5]] },
  { name: 'post',  share: 0.2,  casualness: 0.5,  novelty: 0.25, writers: [[CAREFUL, 0.93], [HASTY, 0.07]] },
  { name: 'query', share: 0.16, casualness: 1,    novelty: 0.15, writers: [[CAREFUL, 0.5], [HASTY, 0.4], [LEARNER, 0.1]] },
]
