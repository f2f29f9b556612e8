/** The memory that the training threads share, and matrices in it. */
import { mapLayers, type Sizes } from '../../../functions/engine/network/format.ts'

export const FLOAT_BYTES = 4
const LINE_FLOATS = 16
const PAGE_BYTES = 1 << 16
const MOST_PAGES = 1 << 16
/** A row of `outputs` has its bias after its weights, and then zeros up to a width that the kernel takes. */
export const BIAS_COLUMNS = 8

export interface Shape extends Sizes {
  rowCount: number
}

/** Its address and the stride between its rows are in bytes. */
export interface Matrix {
  at: number
  stride: number
  rows: number
  columns: number
}

export const rowAt = ({ at, stride }: Matrix, row: number) => at + row * stride
export const rowsOf = (matrix: Matrix, first: number, rows: number): Matrix => ({
  ...matrix,
  at: rowAt(matrix, first),
  rows,
})
/** A matrix whose every row is the given one. */
export const repeated = (matrix: Matrix, row: number): Matrix => ({ ...rowsOf(matrix, row, 1), stride: 0 })
export const viewRow = ({ buffer }: WebAssembly.Memory, matrix: Matrix, row: number) =>
  new Float32Array(buffer, rowAt(matrix, row), matrix.columns)

export const createMemory = () => new WebAssembly.Memory({ initial: 0, maximum: MOST_PAGES, shared: true })

/** Hands out zeroed matrices from the end of a memory, which it grows. */
export class Allocator {
  readonly #memory: WebAssembly.Memory
  end: number

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory
    this.end = memory.buffer.byteLength
  }

  /** Rows lie an odd number of cache lines apart, or a column's values would compete for a few sets of the cache. */
  matrix(rows: number, columns: number): Matrix {
    const stride = (Math.ceil(columns / LINE_FLOATS) | 1) * LINE_FLOATS * FLOAT_BYTES
    const at = this.end
    this.end += rows * stride
    this.#memory.grow(Math.ceil(this.end / PAGE_BYTES) - this.#memory.buffer.byteLength / PAGE_BYTES)
    return { at, stride, rows, columns }
  }

  /** All layers in one run of `length` floats. A layer has a row for each input, and a last row of biases. */
  layers(sizes: Sizes) {
    const at = this.end
    const layers = mapLayers(sizes, ({ inputs, units }) => this.matrix(inputs + 1, units))
    return { at, length: (this.end - at) / FLOAT_BYTES, layers }
  }

  /** The weights, or their gradients. */
  weights(shape: Shape) {
    return {
      embeddings: this.matrix(shape.rowCount, shape.embeddingSize),
      outputs: this.matrix(shape.rowCount, shape.embeddingSize + BIAS_COLUMNS),
      dense: this.layers(shape),
    }
  }
}

/** All that training changes: the first `bytes` of the memory. */
export function allocateParameters(memory: WebAssembly.Memory, shape: Shape) {
  const allocator = new Allocator(memory)
  const weights = allocator.weights(shape)
  // Adam's means and mean squares, which the kernel finds right after the layers.
  allocator.layers(shape)
  allocator.layers(shape)
  const squareSums = { embeddings: allocator.matrix(1, shape.rowCount), outputs: allocator.matrix(1, shape.rowCount) }
  const stepCountAt = allocator.matrix(1, 1).at
  return { shape, ...weights, squareSums, stepCountAt, bytes: allocator.end }
}
export type Parameters = ReturnType<typeof allocateParameters>

export interface Kernel {
  multiply(...addressesAndSizes: number[]): void
  transpose(to: number, toStride: number, from: number, fromStride: number, rows: number, columns: number): void
  copy(to: number, from: number, length: number): void
  clear(to: number, length: number): void
  dot(a: number, b: number, length: number): number
  addScaled(to: number, from: number, factor: number, length: number): void
  scale(values: number, factor: number, length: number): void
  keepWherePositive(values: number, gates: number, length: number): void
  exponentiate(values: number, length: number): number
  stepForward(state: number, previous: number, gates: number, recurrent: number, size: number): void
  stepBackward(
    gradient: number,
    previousGradient: number,
    previous: number,
    gates: number,
    recurrent: number,
    size: number,
  ): void
  adam(
    weights: number,
    gradients: number,
    length: number,
    meanRate: number,
    squareRate: number,
    rate: number,
    kept: number,
  ): void
}
