import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { power } from '../../../functions/engine/structures/power.ts'
import { dot, normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { isZero, type Rows, zeroRows } from './rows.ts'

/** The covariance is estimated from the first rows, which are the commonest words. Rare words are mostly noise. */
const SAMPLE_ROWS = 30_000
/** 1 would give every direction the same variance. */
const STRENGTH = 0.7
/** Added to each variance, as a share of their mean, so that directions with nothing in them are not blown up. */
const VARIANCE_FLOOR = 0.02

/** A partial ZCA whitening matrix: the covariance to the power -STRENGTH / 2. It rescales without rotating. */
function whitening(centred: Rows, dimensions: number): Rows {
  const covariance = zeroRows(dimensions, dimensions)
  for (const row of centred) {
    for (let axis = 0; axis < dimensions; axis++) addScaled(covariance[axis], row, row[axis])
  }
  const { realEigenvalues: variances, eigenvectorMatrix: axes } = new EigenvalueDecomposition(
    covariance.map((row) => Array.from(row)),
    { assumeSymmetric: true },
  )
  const meanVariance = variances.reduce((sum, variance) => sum + variance) / dimensions
  const gains = variances.map((variance) => power(variance / meanVariance + VARIANCE_FLOOR, -STRENGTH / 2))
  const matrix = axes.mmul(Matrix.diag(gains)).mmul(axes.transpose())
  return matrix.to2DArray().map((row) => Float32Array.from(row))
}

/**
 * Subtracts the mean and evens out the variances, in place, leaving unit vectors. Unrelated words then have a
 * similarity near 0, and the signs of a row, which the search relies on, say as much as they can.
 */
export function whiten(rows: Rows) {
  const known = rows.filter((row) => !isZero(row)).map(normalize)
  const sample = known.slice(0, SAMPLE_ROWS)
  const dimensions = rows[0]?.length ?? 0
  // The covariance cannot be estimated from so few rows.
  if (sample.length <= dimensions) return

  const mean = sample.reduce((sum, row) => addScaled(sum, row, 1 / sample.length), new Float32Array(dimensions))
  for (const row of known) addScaled(row, mean, -1)
  const matrix = whitening(sample, dimensions)
  const product = new Float32Array(dimensions)
  for (const row of known) {
    for (let axis = 0; axis < dimensions; axis++) product[axis] = dot(matrix[axis], row)
    row.set(normalize(product))
  }
}
