/** A network's first weights, and its weights to and from the stored format. */
import { EigenvalueDecomposition } from 'ml-matrix'
import {
  mapLayers,
  type NetworkData,
  type QuantisedLayer,
  type QuantisedRows,
} from '../../../functions/engine/network/format.ts'
import { FIRST_PREDICTED, RARE } from '../../../functions/engine/network/symbols.ts'
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { packStringTable } from '../../../functions/engine/structures/string-table.ts'
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { type Embeddings, rowOf, rowsByWord } from '../../sources/vectors/embeddings.ts'
import { sum } from '../../support/arithmetic.ts'
import { InputError } from '../../support/error.ts'
import { Random } from '../../support/random.ts'
import { FLOAT_BYTES, type Matrix, type Parameters, rowAt, viewRow } from './memory.ts'
import type { TrainingText } from './text.ts'

const LARGEST_CODE = 127
/** The root mean square of a first embedding, and of a first output row. */
const EMBEDDING_SPREAD = 0.5
const OUTPUT_SPREAD = 0.15
/** A row that no vector gives a meaning starts smaller, so that what it learns soon outweighs its noise. */
const NOISE_SHARE = 0.3
/** Adagrad's sums start at about ten words' squared gradients, so that a row's first word does not throw it. */
const FIRST_SQUARE_SUMS = { embeddings: 0.05, outputs: 2 }
/** The bias of the rows that are never predicted. */
const NEVER = -30
/** The commonest words are enough to find the principal axes. */
const AXIS_SAMPLE = 5000

/** The words' vectors on their `size` principal axes, each with a root mean square of 1. */
function reduce(vectors: Embeddings, words: string[], size: number): (Float32Array | undefined)[] {
  const rowsOfWords = rowsByWord(vectors)
  const rows = words.map((word) => {
    const row = rowsOfWords.get(word)
    return row === undefined ? undefined : rowOf(vectors, row).slice()
  })
  const found = rows.filter((row) => row !== undefined)
  if (found.length === 0) throw new InputError("The vectors have none of the corpus's words.")
  const sample = found.slice(0, AXIS_SAMPLE)
  const zeros = (): Float32Array => new Float32Array(vectors.dimensions)
  const mean = sample.reduce((total, row) => addScaled(total, row, 1 / sample.length), zeros())
  for (const row of found) addScaled(row, mean, -1)
  const covariance = Array.from(mean, (_, axis) => [
    ...sample.reduce((total, row) => addScaled(total, row, row[axis]), zeros()),
  ])
  const { eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true })
  const axes = eigenvectorMatrix
    .transpose()
    .to2DArray()
    .reverse()
    .slice(0, size)
    .map((axis) => Float32Array.from(axis))
  return rows.map((row) => {
    const reduced = row && Float32Array.from(axes, (axis) => dot(axis, row))
    const spread = reduced ? Math.sqrt(dot(reduced, reduced) / reduced.length) : 0
    return spread > 0 ? reduced?.map((value) => value / spread) : undefined
  })
}

function dequantise({ codes, scales }: QuantisedRows, row: number): Float32Array {
  const size = codes.length / scales.length
  return new Float32Array(codes.subarray(row * size, (row + 1) * size)).map((code) => code * scales[row])
}

function quantise(rowCount: number, size: number, weightAt: (row: number, column: number) => number): QuantisedRows {
  const codes = new Int8Array(rowCount * size)
  const scales = new Float32Array(rowCount)
  for (let row = 0; row < rowCount; row++) {
    let largest = 0
    for (let column = 0; column < size; column++) largest = Math.max(largest, Math.abs(weightAt(row, column)))
    if (!Number.isFinite(largest)) throw new InputError('Training diverged. Lower the learning rate.')
    scales[row] = largest / LARGEST_CODE
    for (let column = 0; column < size; column++)
      codes[row * size + column] = Math.round(weightAt(row, column) / scales[row])
  }
  return { codes, scales }
}

export class Weights {
  readonly #memory: WebAssembly.Memory
  readonly #parameters: Parameters

  constructor(memory: WebAssembly.Memory, parameters: Parameters) {
    this.#memory = memory
    this.#parameters = parameters
  }

