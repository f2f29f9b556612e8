/** What the encoder is trained toward. Each loss gives its gradient at each of a batch's unit vectors. */
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { sum } from '../../support/arithmetic.ts'
import { type Rows, zeroRows } from '../vectors/rows.ts'

export type Loss = (vectors: Rows) => Rows

/** The cosine with its target only has to keep a vector in the words' space. The order of its neighbours is what ranks. */
const WEIGHTS = { cosine: 0.3, neighbours: 3 }
/** Cosines are multiplied by this before the softmax. */
const SHARPNESS = 10
/** A text should be at least this like one that means the same, and at most this like its opposite. */
const TRIPLE = { same: 0.8, opposite: 0.6, weight: 0.5 }

/** A unit vector cannot move along itself, so that part of its gradient is dropped. */
const acrossEach = (vectors: Rows, gradients: Rows) =>
  gradients.map((gradient, at) => addScaled(gradient, vectors[at], -dot(gradient, vectors[at])))

/** For each vector, the softmax of its cosines with the others. */
function neighbourShares(vectors: Rows): Rows {
  const shares = zeroRows(vectors.length, vectors.length)
  for (let a = 0; a < vectors.length; a++) {
    for (let b = 0; b < a; b++) shares[a][b] = shares[b][a] = Math.exp(SHARPNESS * dot(vectors[a], vectors[b]))
  }
  for (const row of shares) addScaled(row, row, 1 / (sum(row) || 1) - 1)
  return shares
}

/** Draws each vector to its target, and its shares of neighbours to the target's, by their Kullback–Leibler divergence. */
export const imitationLoss =
  (targets: Rows): Loss =>
  (vectors) => {
    const [own, taught] = [neighbourShares(vectors), neighbourShares(targets)]
    const gradients = zeroRows(vectors.length, vectors[0].length)
    for (const [a, gradient] of gradients.entries()) {
      addScaled(gradient, targets[a], -WEIGHTS.cosine)
      for (let b = 0; b < vectors.length; b++) {
        addScaled(gradient, vectors[b], WEIGHTS.neighbours * (own[a][b] - taught[a][b] + own[b][a] - taught[b][a]))
      }
    }
    return acrossEach(vectors, gradients)
  }

/** Two hinges for each three vectors: a text, one that means the same, and its opposite. */
export const tripleLoss: Loss = (vectors) => {
  const gradients = zeroRows(vectors.length, vectors[0].length)
  const push = (a: number, b: number, weight: number) => {
    addScaled(gradients[a], vectors[b], weight)
    addScaled(gradients[b], vectors[a], weight)
  }
  for (let text = 0; text < vectors.length; text += 3) {
    if (dot(vectors[text], vectors[text + 1]) < TRIPLE.same) push(text, text + 1, -TRIPLE.weight)
    if (dot(vectors[text], vectors[text + 2]) > TRIPLE.opposite) push(text, text + 2, TRIPLE.weight)
  }
  return acrossEach(vectors, gradients)
}
