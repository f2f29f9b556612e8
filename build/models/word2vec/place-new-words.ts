import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { blend, lengthOf, normalize, quantize } from '../../../functions/engine/vectors/arithmetic.ts'
import { RowScan } from '../../../functions/engine/vectors/scan.ts'
import { loadKernels } from '../../artifacts/read.ts'
import { type Embeddings, rowOf } from '../../sources/vectors/embeddings.ts'

/** With the temperature below, further neighbours would weigh next to nothing. */
const NEIGHBOURS = 20
/** A neighbour that is less similar by this much counts 1/e as much. */
const TEMPERATURE = 0.1

/** Unit vectors about their mean, which in word2vec is large and the same for every word. */
function centredRows(embeddings: Embeddings): Float32Array[] {
  const rows = embeddings.words.map((_, row) => rowOf(embeddings, row).slice())
  const total = new Float32Array(embeddings.dimensions)
  for (const row of rows) addScaled(total, row, 1)
  return rows.map((row) => normalize(addScaled(row, total, -1 / rows.length)))
}

/**
 * Gives each new word of `space` the blend of the known words that are nearest to it in `afresh`, which has the same
 * words, trained from nothing. Trained directly against the known vectors, new words would huddle together instead.
 */
export function placeNewWords(space: Embeddings, afresh: Embeddings, isKnown: (row: number) => boolean) {
  const vectors = centredRows(afresh)
  const known = [...vectors.keys()].filter(isKnown)
  const scan = new RowScan(loadKernels().scan, known.length, afresh.dimensions)
  for (const [place, row] of known.entries()) {
    scan.scales[place] = quantize(vectors[row], scan.codes.subarray(place * afresh.dimensions))
  }
  scan.index()

  for (const [row, vector] of vectors.entries()) {
    if (isKnown(row)) continue
    const terms = scan
      .nearest(vector, NEIGHBOURS)
      .map((hit) => [rowOf(space, known[hit.row]), Math.exp(hit.similarity / TEMPERATURE)] as const)
    const length = lengthOf(terms[0][0])
    rowOf(space, row).set(blend(terms).map((value) => value * length))
  }
}
