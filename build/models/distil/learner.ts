/** The encoder of `functions/engine/vectors/encoder.ts` in floats, with its gradients. */
import { createFingerprintTable, store } from '../../../functions/engine/structures/fingerprint-table.ts'
import { packStringTable } from '../../../functions/engine/structures/string-table.ts'
import { lengthOf, quantize } from '../../../functions/engine/vectors/arithmetic.ts'
import { CLASSES, MAX_STEPS, pairRowOf, type Step } from '../../../functions/engine/vectors/encoder.ts'
import { CONTROL_SIZE, CONTROL_UNIT, STATE_SIZE } from '../../../functions/engine/vectors/format.ts'
import { clamp } from '../../support/arithmetic.ts'
import type { Random } from '../../support/random.ts'
import { FLOAT_BYTES, repeated, rowAt } from '../network/memory.ts'
import { type Rows, zeroRows } from '../vectors/rows.ts'
import { Workbench } from './algebra.ts'
import type { Loss } from './losses.ts'

export const BATCH_TEXTS = 48
/** Rarer terms are seen too seldom to learn what they do to their neighbours, and share one set of controls. */
const CONTROL_ROWS = 4096
/** Embeddings and controls learn by Adagrad, with one sum for each row, and the gates by Adam. */
const RATES = { embeddings: 0.3, pairs: 0.15, controls: 1, commonControls: 0.05, gates: 0.008 }
/** Adagrad's sums start at a few uses' worth, so that a row's first use does not throw it. */
const FIRST_SQUARE_SUMS = { embeddings: 0.3, controls: 0.003 }
/** Adam's 1 − β₁ and 1 − β₂. */
const ADAM = { meanRate: 0.1, squareRate: 0.02 }
/** The first weights are only large enough to differ from each other. */
const FIRST_SPREAD = { written: 0.2, gates: 0.05 }
/** The values of a state start with memories from one term long to about ten. */
const MOST_KEPT_AT_FIRST = 0.9

const STATES = 2 * STATE_SIZE
const EDGE: Step = { row: CLASSES.edge }
const isKept = (control: number) => control % (2 * STATE_SIZE) < STATE_SIZE

export type Pair = [first: number, second: number]

function allocate(bench: Workbench, rows: number, dimensions: number) {
  const perStep = (columns: number) => bench.matrix(BATCH_TEXTS * MAX_STEPS, columns)
  return {
    embeddings: bench.matrix(rows, dimensions),
    gates: bench.matrix(STATES, dimensions),
    // The kernel finds Adam's means and mean squares right after the weights.
    moments: bench.matrix(2 * STATES, dimensions),
    gatesGradient: bench.matrix(STATES, dimensions),
    gatesTransposed: bench.matrix(dimensions, STATES),
    ones: bench.matrix(1, dimensions),
    zeros: bench.matrix(1, STATES),
    /** A row for each step of the batch. `gated` holds a step's gate, and then its embedding's gradient. */
    states: perStep(STATES),
    statesGradient: perStep(STATES),
    embedded: perStep(dimensions),
    gated: perStep(dimensions),
  }
}

export class Learner {
  readonly #bench = new Workbench()
  readonly #pairs: Uint16Array
  /** The row of each step's pair. */
  readonly #pairRows = new Int32Array(BATCH_TEXTS * MAX_STEPS)
  readonly #at: ReturnType<typeof allocate>
  /** A row's controls are the common ones plus its own, so a term that is seldom seen acts as most terms do. */
  readonly #commonControls = new Float32Array(CONTROL_SIZE)
  readonly #commonGradient = new Float32Array(CONTROL_SIZE)
  readonly #ownControls: Rows
  readonly #stepControls = zeroRows(BATCH_TEXTS * MAX_STEPS, CONTROL_SIZE)
  readonly #controlsGradient = zeroRows(BATCH_TEXTS * MAX_STEPS, CONTROL_SIZE)
  readonly #squareSums: Record<'embeddings' | 'controls' | 'commonControls', Float64Array>

