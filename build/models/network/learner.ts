/**
 * One thread's forward pass, backward pass and update. The loss of a word has three parts:
 *
 * - A sampled softmax. The normaliser Z counts the word and its confusables exactly, and each other negative divided by
 *   its chance of being drawn, so the estimate is unbiased.
 * - A penalty on (log Z)², so that the edge can take a score for a log probability without summing over all words.
 * - A logistic loss against each confusable. A pair weighs the same whichever of the two was written, so this too is
 *   least when scores are true log probabilities. It only spends more of the network on telling such words apart.
 */

import { type LayerName, mapLayers } from '../../../functions/engine/network/format.ts'
import { EDGE, FIRST_PREDICTED } from '../../../functions/engine/network/symbols.ts'
import { power } from '../../../functions/engine/structures/power.ts'
import { CONFUSABLES, NEGATIVES, type Passages, SLICE_SYMBOLS, type Slice } from './batches.ts'
import { FLOAT_BYTES, type Kernel, type Matrix, type Parameters, repeated, rowAt, rowsOf } from './memory.ts'
import { DIRECTIONS, type Direction, type Schedule, scheduleOf } from './schedule.ts'
import type { Workspace } from './workspace.ts'

export const NORMALISER_PENALTY = 0.25
export const PAIR_WEIGHT = 0.3
/** A pair is judged as if the typed word were this much likelier, as it is to a corrector, so it trains lopsided odds. */
export const PAIR_ODDS = 7

/** Adam's 1 − β₁ and 1 − β₂. Threads that overtake each other add momentum of their own. */
const MEAN_RATE = 0.15
const SQUARE_RATE = 0.01
const WEIGHT_DECAY = 0.02
const WARM_UP_STEPS = 50
/** A thread that the others have overtaken by more steps than this has stalled, and its gradient is dropped. */
const MOST_STALE_STEPS = 12
/** A score that takes a negative out of the softmax. */
const MASKED = -1000

export interface Rates {
  layers: number
  embeddings: number
  outputs: number
}

export class Learner {
  readonly #kernel: Kernel
  readonly #parameters: Parameters
  readonly #space: Workspace
  readonly #floats: Float32Array
  readonly #stepCount: Int32Array
  /** The rows that have a gradient. */
  readonly #touched = { embeddings: new Set<number>(), outputs: new Set<number>() }
  /** For each row, 1 + its column among the negatives, or 0. */
  readonly #columns: Uint16Array
  #words = 0
  #firstStep = 0

  constructor(kernel: WebAssembly.Module, memory: WebAssembly.Memory, parameters: Parameters, workspace: Workspace) {
    this.#kernel = new WebAssembly.Instance(kernel, { env: { memory } }).exports as unknown as Kernel
    this.#parameters = parameters
    this.#space = workspace
    this.#floats = new Float32Array(memory.buffer)
    this.#stepCount = new Int32Array(memory.buffer, parameters.stepCountAt, 1)
    this.#columns = new Uint16Array(parameters.shape.rowCount)
    // A constant 1 after each predicted vector meets the bias in a row of `outputs`.
    for (let row = 0; row < SLICE_SYMBOLS; row++) {
      this.#floats[rowAt(workspace.predicted, row) / FLOAT_BYTES + parameters.shape.embeddingSize] = 1
    }
  }

  /** Sums the gradients of a batch into the workspace. */
  computeGradients(slices: Slice[]) {
    this.#takeSnapshot()
    for (const slice of slices) {
      const schedule = scheduleOf(slice)
      this.#predict(schedule)
      this.#contrast(slice, schedule)
      this.#propagateBack(schedule)
      this.#words += schedule.gaps.length
    }
  }

  /** Applies the gradients and clears them. Threads take no lock, as in Hogwild. */
  update(rates: Rates) {
    const { at, length } = this.#space.gradients.dense
    if (this.#words > 0 && Atomics.load(this.#stepCount, 0) - this.#firstStep <= MOST_STALE_STEPS) {
      const step = Atomics.add(this.#stepCount, 0, 1) + 1
      const unbiased = Math.sqrt(1 - power(1 - SQUARE_RATE, step)) / (1 - power(1 - MEAN_RATE, step))
      const rate = rates.layers * Math.min(1, step / WARM_UP_STEPS)
      // The mean gradient, clipped to a length of 1.
      this.#kernel.scale(at, 1 / Math.max(this.#words, Math.sqrt(this.#kernel.dot(at, at, length))), length)
      this.#kernel.adam(
        this.#parameters.dense.at,
        at,
        length,
        MEAN_RATE,
        SQUARE_RATE,
        rate * unbiased,
        1 - rate * WEIGHT_DECAY,
      )
    }
    this.#kernel.clear(at, length)
    this.#words = 0
    this.#updateRows('embeddings', rates.embeddings)
    this.#updateRows('outputs', rates.outputs)
  }

