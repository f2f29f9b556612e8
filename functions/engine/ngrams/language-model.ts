/**
 * Probabilities of words by id, as natural logarithms. The id `NOT_FOUND` is an unknown word: as context it says
 * nothing, and as the predicted word it gets the back-off weights alone, to which the caller adds its own estimate.
 */
export interface LanguageModel {
  unigram(word: number): number
  bigram(previous: number, word: number): number
  trigram(earlier: number, previous: number, word: number): number
}

/** A word this common holds a sentence together, and says nothing about its topic. */
export const FUNCTION_WORD_LOG_PROB = -6.5

/** Linear interpolation of a general model and a domain's. */
export class MixedModel implements LanguageModel {
  readonly general: LanguageModel
  readonly domain: LanguageModel
  domainShare: number

  constructor(general: LanguageModel, domain: LanguageModel, domainShare: number) {
    this.general = general
    this.domain = domain
    this.domainShare = domainShare
  }

  unigram(word: number) {
    return this.#mix(this.general.unigram(word), this.domain.unigram(word))
  }

  bigram(previous: number, word: number) {
    return this.#mix(this.general.bigram(previous, word), this.domain.bigram(previous, word))
  }

  trigram(earlier: number, previous: number, word: number) {
    return this.#mix(this.general.trigram(earlier, previous, word), this.domain.trigram(earlier, previous, word))
  }

  #mix(general: number, domain: number) {
    return Math.log((1 - this.domainShare) * Math.exp(general) + this.domainShare * Math.exp(domain))
  }
}
