/**
 * Turns a text into a vector in the space of the word vectors. It is a sum of its terms' embeddings, each of which is
 * first multiplied, dimension by dimension, by a gate:
 *
 *     vector = Σ embedding(term) × (1 + [state before it, state after it] × gates)
 *
 * One small state reads the text forward and one backward, and each term's controls say how much of a state it keeps
 * and what it writes there. So a negation or a preposition can turn the words in its reach, whichever they are.
 * A common pair of terms, such as `sign up`, has an embedding too, which is added to its second term's.
 */
import type { Model } from '../model.ts'
import { lookUp } from '../structures/fingerprint-table.ts'
import { extendHash, hashText } from '../structures/hash.ts'
import { NOT_FOUND, StringTable } from '../structures/string-table.ts'
import { normalize } from './arithmetic.ts'
import { Conflicts } from './conflicts.ts'
import { CONTROL_SIZE, ENCODER_SHARD, type EncoderData, encoderFormat, STATE_SIZE } from './format.ts'
import { Addresses, instantiate, type Kernel } from './kernel.ts'

/** The first rows. A text begins and ends with `edge`, and a term without a row of its own has one of the others. */
export const CLASSES = { edge: 0, rareWord: 1, name: 2, number: 3 }
/** A longer text is read in pieces, whose vectors are added. */
export const MAX_STEPS = 128
/** The lengths of the vectors that tell names, and numbers, apart. A rare word's has a length of 1. */
const MARK_LENGTHS = { name: 0.8, number: 0.45 }
const NUMBER = /^[-+]?[\d.,:/]+$/
const STEP_FIELDS = 4
const FLOAT_BYTES = 4

/** The vector of a word that has no row, or whose row is overruled. */
export type VectorOf = (term: string, hasRow: boolean) => Float32Array | undefined

/** A term's embedding is a row, and for a term without one of its own, a vector that is added to its class's. */
export interface Step {
  row: number
  extra?: Float32Array
}

/** A direction of its own for any string, so that an unknown name or number is like itself and nothing else. */
export function markOf(term: string, dimensions: number, length: number): Float32Array {
  const mark = new Float32Array(dimensions)
  const size = length / Math.sqrt(dimensions)
  for (let at = 0, hash = hashText(term); at < dimensions; at++) {
    hash = extendHash(hash, at)
    mark[at] = hash < 0 ? -size : size
  }
  return mark
}

export function stepOf(term: string, terms: StringTable, vectorOf: VectorOf, dimensions: number): Step {
  const row = terms.idOf(term)
  const extra = vectorOf(term, row !== NOT_FOUND)
  if (extra) return { row: CLASSES.rareWord, extra }
  if (row !== NOT_FOUND) return { row }
  const kind = NUMBER.test(term) ? 'number' : 'name'
  return { row: CLASSES[kind], extra: markOf(term, dimensions, MARK_LENGTHS[kind]) }
}

/** The row of two terms in a row. For most it is the edge's, which is all zeros. */
export function pairRowOf(pairs: Uint16Array, first: number, second: number): number {
  const row = lookUp(pairs, first, second)
  return row === NOT_FOUND ? CLASSES.edge : row
}

function layOut({ codes, scales, controls, gates, dimensions }: EncoderData) {
  const memory = new Addresses()
  return {
    codes: memory.take(codes.byteLength),
    scales: memory.take(scales.byteLength),
    controls: memory.take(controls.byteLength),
    gates: memory.take(gates.byteLength),
    steps: memory.take(MAX_STEPS * STEP_FIELDS * Int32Array.BYTES_PER_ELEMENT),
    states: memory.take(MAX_STEPS * 2 * STATE_SIZE * FLOAT_BYTES),
    extras: memory.take(MAX_STEPS * dimensions * FLOAT_BYTES),
    sum: memory.take(dimensions * FLOAT_BYTES),
    end: memory.end,
  }
}

export class Encoder {
  readonly conflicts: Conflicts
  readonly #terms: StringTable
  readonly #pairs: Uint16Array
  readonly #controlRows: number
  readonly #at: ReturnType<typeof layOut>
  readonly #kernel: Kernel
  readonly #steps: Int32Array
  readonly #floats: Float32Array
  readonly #sum: Float32Array

  /** Copies all that it needs, so `data` can be freed. */
  constructor(data: EncoderData, module: WebAssembly.Module) {
    const { terms, dimensions } = data
    const at = layOut(data)
    const { kernel, buffer } = instantiate(module, at.end, { dimensions, codes: at.codes, scales: at.scales })
    this.#terms = new StringTable({
      text: terms.text.slice(),
      starts: terms.starts.slice(),
      slots: terms.slots.slice(),
    })
    this.#pairs = data.pairs.slice()
    this.conflicts = new Conflicts(data)
    this.#controlRows = data.controls.length / CONTROL_SIZE
    this.#at = at
    this.#kernel = kernel
    this.#steps = new Int32Array(buffer, at.steps, MAX_STEPS * STEP_FIELDS)
    this.#floats = new Float32Array(buffer)
    this.#sum = new Float32Array(buffer, at.sum, dimensions)
    new Int8Array(buffer).set(data.codes, at.codes)
    new Int8Array(buffer).set(data.controls, at.controls)
    this.#floats.set(data.scales, at.scales / FLOAT_BYTES)
    this.#floats.set(data.gates, at.gates / FLOAT_BYTES)
  }

  knows(term: string): boolean {
    return this.#terms.idOf(term) !== NOT_FOUND
  }

  /** The unit vector of at least one term. */
  encode(terms: readonly string[], vectorOf: VectorOf): Float32Array {
    const at = this.#at
    this.#sum.fill(0)
    for (let next = 0; next < terms.length; ) {
      let count = 0
      this.#setStep(count++, { row: CLASSES.edge })
      while (next < terms.length && count < MAX_STEPS - 1) {
        this.#setStep(count++, stepOf(terms[next++], this.#terms, vectorOf, this.#sum.length))
      }
      this.#setStep(count++, { row: CLASSES.edge })
      this.#kernel.readStates(at.states, at.steps, count)
      // The edges only start the states.
      const [firstState, firstStep] = [2 * STATE_SIZE * FLOAT_BYTES, STEP_FIELDS * Int32Array.BYTES_PER_ELEMENT]
      this.#kernel.addSteps(at.sum, at.states + firstState, at.gates, at.steps + firstStep, count - 2)
    }
    return normalize(this.#sum.slice())
  }

  #setStep(place: number, { row, extra }: Step) {
    const extraAt = extra ? this.#at.extras + place * extra.byteLength : 0
    if (extra) this.#floats.set(extra, extraAt / FLOAT_BYTES)
    this.#steps[place * STEP_FIELDS] = row
    this.#steps[place * STEP_FIELDS + 1] =
      this.#at.controls + (row < this.#controlRows ? row : CLASSES.rareWord) * CONTROL_SIZE
    this.#steps[place * STEP_FIELDS + 2] = extraAt
    this.#steps[place * STEP_FIELDS + 3] = place && pairRowOf(this.#pairs, this.#steps[(place - 1) * STEP_FIELDS], row)
  }
}

/** For `model.part`. Most models have none. */
export async function loadEncoder(model: Model): Promise<Encoder | undefined> {
  if (!model.has(ENCODER_SHARD)) return undefined
  return new Encoder(await model.read(encoderFormat, ENCODER_SHARD), model.kernels.scan)
}