  /** The mean loss of a word in nats, by a softmax over every row. */
  evaluate(slices: Passages[]): number {
    const { outputs } = this.#parameters
    const { predicted, scores } = this.#space
    let loss = 0
    let words = 0
    this.#takeSnapshot()
    for (const slice of slices) {
      const schedule = scheduleOf(slice)
      const normalisers = new Float64Array(schedule.gaps.length)
      this.#predict(schedule)
      for (let first = FIRST_PREDICTED; first < outputs.rows; first += NEGATIVES) {
        const rows = Uint16Array.from({ length: Math.min(NEGATIVES, outputs.rows - first) }, (_, at) => first + at)
        this.#score(rows, new Float32Array(rows.length).fill(1), normalisers.length)
        for (const gap of normalisers.keys())
          normalisers[gap] += this.#kernel.exponentiate(rowAt(scores, gap), NEGATIVES)
      }
      for (const [gap, { place }] of schedule.gaps.entries()) {
        const score = this.#kernel.dot(rowAt(predicted, gap), rowAt(outputs, slice.targets[place]), outputs.columns)
        loss += Math.log(normalisers[gap]) - score
        words++
      }
    }
    return loss / words
  }

  #takeSnapshot() {
    const { snapshot, transposed } = this.#space
    this.#firstStep = Atomics.load(this.#stepCount, 0)
    this.#kernel.copy(snapshot.at, this.#parameters.dense.at, snapshot.length)
    mapLayers(this.#parameters.shape, (_, name) => this.#transpose(transposed[name], snapshot.layers[name]))
  }

  /** Adagrad with one sum for a whole row: rare words take long steps, and rows that a batch lacks cost nothing. */
  #updateRows(table: 'embeddings' | 'outputs', rate: number) {
    const weights = this.#parameters[table]
    const sums = this.#parameters.squareSums[table].at / FLOAT_BYTES
    const { columns } = weights
    for (const row of this.#touched[table]) {
      const gradient = rowAt(this.#space.gradients[table], row)
      this.#floats[sums + row] += this.#kernel.dot(gradient, gradient, columns) / columns
      this.#kernel.addScaled(rowAt(weights, row), gradient, -rate / Math.sqrt(this.#floats[sums + row]), columns)
      this.#kernel.clear(gradient, columns)
    }
    this.#touched[table].clear()
  }

