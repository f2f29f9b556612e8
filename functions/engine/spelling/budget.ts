import { NearwordError } from '../error.ts'

/** What each step takes in microseconds on one core. */
const COSTS = {
  word: 2,
  networkWord: 5,
  searchStep: 2.2,
  hypothesis: 5,
  // With an orthography, each search also tries accents, elisions and compounds.
  orthographicStep: 2.6,
  orthographicSite: 15,
  // An owner's own words: a character that is indexed or written, then the steps of rewrites, names and the catalogue.
  character: 1,
  piece: 0.3,
  namePart: 3,
  comparison: 0.08,
  queryPart: 8,
  path: 2,
  titleEntry: 0.02,
}
/** A request must end within a second. */
const REQUEST_MICROSECONDS = 850_000

/** Bounds the work of one request by counting it, since a Worker cannot time itself. It refuses, and never skips. */
export class Budget {
  #left: number

  constructor(microseconds = Infinity) {
    this.#left = microseconds
  }

  /** `share` is less than 1 where the request has other work too. */
  static ofRequest(share = 1): Budget {
    return new Budget(share * REQUEST_MICROSECONDS)
  }

  spend(step: keyof typeof COSTS, count: number) {
    this.#left -= COSTS[step] * count
    if (this.#left >= 0) return
    const message = 'The text has too many misspelt or unknown words for one request. Send it in smaller parts.'
    throw new NearwordError('limit_exceeded', message)
  }
}
