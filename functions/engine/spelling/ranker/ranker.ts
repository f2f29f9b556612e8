/** Gives each candidate its confidence: the probability that it is what was meant. */
import { type Candidate, VARIANT } from '../candidate.ts'
import type { Site } from '../evidence/site.ts'
import { FEATURE_OF_ORIGIN } from '../evidence/slip.ts'
import type { RankerShard } from '../formats.ts'
import { domainLogOdds } from './domain-odds.ts'
import { Perceptron } from './perceptron.ts'

export interface Ranked {
  readonly candidate: Candidate
  readonly confidence: number
}

/** What is added to the log odds of an edit. Both are keys. */
export type Bias = (typed: string, meant: string) => number

export class Ranker {
  readonly #inText: Perceptron
  readonly #alone: Perceptron
  readonly #unfamiliarOrigins: number

  constructor({ features, inText, alone }: RankerShard) {
    this.#inText = new Perceptron(inText, features)
    this.#alone = new Perceptron(alone, features)
    this.#unfamiliarOrigins = Object.entries(FEATURE_OF_ORIGIN).reduce(
      (origins, [feature, origin]) => (features.includes(feature) ? origins : origins | origin),
      0,
    )
  }

  /** Best first. The typed word competes too, so the confidences add up to less than 1. */
  rank(site: Site, bias?: Bias): Ranked[] {
    const standard = site.hypotheses.find(({ candidate }) => candidate.is(VARIANT))?.candidate
    return standard
      ? [{ candidate: standard, confidence: Math.exp(-standard.cost) }]
      : this.#softmax(site, this.#inText, 1, bias)
  }

  /** Best first, taking it as given that the typed word is not what was meant. */
  rankAlone(site: Site): Ranked[] {
    return this.#softmax(site, this.#alone, 0)
  }

  #softmax(site: Site, perceptron: Perceptron, oddsOfTyped: number, bias?: Bias): Ranked[] {
    const { hypotheses } = site
    const odds = perceptron.logOdds(site).map((logOdds, place) => {
      const { candidate } = hypotheses[place]
      if (candidate.is(this.#unfamiliarOrigins)) return 0
      return Math.exp(logOdds + domainLogOdds(hypotheses[place], site) + (bias?.(site.word.key, candidate.text) ?? 0))
    })
    const total = odds.reduce((sum, value) => sum + value, oddsOfTyped)
    return hypotheses
      .map(({ candidate }, place) => ({ candidate, confidence: odds[place] / total }))
      .filter(({ confidence }) => confidence > 0)
      .sort((a, b) => b.confidence - a.confidence)
  }
}