  #predict(schedule: Schedule) {
    const { beside, hidden, predicted } = this.#space
    const { stateSize } = this.#parameters.shape
    const { gaps } = schedule
    for (const [side, direction] of DIRECTIONS.entries()) {
      const { states } = this.#space[direction]
      this.#read(direction, schedule)
      for (let gap = 0; gap < gaps.length; gap++) {
        this.#kernel.copy(
          rowAt(beside, gap) + side * stateSize * FLOAT_BYTES,
          rowAt(states, gaps[gap][direction]),
          stateSize,
        )
      }
    }
    this.#applyLayer('hidden', hidden, beside, gaps.length)
    this.#kernel.keepWherePositive(hidden.at, hidden.at, (gaps.length * hidden.stride) / FLOAT_BYTES)
    this.#applyLayer('projection', predicted, hidden, gaps.length)
  }

  #read(direction: Direction, { stepStarts, symbols }: Schedule) {
    const kernel = this.#kernel
    const { embedded, gates, recurrent, previous, states } = this.#space[direction]
    const read = symbols[direction]
    for (let row = 0; row < read.length; row++) {
      kernel.copy(rowAt(embedded, row), rowAt(this.#parameters.embeddings, read[row]), embedded.columns)
    }
    this.#applyLayer(`${direction}Input`, gates, embedded, read.length)
    for (let step = 0; step < stepStarts.length - 1; step++) {
      const first = stepStarts[step]
      const count = stepStarts[step + 1] - first
      const floats = (count * states.stride) / FLOAT_BYTES
      if (step === 0) kernel.clear(previous.at, floats)
      else kernel.copy(rowAt(previous, first), rowAt(states, stepStarts[step - 1]), floats)
      this.#applyLayer(`${direction}Recurrent`, rowsOf(recurrent, first, count), rowsOf(previous, first, count), count)
      for (let row = first; row < first + count; row++) {
        kernel.stepForward(
          rowAt(states, row),
          rowAt(previous, row),
          rowAt(gates, row),
          rowAt(recurrent, row),
          states.columns,
        )
      }
    }
  }

  /** Scores `rows` in every gap, each less the log of its chance of being drawn. */
  #score(rows: Uint16Array, chances: Float32Array, gapCount: number) {
    const { negatives, negativesTransposed, scoreOffsets, scores, predicted } = this.#space
    for (let column = 0; column < NEGATIVES; column++) {
      this.#kernel.copy(
        rowAt(negatives, column),
        rowAt(this.#parameters.outputs, rows[column] ?? EDGE),
        negatives.columns,
      )
      this.#floats[scoreOffsets.at / FLOAT_BYTES + column] = column < rows.length ? -Math.log(chances[column]) : MASKED
    }
    this.#transpose(negativesTransposed, negatives)
    this.#multiply(scores, scoreOffsets, predicted, negativesTransposed, gapCount)
  }

  /** The gradients of the loss: for the predicted vectors and for the rows of `outputs`. */
  #contrast(slice: Slice, { gaps }: Schedule) {
    const kernel = this.#kernel
    const { outputs } = this.#parameters
    const { negatives, scores, predicted, predictedGradient, gradients, zeros } = this.#space
    const { columns } = outputs
    // The word itself, then its confusables.
    const rows = new Uint16Array(1 + CONFUSABLES)
    const likelihoods = new Float64Array(1 + CONFUSABLES)

    this.#score(slice.negatives, slice.chances, gaps.length)
    for (const [column, row] of slice.negatives.entries()) this.#columns[row] = column + 1
    for (let gap = 0; gap < gaps.length; gap++) {
      const { place } = gaps[gap]
      const vector = rowAt(predicted, gap)
      const vectorGradient = rowAt(predictedGradient, gap)
      const pairs = place * CONFUSABLES - 1
      let count = 1
      rows[0] = slice.targets[place]
      for (; count <= CONFUSABLES && slice.pairWeights[pairs + count] > 0; count++)
        rows[count] = slice.confusables[pairs + count]

      let normaliser = 0
      for (let own = 0; own < count; own++) {
        const column = this.#columns[rows[own]]
        if (column > 0) this.#floats[rowAt(scores, gap) / FLOAT_BYTES + column - 1] = MASKED
        likelihoods[own] = Math.exp(kernel.dot(vector, rowAt(outputs, rows[own]), columns))
        normaliser += likelihoods[own]
      }
      normaliser += kernel.exponentiate(rowAt(scores, gap), NEGATIVES)
      const share = (1 + 2 * NORMALISER_PENALTY * Math.log(normaliser)) / normaliser
      kernel.scale(rowAt(scores, gap), share, NEGATIVES)

      kernel.clear(vectorGradient, columns)
      let pull = 1
      for (let own = count - 1; own >= 0; own--) {
        const likelihood = likelihoods[own]
        let push = -pull
        if (own > 0) {
          const ifTypedRight = likelihood / (likelihood / PAIR_ODDS + likelihoods[0])
          const ifMistyped = likelihood / (likelihood + likelihoods[0] / PAIR_ODDS)
          push = PAIR_WEIGHT * slice.pairWeights[pairs + own] * (ifTypedRight + ifMistyped)
          pull += push
        }
        const gradient = likelihood * share + push
        kernel.addScaled(vectorGradient, rowAt(outputs, rows[own]), gradient, columns)
        kernel.addScaled(rowAt(gradients.outputs, rows[own]), vector, gradient, columns)
        this.#touched.outputs.add(rows[own])
      }
    }

    this.#multiply(predictedGradient, predictedGradient, scores, negatives, gaps.length)
    this.#multiplyTransposed(negatives, zeros, scores, predicted, gaps.length)
    for (const [column, row] of slice.negatives.entries()) {
      kernel.addScaled(rowAt(gradients.outputs, row), rowAt(negatives, column), 1, columns)
      this.#touched.outputs.add(row)
      this.#columns[row] = 0
    }
  }

  /** To spare the cache, a matrix's gradient takes its place once its values have been used. */
  #propagateBack(schedule: Schedule) {
    const { beside, hidden, hiddenGradient, predictedGradient, transposed, zeros } = this.#space
    const { stateSize } = this.#parameters.shape
    const { gaps } = schedule
    this.#addLayerGradient('projection', hidden, predictedGradient, gaps.length)
    this.#multiply(hiddenGradient, zeros, predictedGradient, transposed.projection, gaps.length)
    this.#kernel.keepWherePositive(hiddenGradient.at, hidden.at, (gaps.length * hidden.stride) / FLOAT_BYTES)
    this.#addLayerGradient('hidden', beside, hiddenGradient, gaps.length)
    this.#multiply(beside, zeros, hiddenGradient, transposed.hidden, gaps.length)
    for (const [side, direction] of DIRECTIONS.entries()) {
      const { states } = this.#space[direction]
      this.#kernel.clear(states.at, (states.rows * states.stride) / FLOAT_BYTES)
      for (let gap = 0; gap < gaps.length; gap++) {
        this.#kernel.copy(
          rowAt(states, gaps[gap][direction]),
          rowAt(beside, gap) + side * stateSize * FLOAT_BYTES,
          stateSize,
        )
      }
      this.#readBack(direction, schedule)
    }
  }

  #readBack(direction: Direction, { stepStarts, symbols }: Schedule) {
    const kernel = this.#kernel
    const { transposed, gradients, zeros } = this.#space
    const { embedded, gates, recurrent, previous, states } = this.#space[direction]
    for (let step = stepStarts.length - 2; step >= 0; step--) {
      const first = stepStarts[step]
      const count = stepStarts[step + 1] - first
      // Nothing comes before the first step, so what it passes back lands on its own spent rows.
      const earlier = rowsOf(states, stepStarts[Math.max(step - 1, 0)], count)
      for (let row = first; row < first + count; row++) {
        kernel.stepBackward(
          rowAt(states, row),
          rowAt(earlier, row - first),
          rowAt(previous, row),
          rowAt(gates, row),
          rowAt(recurrent, row),
          states.columns,
        )
      }
      if (step > 0)
        this.#multiply(earlier, earlier, rowsOf(recurrent, first, count), transposed[`${direction}Recurrent`], count)
    }
    const read = symbols[direction]
    this.#addLayerGradient(`${direction}Recurrent`, previous, recurrent, read.length)
    this.#addLayerGradient(`${direction}Input`, embedded, gates, read.length)
    this.#multiply(embedded, zeros, gates, transposed[`${direction}Input`], read.length)
    for (let row = 0; row < read.length; row++) {
      kernel.addScaled(rowAt(gradients.embeddings, read[row]), rowAt(embedded, row), 1, embedded.columns)
      this.#touched.embeddings.add(read[row])
    }
  }

  #applyLayer(name: LayerName, to: Matrix, from: Matrix, count: number) {
    const layer = this.#space.snapshot.layers[name]
    this.#multiply(to, repeated(layer, layer.rows - 1), from, rowsOf(layer, 0, layer.rows - 1), count)
  }

  #addLayerGradient(name: LayerName, inputs: Matrix, unitGradients: Matrix, count: number) {
    const layer = this.#space.gradients.dense.layers[name]
    const biases = rowAt(layer, layer.rows - 1)
    this.#multiplyTransposed(layer, layer, inputs, unitGradients, count)
    for (let row = 0; row < count; row++) this.#kernel.addScaled(biases, rowAt(unitGradients, row), 1, layer.columns)
  }

  /** to = base + a × b, for the first `count` rows of `a`. */
  #multiply(to: Matrix, base: Matrix, a: Matrix, b: Matrix, count: number) {
    this.#kernel.multiply(
      to.at,
      to.stride,
      base.at,
      base.stride,
      a.at,
      a.stride,
      FLOAT_BYTES,
      b.at,
      b.stride,
      count,
      b.columns,
      b.rows,
    )
  }

  /** to = base + aᵀ × b, for the first `count` rows of `a` and `b`. */
  #multiplyTransposed(to: Matrix, base: Matrix, a: Matrix, b: Matrix, count: number) {
    this.#kernel.multiply(
      to.at,
      to.stride,
      base.at,
      base.stride,
      a.at,
      FLOAT_BYTES,
      a.stride,
      b.at,
      b.stride,
      a.columns,
      to.columns,
      count,
    )
  }

  #transpose(to: Matrix, from: Matrix) {
    this.#kernel.transpose(to.at, to.stride, from.at, from.stride, to.columns, to.rows)
  }
}