  /** Random layers, rows from `vectors` where it has them, and biases that predict each word's frequency. */
  initialise({ words, counts }: Pick<TrainingText, 'words' | 'counts'>, seed: number, vectors?: Embeddings) {
    const { shape, embeddings, outputs, dense } = this.#parameters
    const random = new Random(seed)
    const noise = (length: number, spread: number) =>
      new Float32Array(length).map(() => (2 * random.next() - 1) * Math.sqrt(3) * spread)
    const known = vectors && reduce(vectors, words, shape.embeddingSize)
    const total = sum(counts) + counts.length
    for (const row of words.keys()) {
      const vector = noise(shape.embeddingSize, NOISE_SHARE)
      vector.set(known?.[row] ?? [])
      this.#row(embeddings, row).set(vector.map((value) => value * EMBEDDING_SPREAD))
      this.#row(outputs, row).set(vector.map((value) => value * OUTPUT_SPREAD))
      this.#row(outputs, row)[shape.embeddingSize] = row < FIRST_PREDICTED ? NEVER : Math.log((counts[row] + 1) / total)
    }
    mapLayers(shape, ({ inputs, units }, name) => {
      for (let input = 0; input < inputs; input++)
        this.#row(dense.layers[name], input).set(noise(units, 1 / Math.sqrt(inputs)))
    })
    this.#startSums()
  }

  /** Goes on from a trained network. A word that it lacks starts as a rare word, with its share of all rare words. */
  load(network: NetworkData, counts: Float64Array) {
    const { shape, embeddings, outputs, dense } = this.#parameters
    const oldRows = network.outputs.scales.length
    const rareCount = counts[RARE] + sum(counts.subarray(oldRows))
    for (let row = 0; row < shape.rowCount; row++) {
      const source = row < oldRows ? row : RARE
      const logShare = row < oldRows ? 0 : Math.log(counts[row] / rareCount)
      this.#row(embeddings, row).set(dequantise(network.embeddings, source))
      this.#row(outputs, row).set(dequantise(network.outputs, source))
      this.#row(outputs, row)[shape.embeddingSize] = network.outputs.biases[source] + logShare
    }
    mapLayers(shape, ({ inputs, units }, name) => {
      const rows = Array.from({ length: inputs + 1 }, (_, input) => this.#row(dense.layers[name], input))
      for (let unit = 0; unit < units; unit++) {
        dequantise(network.layers[name], unit).forEach((weight, input) => {
          rows[input][unit] = weight
        })
      }
      rows[inputs].set(network.layers[name].biases)
    })
    this.#startSums()
  }

  quantise(words: string[], record: Pick<NetworkData, 'command' | 'wordsSeen'>): NetworkData {
    const { shape, embeddings, outputs, dense } = this.#parameters
    const { rowCount, ...sizes } = shape
    const floats = new Float32Array(this.#memory.buffer)
    const weightsOf = (matrix: Matrix) => (row: number, column: number) =>
      floats[rowAt(matrix, row) / FLOAT_BYTES + column]
    const layerOf = (
      units: number,
      inputs: number,
      weightAt: (unit: number, input: number) => number,
    ): QuantisedLayer => ({
      ...quantise(units, inputs, weightAt),
      biases: Float32Array.from({ length: units }, (_, unit) => weightAt(unit, inputs)),
    })
    return {
      ...sizes,
      ...record,
      words: packStringTable(words),
      embeddings: quantise(rowCount, sizes.embeddingSize, weightsOf(embeddings)),
      outputs: layerOf(rowCount, sizes.embeddingSize, weightsOf(outputs)),
      layers: mapLayers(sizes, ({ inputs, units }, name) => {
        const weightAt = weightsOf(dense.layers[name])
        return layerOf(units, inputs, (unit, input) => weightAt(input, unit))
      }),
    }
  }

  #startSums() {
    const { squareSums } = this.#parameters
    this.#row(squareSums.embeddings, 0).fill(FIRST_SQUARE_SUMS.embeddings)
    this.#row(squareSums.outputs, 0).fill(FIRST_SQUARE_SUMS.outputs)
  }

  #row(matrix: Matrix, row: number) {
    return viewRow(this.#memory, matrix, row)
  }
}
