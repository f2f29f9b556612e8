/** Products of tall matrices, on the network trainer's kernel, and what is made of them. */
import { Matrix as Dense, EigenvalueDecomposition, SingularValueDecomposition, solve } from 'ml-matrix'
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { compileKernel } from '../../support/threads.ts'
import { Allocator, createMemory, FLOAT_BYTES, type Kernel, type Matrix, viewRow } from '../network/memory.ts'
import { type Rows, zeroRows } from '../vectors/rows.ts'

/** The rows of a tall matrix that are in the kernel's memory at once. */
const BLOCK_ROWS = 256
/** The kernel's matrices are a multiple of this wide. */
const COLUMN_STEP = 8
/** Added to the diagonal of a regression, as a share of its mean. */
const RIDGE = 0.05

/** A kernel with a memory of its own. */
export class Workbench {
  readonly #memory = createMemory()
  readonly #allocator = new Allocator(this.#memory)
  readonly kernel = new WebAssembly.Instance(compileKernel('network-training'), { env: { memory: this.#memory } })
    .exports as unknown as Kernel

  /** Zeroed, with a view of each row. */
  matrix(rows: number, columns: number): Matrix & { views: Rows } {
    const matrix = this.#allocator.matrix(rows, Math.ceil(columns / COLUMN_STEP) * COLUMN_STEP)
    const views = Array.from({ length: rows }, (_, row) => viewRow(this.#memory, { ...matrix, columns }, row))
    return { ...matrix, views }
  }

  /** to = base + the first `rows` of a, times b. */
  multiply(to: Matrix, base: Matrix, a: Matrix, b: Matrix, rows: number) {
    const operands = [to.at, to.stride, base.at, base.stride, a.at, a.stride, FLOAT_BYTES, b.at, b.stride]
    this.kernel.multiply(...operands, rows, to.columns, b.rows)
  }

  /** to += aᵀ × b, over the first `rows` of both. */
  addOuterProducts(to: Matrix, a: Matrix, b: Matrix, rows: number) {
    const operands = [to.at, to.stride, to.at, to.stride, a.at, FLOAT_BYTES, a.stride, b.at, b.stride]
    this.kernel.multiply(...operands, to.rows, to.columns, rows)
  }
}

function fill({ views }: { views: Rows }, rows: Rows, first = 0): number {
  const count = Math.min(views.length, rows.length - first)
  for (let row = 0; row < count; row++) views[row].set(rows[first + row])
  return count
}

/** rows × matrix. */
export function transform(rows: Rows, matrix: Rows): Rows {
  const bench = new Workbench()
  const columns = matrix[0].length
  const [block, factor] = [bench.matrix(BLOCK_ROWS, matrix.length), bench.matrix(matrix.length, columns)]
  const [product, zeros] = [bench.matrix(BLOCK_ROWS, columns), bench.matrix(BLOCK_ROWS, columns)]
  fill(factor, matrix)
  const result = zeroRows(rows.length, columns)
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    const count = fill(block, rows, first)
    bench.multiply(product, zeros, block, factor, count)
    for (let row = 0; row < count; row++) result[first + row].set(product.views[row])
  }
  return result
}

/** aᵀ × b. */
function crossProduct(a: Rows, b: Rows): Dense {
  const bench = new Workbench()
  const [left, right] = [a, b].map(([{ length }]) => bench.matrix(BLOCK_ROWS, length))
  const sums = bench.matrix(a[0].length, b[0].length)
  for (let first = 0; first < a.length; first += BLOCK_ROWS) {
    fill(right, b, first)
    bench.addOuterProducts(sums, left, right, fill(left, a, first))
  }
  return new Dense(sums.views.map((row) => Array.from(row)))
}

const toRows = (matrix: Dense): Rows => matrix.to2DArray().map((row) => Float32Array.from(row))

export const meanOf = (rows: Rows) =>
  rows.reduce((sum, row) => addScaled(sum, row, 1 / rows.length), new Float32Array(rows[0].length))

/** Maps onto the sample's `size` principal axes. A `whitening` of 1 gives them all one variance, and 0 leaves them. */
export function principalAxes(sample: Rows, size: number, whitening = 0): Rows {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(crossProduct(sample, sample), {
    assumeSymmetric: true,
  })
  const largest = [...realEigenvalues.keys()].reverse().slice(0, size)
  // An axis with nothing in it is left out, where whitening would blow its rounding errors up.
  const least = realEigenvalues[largest[0]] * 1e-6
  const gains = largest.map((axis) => (realEigenvalues[axis] > least ? realEigenvalues[axis] ** (-whitening / 2) : 0))
  return toRows(eigenvectorMatrix.subMatrixColumn(largest).mulRowVector(gains))
}

/** The linear map that takes the rows of `from` closest to those of `to`. */
export function regression(from: Rows, to: Rows): Rows {
  const gram = crossProduct(from, from)
  const ridge = Dense.eye(gram.rows, gram.rows, (RIDGE * gram.trace()) / gram.rows)
  return toRows(solve(gram.add(ridge), crossProduct(from, to)))
}

/** The rotation that does so, which changes no cosine (orthogonal Procrustes). */
export function rotation(from: Rows, to: Rows): Rows {
  const { leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(crossProduct(from, to))
  return toRows(leftSingularVectors.mmul(rightSingularVectors.transpose()))
}
