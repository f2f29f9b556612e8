/** Fits the ranker's perceptron: a softmax over a site's candidates, by Adam on the weighted log loss. */
import type { Weights } from '../../../../functions/engine/spelling/ranker/perceptron.ts'
import type { Advance } from '../../../support/progress.ts'
import type { Random } from '../../../support/random.ts'
import { type Example, FEATURES, KEEP } from './examples.ts'

export interface Training {
  /** How many perceptrons are averaged, which steadies them where examples are few. */
  members: number
  /** In each member. */
  units: number
  epochs: number
  weightDecay: number
  /** The typed word's odds in training, against the engine's 1. It is 0 where the word is known to be wrong. */
  oddsOfTyped: number
}

const BATCH = 128
const LEARNING_RATE = 0.008
const [MOMENTUM, SMOOTHING] = [0.9, 0.999]
/** More than a site's row and its hypotheses' rows. */
const MAX_ROWS = 64
/** The share of errors that go unmarked in text that nobody has checked word by word. */
const UNMARKED_SHARE = 0.1

/** All weights in one array: a row for each feature, then the biases, then the output. */
class Learner {
  readonly parameters: Float32Array
  readonly #width: number
  readonly #oddsOfTyped: number
  readonly #gradient: Float32Array
  readonly #mean: Float32Array
  readonly #variance: Float32Array
  readonly #units: Float32Array[]
  readonly #odds = new Float64Array(MAX_ROWS)

  constructor({ units, oddsOfTyped }: Training) {
    const vector = () => new Float32Array((FEATURES.length + 2) * units)
    this.#width = units
    this.#oddsOfTyped = oddsOfTyped
    ;[this.parameters, this.#gradient, this.#mean, this.#variance] = [vector(), vector(), vector(), vector()]
    this.#units = Array.from({ length: MAX_ROWS }, () => new Float32Array(units))
  }

  /** Sets each candidate's units and odds, and returns the sum of the odds. */
  #forward({ entries, ends }: Example): number {
    const { parameters } = this
    const width = this.#width
    const output = (FEATURES.length + 1) * width
    let total = this.#oddsOfTyped
    for (let row = 0, at = 0; row < ends.length; row++) {
      const units = this.#units[row]
      units.set(row === 0 ? parameters.subarray(output - width, output) : this.#units[0])
      for (; at < ends[row]; at += 2) {
        const value = entries[at + 1]
        for (let unit = 0, weight = (entries[at] | 0) * width; unit < width; unit++)
          units[unit] += value * parameters[weight++]
      }
      if (row === 0) continue
      let logOdds = 0
      for (let unit = 0; unit < width; unit++) if (units[unit] > 0) logOdds += units[unit] * parameters[output + unit]
      this.#odds[row] = Math.exp(logOdds)
      total += this.#odds[row]
    }
    return total
  }

  learn(example: Example) {
    const { parameters } = this
    const { entries, ends, answer, weight, isUnchecked } = example
    const [width, gradient] = [this.#width, this.#gradient]
    const output = (FEATURES.length + 1) * width
    const total = this.#forward(example)
    // The likelier an unchecked word is to be wrong after all, the less its label teaches.
    const keep = this.#oddsOfTyped / total
    const trust = isUnchecked && answer === KEEP ? 1 - UNMARKED_SHARE / (keep + UNMARKED_SHARE * (1 - keep)) : 1
    // From here on, a row's units hold the gradient at those units. The site's is the sum of its candidates'.
    const shared = this.#units[0].fill(0)
    for (let row = ends.length - 1; row >= 0; row--) {
      const units = this.#units[row]
      if (row > 0) {
        const error = weight * trust * (this.#odds[row] / total - Number(row === answer + 1))
        if (Math.abs(error) < 1e-4) continue
        for (let unit = 0; unit < width; unit++) {
          gradient[output + unit] += error * Math.max(0, units[unit])
          units[unit] = units[unit] > 0 ? error * parameters[output + unit] : 0
          shared[unit] += units[unit]
        }
      }
      for (let at = ends[row - 1] ?? 0; at < ends[row]; at += 2) {
        const value = entries[at + 1]
        for (let unit = 0, place = (entries[at] | 0) * width; unit < width; unit++)
          gradient[place++] += value * units[unit]
      }
    }
    for (let unit = 0; unit < width; unit++) gradient[output - width + unit] += shared[unit]
  }

  step(count: number, rate: number, weightDecay: number) {
    const [parameters, gradient, mean, variance] = [this.parameters, this.#gradient, this.#mean, this.#variance]
    const corrected = (rate * Math.sqrt(1 - SMOOTHING ** count)) / (1 - MOMENTUM ** count)
    for (let at = 0; at < parameters.length; at++) {
      mean[at] += (1 - MOMENTUM) * (gradient[at] - mean[at])
      variance[at] += (1 - SMOOTHING) * (gradient[at] ** 2 - variance[at])
      parameters[at] -= (corrected * mean[at]) / (Math.sqrt(variance[at]) + 1e-6) + rate * weightDecay * parameters[at]
    }
    gradient.fill(0)
  }
}

function trainOne(examples: Example[], training: Training, random: Random, advance: Advance): Weights {
  const { units, epochs } = training
  const learner = new Learner(training)
  const { parameters } = learner
  // A feature that no example has keeps the weight 0.
  const rows = new Set([FEATURES.length + 1])
  for (const { entries } of examples) for (let at = 0; at < entries.length; at += 2) rows.add(entries[at])
  for (const row of rows)
    for (let unit = 0; unit < units; unit++) parameters[row * units + unit] = 0.4 * (random.next() - 0.5)

  const order = [...examples]
  const steps = epochs * Math.ceil(order.length / BATCH)
  for (let epoch = 0, step = 0; epoch < epochs; epoch++) {
    random.shuffle(order)
    for (let start = 0; start < order.length; start += BATCH) {
      for (const example of order.slice(start, start + BATCH)) learner.learn(example)
      learner.step(step + 1, LEARNING_RATE * (1 - step / steps), training.weightDecay)
      advance(++step / steps)
    }
  }
  const biases = FEATURES.length * units
  return {
    hidden: parameters.slice(0, biases),
    biases: parameters.slice(biases, biases + units),
    output: parameters.slice(biases + units),
  }
}

/** The mean of several perceptrons' log odds is one perceptron with all their units. */
export function train(examples: Example[], training: Training, random: Random, advance: Advance): Weights {
  const { members, units } = training
  const perceptrons = Array.from({ length: members }, (_, member) =>
    trainOne(examples, training, random, (share) => advance((member + share) / members)),
  )
  const sideBySide = (rowOf: (perceptron: Weights) => Float32Array) =>
    perceptrons.flatMap((perceptron) => [...rowOf(perceptron)])
  return {
    hidden: Float32Array.from(
      FEATURES.flatMap((_, row) => sideBySide(({ hidden }) => hidden.subarray(row * units, (row + 1) * units))),
    ),
    biases: Float32Array.from(sideBySide(({ biases }) => biases)),
    output: Float32Array.from(
      sideBySide(({ output }) => output),
      (weight) => weight / members,
    ),
  }
}
