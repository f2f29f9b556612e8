import { NOT_FOUND } from '../structures/string-table.ts'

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

export const isFunctionWord = (id: number, ngrams: LanguageModel) =>
  id !== NOT_FOUND && ngrams.unigram(id) > FUNCTION_WORD_LOG_PROB

/** Linear interpolation of two models. */
export class MixedModel implements LanguageModel {
  readonly #first: LanguageModel
  readonly #second: LanguageModel
  readonly #secondShare: number

  constructor(first: LanguageModel, second: LanguageModel, secondShare: number) {
    this.#first = first
    this.#second = second
    this.#secondShare = secondShare
  }

  unigram(word: number) {
    return this.#mix(this.#first.unigram(word), this.#second.unigram(word))
  }

  bigram(previous: number, word: number) {
    return this.#mix(this.#first.bigram(previous, word), this.#second.bigram(previous, word))
  }

  trigram(earlier: number, previous: number, word: number) {
    return this.#mix(this.#first.trigram(earlier, previous, word), this.#second.trigram(earlier, previous, word))
  }

  #mix(first: number, second: number) {
    return Math.log((1 - this.#secondShare) * Math.exp(first) + this.#secondShare * Math.exp(second))
  }
}

/** One or more models, mixed in equal shares. */
export const averageOf = (models: LanguageModel[]) =>
  models.reduce((earlier, model, count) => new MixedModel(earlier, model, 1 / (count + 1)))
