import { rowOf } from '../../../build/sources/vectors/embeddings.ts'
import { evalLines } from '../measure.ts'

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0)
export const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))

/** Centred on zero. Equal values share the mean of their ranks. */
function ranksOf(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2)
}

export const spearman = (a, b) => cosine(ranksOf(a), ranksOf(b))

/** Spearman's correlation with people's scores, over the pairs of a similarity set whose words have vectors. */
export function similarityScore(embeddings, set) {
  const rows = new Map(embeddings.words.map((word, row) => [word, rowOf(embeddings, row)]))
  const pairs = evalLines('similarity', `${set}.tsv`)
    .map((line) => line.toLowerCase().split('\t'))
    .filter(([a, b, score]) => rows.has(a) && rows.has(b) && Number.isFinite(Number(score)))
  const found = pairs.map(([a, b]) => cosine(rows.get(a), rows.get(b)))
  return spearman(
    found,
    pairs.map(([, , score]) => Number(score)),
  )
}
