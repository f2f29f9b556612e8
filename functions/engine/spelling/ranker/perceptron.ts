import { NearwordError } from '../../error.ts'
import { addScaled } from '../../structures/add-scaled.ts'
import { HYPOTHESIS_FEATURES, RETIRED_FEATURES, SITE_FEATURES } from '../evidence/features.ts'
import type { Site } from '../evidence/site.ts'
import type { RankerShard } from '../formats.ts'

export type Weights = RankerShard['inText']

interface Input<Feature> {
  feature: Feature
  /** Its weight for each unit. */
  weights: Float32Array
}

/** Adds scaled rows of weights to the units, four rows in a pass, which loads and stores each unit a quarter as often. */
class Sum {
  readonly #rows: Float32Array[] = []
  readonly #values: number[] = []
  #count = 0

  add(weights: Float32Array, value: number) {
    this.#rows[this.#count] = weights
    this.#values[this.#count++] = value
  }

  flushInto(units: Float32Array) {
    const rows = this.#rows
    const values = this.#values
    let at = 0
    for (; at + 4 <= this.#count; at += 4) {
      const [a, b, c, d] = [rows[at], rows[at + 1], rows[at + 2], rows[at + 3]]
      const [p, q, r, s] = [values[at], values[at + 1], values[at + 2], values[at + 3]]
      for (let unit = 0; unit < units.length; unit++)
        units[unit] += p * a[unit] + q * b[unit] + (r * c[unit] + s * d[unit])
    }
    for (; at < this.#count; at++) addScaled(units, rows[at], values[at])
    this.#count = 0
  }
}

/** One hidden layer of rectified units, whose output is the log odds of a candidate against the typed word. */
export class Perceptron {
  readonly #ofSite: Input<(typeof SITE_FEATURES)[string]>[] = []
  readonly #ofHypothesis: Input<(typeof HYPOTHESIS_FEATURES)[string]>[] = []
  readonly #biases: Float32Array
  readonly #output: Float32Array
  readonly #shared: Float32Array
  readonly #units: Float32Array
  readonly #sum = new Sum()

  /** `features` names the rows of the weights. Only those with a weight are ever computed. */
  constructor({ hidden, biases, output }: Weights, features: readonly string[]) {
    const width = biases.length
    this.#biases = biases.slice()
    this.#output = output
    this.#shared = new Float32Array(width)
    this.#units = new Float32Array(width)
    features.forEach((name, row) => {
      const weights = hidden.subarray(row * width, (row + 1) * width)
      if (weights.every((weight) => weight === 0)) return
      if (Object.hasOwn(SITE_FEATURES, name)) this.#ofSite.push({ feature: SITE_FEATURES[name], weights })
      else if (Object.hasOwn(HYPOTHESIS_FEATURES, name))
        this.#ofHypothesis.push({ feature: HYPOTHESIS_FEATURES[name], weights })
      else if (Object.hasOwn(RETIRED_FEATURES, name)) addScaled(this.#biases, weights, RETIRED_FEATURES[name])
      else {
        const message = `The model's ranker has the feature "${name}", which this engine lacks. Upgrade nearword.`
        throw new NearwordError('artifact_too_new', message)
      }
    })
  }

  /** For each of the site's hypotheses. */
  logOdds(site: Site): number[] {
    const [shared, units, output] = [this.#shared, this.#units, this.#output]
    shared.set(this.#biases)
    for (const { feature, weights } of this.#ofSite) {
      const value = feature(site)
      if (value) this.#sum.add(weights, Number(value))
    }
    this.#sum.flushInto(shared)
    return site.hypotheses.map((hypothesis) => {
      units.set(shared)
      for (const { feature, weights } of this.#ofHypothesis) {
        const value = feature(hypothesis, site)
        if (value) this.#sum.add(weights, Number(value))
      }
      this.#sum.flushInto(units)
      let sum = 0
      for (let unit = 0; unit < units.length; unit++) if (units[unit] > 0) sum += units[unit] * output[unit]
      return sum
    })
  }
}
