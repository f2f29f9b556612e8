/** A small copy of the embeddings for the ranker: the commonest content words, on their main axes. */
import { FUNCTION_WORD_LOG_PROB, type LanguageModel } from '../../../../functions/engine/ngrams/language-model.ts'
import type { ContextShard } from '../../../../functions/engine/spelling/formats.ts'
import type { Lexicon } from '../../../../functions/engine/spelling/lexicon.ts'
import { CODE_SCALE } from '../../../../functions/engine/spelling/ranker/topics.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import { addScaled, dot, normalize } from '../../../../functions/engine/vectors/arithmetic.ts'
import { type Embeddings, rowOf } from '../../../sources/vectors/embeddings.ts'

const MAX_WORDS = 20_000
const MAX_DIMENSIONS = 32
const SAMPLED_WORDS = 5_000
const ITERATIONS = 20

/** The directions of greatest variance, by power iteration. `vectors` are centred. */
function mainAxes(vectors: Float32Array[], dimensions: number, count: number): Float32Array[] {
  const covariance = Array.from({ length: dimensions }, () => new Float32Array(dimensions))
  for (const vector of vectors) covariance.forEach((row, axis) => void addScaled(row, vector, vector[axis]))
  const axes: Float32Array[] = []
  while (axes.length < count) {
    let axis: Float32Array = covariance[axes.length]
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      const next = Float32Array.from(covariance, (row) => dot(row, axis))
      for (const earlier of axes) addScaled(next, earlier, -dot(next, earlier))
      axis = normalize(next)
    }
    axes.push(axis)
  }
  return axes
}

export function packTopics(
  embeddings: Embeddings,
  lexicon: Lexicon,
  model: LanguageModel,
): Pick<ContextShard, 'dimensions' | 'rows' | 'codes'> {
  const chosen = embeddings.words
    .map((word, row) => ({ id: lexicon.idOf(word), row }))
    .filter(({ id }) => id !== NOT_FOUND && model.unigram(id) < FUNCTION_WORD_LOG_PROB)
    .sort((a, b) => model.unigram(b.id) - model.unigram(a.id))
    .slice(0, MAX_WORDS)
  const vectors = chosen.map(({ row }) => normalize(rowOf(embeddings, row).slice()))
  const mean = new Float32Array(embeddings.dimensions)
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length)
  for (const vector of vectors) addScaled(vector, mean, -1)

  const dimensions = Math.min(MAX_DIMENSIONS, embeddings.dimensions)
  const axes = mainAxes(vectors.slice(0, SAMPLED_WORDS), embeddings.dimensions, dimensions)
  const rows = new Uint16Array(lexicon.size)
  const codes = new Int8Array((1 + chosen.length) * dimensions)
  chosen.forEach(({ id }, place) => {
    rows[id] = 1 + place
    const projected = normalize(Float32Array.from(axes, (axis) => dot(axis, vectors[place])))
    codes.set(
      projected.map((value) => Math.round(value * CODE_SCALE)),
      rows[id] * dimensions,
    )
  })
  return { dimensions, rows, codes }
}
