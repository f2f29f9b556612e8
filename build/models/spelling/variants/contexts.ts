/** Distributional similarity: how well one word fits in another's contexts, which are the words on either side. */
import { countTrigrams, markIds, type Sentences } from '../../../counts/ngrams.ts'
import { sum } from '../../../support/arithmetic.ts'
import type { Estimate } from './evidence.ts'

/** Words past this rank are too rare to tell much as neighbours, so they share one feature. */
const NEIGHBOUR_WORDS = 8192

interface Profile {
  /** Each is a neighbour and its side. */
  features: Uint16Array
  counts: Float32Array
  total: number
}

const FEATURES = 2 * (NEIGHBOUR_WORDS + 2)
/** A floor on the scale of a fit, in nats. Without it, any word would fit one whose neighbours are those of chance. */
const LEAST_SPAN = 0.15

/** Each distinct trigram counts once, so that a phrase that is repeated does not swamp the rest. */
export function countContexts(sentences: Sentences, megabytes: number): Contexts {
  const { start, end, gap } = markIds(sentences.words)
  const featureOf = (id: number, side: number) =>
    2 * (id === start || id === end ? 0 : id < NEIGHBOUR_WORDS && id !== gap ? id + 2 : 1) + side
  const profiles: Profile[] = []
  for (const [word, surroundings] of countTrigrams(sentences, megabytes)) {
    const seen = new Map<number, number>()
    const add = (feature: number, count: number) => seen.set(feature, (seen.get(feature) ?? 0) + count)
    surroundings((before, after) => {
      if (before !== word) add(featureOf(before, 0), 1)
      if (after !== word) add(featureOf(after, 1), 1)
    })
    const counts = Float32Array.from(seen.values())
    profiles.push({ features: Uint16Array.from(seen.keys()), counts, total: Math.max(sum(counts), 1) })
  }
  return new Contexts(profiles.slice(0, start))
}

export class Contexts {
  readonly #profiles: Profile[]
  readonly #shares = new Float64Array(FEATURES)
  readonly #gains = new Float32Array(FEATURES)

  constructor(profiles: Profile[]) {
    this.#profiles = profiles
    for (const { features, counts } of this.#profiles) {
      features.forEach((feature, at) => {
        this.#shares[feature] += counts[at]
      })
    }
    const total = sum(this.#shares)
    this.#shares.set(this.#shares.map((count) => count / total))
  }

  /** The contexts of these words alone, numbered in this order. A random word then means one of them. */
  restrict(words: readonly number[]): Contexts {
    return new Contexts(words.map((word) => this.#profiles[word]))
  }

  /**
   * Scores each word's neighbours by how typical they are of `source`. The scale runs from 0, for the neighbours of a
   * random word, to 1, for `source`'s own, each scored as if it had been left out.
   */
  fits(source: number, words: readonly number[]): Estimate[] {
    const { features, counts, total } = this.#profiles[source]
    const gains = this.#gains
    const gainOf = (feature: number, count: number) => Math.log(1 + count / total / this.#shares[feature])
    let [chance, chanceSquares, own, ownSquares] = [0, 0, 0, 0]
    features.forEach((feature, at) => {
      const gain = gainOf(feature, counts[at])
      const gainUnseen = gainOf(feature, counts[at] - 1)
      gains[feature] = gain
      chance += this.#shares[feature] * gain
      chanceSquares += this.#shares[feature] * gain ** 2
      own += (counts[at] / total) * gainUnseen
      ownSquares += (counts[at] / total) * gainUnseen ** 2
    })
    const span = Math.max(own - chance, LEAST_SPAN)
    const spread = (chanceSquares - chance ** 2 + ownSquares - own ** 2) / 2 / span ** 2

    const fits = words.map((word) => {
      const profile = this.#profiles[word]
      let gain = 0
      for (let at = 0; at < profile.features.length; at++) gain += profile.counts[at] * gains[profile.features[at]]
      return { value: (gain / profile.total - chance) / span, variance: spread / profile.total + spread / total }
    })
    for (const feature of features) gains[feature] = 0
    return fits
  }
}