  /** `embeddings` are the terms' first ones. Each of `pairs` is the rows of two terms, and gets a row that starts empty. */
  constructor(embeddings: Rows, pairs: readonly Pair[], random: Random) {
    const at = allocate(this.#bench, embeddings.length + pairs.length, embeddings[0].length)
    this.#pairs = createFingerprintTable(pairs.length)
    for (const [place, [first, second]] of pairs.entries()) store(this.#pairs, first, second, embeddings.length + place)
    const noise = (spread: number) => (2 * random.next() - 1) * spread
    this.#at = at
    at.ones.views[0].fill(1)
    for (const [row, embedding] of embeddings.entries()) at.embeddings.views[row].set(embedding)
    for (const gate of at.gates.views) gate.set(gate.map(() => noise(FIRST_SPREAD.gates)))
    for (let control = 0; control < CONTROL_SIZE; control++) {
      if (isKept(control)) this.#commonControls[control] = (MOST_KEPT_AT_FIRST * (control % STATE_SIZE)) / STATE_SIZE
    }
    this.#ownControls = Array.from({ length: Math.min(CONTROL_ROWS, embeddings.length) }, () =>
      new Float32Array(CONTROL_SIZE).map((_, control) => (isKept(control) ? 0 : noise(FIRST_SPREAD.written))),
    )
    this.#squareSums = {
      embeddings: new Float64Array(embeddings.length + pairs.length).fill(FIRST_SQUARE_SUMS.embeddings),
      controls: new Float64Array(this.#ownControls.length).fill(FIRST_SQUARE_SUMS.controls),
      commonControls: new Float64Array(1).fill(FIRST_SQUARE_SUMS.controls),
    }
  }

  #controlRow(row: number): number {
    return row < this.#ownControls.length ? row : CLASSES.rareWord
  }

  #writeControls(to: Float32Array, row: number) {
    const [common, own] = [this.#commonControls, this.#ownControls[this.#controlRow(row)]]
    for (let at = 0; at < CONTROL_SIZE; at++) to[at] = clamp(common[at] + own[at], isKept(at) ? 0 : -1, 1)
  }

  /** The sum of each text, before it is scaled to unit length. `steps` has all of their steps, edges included. */
  #forward(texts: readonly Step[][]) {
    const { embeddings, embedded, gated, gates, states, ones } = this.#at
    const { kernel } = this.#bench
    const steps: Step[] = []
    const starts = [0]
    for (const text of texts) starts.push(steps.push(EDGE, ...text.slice(0, MAX_STEPS - 2), EDGE))
    for (let place = 0; place < steps.length; place++) {
      const { row, extra } = steps[place]
      this.#writeControls(this.#stepControls[place], row)
      if (extra) embedded.views[place].set(extra)
      else kernel.clear(rowAt(embedded, place), embedded.columns)
      this.#pairRows[place] = row === CLASSES.edge ? row : pairRowOf(this.#pairs, steps[place - 1].row, row)
      kernel.addScaled(rowAt(embedded, place), rowAt(embeddings, row), 1, embedded.columns)
      kernel.addScaled(rowAt(embedded, place), rowAt(embeddings, this.#pairRows[place]), 1, embedded.columns)
    }
    for (let text = 0; text < texts.length; text++) {
      this.#readStates(starts[text], starts[text + 1] - 1, 0)
      this.#readStates(starts[text + 1] - 1, starts[text], STATE_SIZE)
    }
    this.#bench.multiply(gated, repeated(ones, 0), states, gates, steps.length)

    const sums = zeroRows(texts.length, embedded.columns)
    for (const [text, sum] of sums.entries()) {
      for (let place = starts[text] + 1; place < starts[text + 1] - 1; place++) {
        const [embedding, gate] = [embedded.views[place], gated.views[place]]
        for (let at = 0; at < sum.length; at++) sum[at] += embedding[at] * gate[at]
      }
    }
    return { steps, starts, sums }
  }

  /** The state that begins at the column `first` reads from one edge to the other. */
  #readStates(from: number, to: number, first: number) {
    const states = this.#at.states.views
    const stride = Math.sign(to - from)
    states[from].fill(0, first, first + STATE_SIZE)
    for (let place = from; place !== to; place += stride) {
      const [state, next, controls] = [states[place], states[place + stride], this.#stepControls[place]]
      for (let at = 0; at < STATE_SIZE; at++) {
        const written = controls[2 * first + STATE_SIZE + at]
        next[first + at] = written + controls[2 * first + at] * (state[first + at] - written)
      }
    }
  }

  /** `#readStates` backward, through time. */
  #unreadStates(from: number, to: number, first: number) {
    const [states, gradients] = [this.#at.states.views, this.#at.statesGradient.views]
    const stride = Math.sign(to - from)
    this.#controlsGradient[to].fill(0, 2 * first, 2 * (first + STATE_SIZE))
    for (let place = to - stride; place !== from - stride; place -= stride) {
      const [state, gradient, ofNext] = [states[place], gradients[place], gradients[place + stride]]
      const [controls, ofControls] = [this.#stepControls[place], this.#controlsGradient[place]]
      for (let at = 0; at < STATE_SIZE; at++) {
        const kept = 2 * first + at
        ofControls[kept] = ofNext[first + at] * (state[first + at] - controls[kept + STATE_SIZE])
        ofControls[kept + STATE_SIZE] = ofNext[first + at] * (1 - controls[kept])
        gradient[first + at] += ofNext[first + at] * controls[kept]
      }
    }
  }

  /** The unit vectors of up to `BATCH_TEXTS` texts. */
  encode(texts: readonly Step[][]): Rows {
    return this.#forward(texts).sums.map((sum) => this.#unit(sum))
  }

  #unit(sum: Float32Array): Float32Array {
    const scale = 1 / (lengthOf(sum) || 1)
    const unit = new Float32Array(sum.length)
    for (let at = 0; at < sum.length; at++) unit[at] = sum[at] * scale
    return unit
  }

  /** One step down the loss, whose gradients must be at right angles to their vectors, as a cosine's is. */
  learn(texts: readonly Step[][], loss: Loss, pace: number) {
    const { embedded, gated, gates, gatesGradient, gatesTransposed, states, statesGradient, zeros } = this.#at
    const { kernel } = this.#bench
    const { steps, starts, sums } = this.#forward(texts)
    for (const [text, gradient] of loss(sums.map((sum) => this.#unit(sum))).entries()) {
      const scale = 1 / (lengthOf(sums[text]) || 1)
      for (let place = starts[text]; place < starts[text + 1]; place++) {
        const [embedding, gate] = [embedded.views[place], gated.views[place]]
        // Each becomes the gradient of the other.
        for (let at = 0; at < gradient.length; at++) {
          embedding[at] *= gradient[at] * scale
          gate[at] *= gradient[at] * scale
        }
      }
    }
    const length = (STATES * gates.stride) / FLOAT_BYTES
    kernel.transpose(gatesTransposed.at, gatesTransposed.stride, gates.at, gates.stride, STATES, gates.columns)
    this.#bench.multiply(statesGradient, repeated(zeros, 0), embedded, gatesTransposed, steps.length)
    kernel.clear(gatesGradient.at, length)
    this.#bench.addOuterProducts(gatesGradient, states, embedded, steps.length)
    kernel.adam(gates.at, gatesGradient.at, length, ADAM.meanRate, ADAM.squareRate, pace * RATES.gates, 1)

    for (let text = 0; text < texts.length; text++) {
      this.#unreadStates(starts[text], starts[text + 1] - 1, 0)
      this.#unreadStates(starts[text + 1] - 1, starts[text], STATE_SIZE)
    }
    this.#commonGradient.fill(0)
    for (let place = 0; place < steps.length; place++) {
      this.#updateEmbedding(steps[place].row, place, pace * RATES.embeddings)
      this.#updateEmbedding(this.#pairRows[place], place, pace * RATES.pairs)
      this.#updateControls(steps[place].row, place, pace)
    }
    const { commonControls } = this.#squareSums
    commonControls[0] += lengthOf(this.#commonGradient) ** 2
    const rate = (pace * RATES.commonControls) / Math.sqrt(commonControls[0])
    for (let at = 0; at < CONTROL_SIZE; at++) this.#commonControls[at] -= rate * this.#commonGradient[at]
  }

  #updateEmbedding(row: number, place: number, rate: number) {
    if (row === CLASSES.edge) return
    const { embeddings, gated } = this.#at
    const { kernel } = this.#bench
    const sums = this.#squareSums.embeddings
    const gradient = rowAt(gated, place)
    sums[row] += kernel.dot(gradient, gradient, gated.columns)
    kernel.addScaled(rowAt(embeddings, row), gradient, -rate / Math.sqrt(sums[row]), gated.columns)
  }

  #updateControls(row: number, place: number, pace: number) {
    const sums = this.#squareSums
    const controlRow = this.#controlRow(row)
    const [own, gradient, common] = [this.#ownControls[controlRow], this.#controlsGradient[place], this.#commonControls]
    sums.controls[controlRow] += lengthOf(gradient) ** 2
    const rate = (pace * RATES.controls) / Math.sqrt(sums.controls[controlRow])
    for (let at = 0; at < CONTROL_SIZE; at++) {
      own[at] = clamp(common[at] + own[at] - rate * gradient[at], isKept(at) ? 0 : -1, 1) - common[at]
      this.#commonGradient[at] += gradient[at]
    }
  }

  /** `largestCode` is how finely the embeddings are stored. */
  store(terms: string[], largestCode: number) {
    const { embeddings, gates } = this.#at
    const dimensions = embeddings.columns
    const codes = new Int8Array(embeddings.rows * dimensions)
    const scales = Float32Array.from(
      embeddings.views,
      (embedding, row) => quantize(embedding, codes.subarray(row * dimensions), largestCode) * lengthOf(embedding),
    )
    const controls = this.#ownControls.flatMap((_, row) => {
      const values = new Float32Array(CONTROL_SIZE)
      this.#writeControls(values, row)
      return Array.from(values, (value) => Math.round(value * CONTROL_UNIT))
    })
    return {
      dimensions,
      terms: packStringTable(terms),
      pairs: this.#pairs,
      codes,
      scales,
      controls: Int8Array.from(controls),
      gates: Float32Array.from(gates.views.flatMap((gate) => [...gate])),
    }
  }
}
