/**
 * Large vocabularies hold misspellings among their rare words and names. They come from careless text, so their
 * embeddings lean one way, which a logistic regression on the listed misspellings finds.
 */

import { FULL_SUSPICION } from '../../../../functions/engine/spelling/speller.ts'
import { LEVEL } from '../../../../functions/engine/spelling/traits.ts'
import { addScaled, dot } from '../../../../functions/engine/vectors/arithmetic.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'
import { type Embeddings, rowOf } from '../../../sources/vectors/embeddings.ts'
import { sum } from '../../../support/arithmetic.ts'
import type { Traits } from './traits.ts'
import { packWordValues } from './words.ts'

const FEWEST_EXAMPLES = 200
const EPOCHS = 4
const LEARNING_RATE = 0.02
/** Suspicion runs from none to full over this range of log odds. */
const LOG_ODDS = { none: -4.5, full: 0 }

export function packSuspects(embeddings: Embeddings, traits: Traits, misspellings: Misspelling[]): Uint16Array {
  const { words, dimensions } = embeddings
  const listed = new Set(misspellings.map(([typed]) => typed))
  const rows = words.flatMap((word, row) => (traits.has(word) && LEVEL.of(traits.get(word) ?? 0) === 0 ? [row] : []))
  const labels = rows.map((row) => Number(listed.has(words[row])))
  const positives = sum(labels)
  if (positives < FEWEST_EXAMPLES) return packWordValues([])

  const weights = new Float32Array(dimensions)
  let bias = Math.log(positives / rows.length)
  const logOddsOf = (vector: Float32Array) => bias + dot(weights, vector)
  // A large prime stride visits the rows out of their order of frequency.
  for (let step = 0, steps = EPOCHS * rows.length; step < steps; step++) {
    const example = (step * 1_000_003) % rows.length
    const vector = rowOf(embeddings, rows[example])
    const change = LEARNING_RATE * (1 - step / steps) * (labels[example] - 1 / (1 + Math.exp(-logOddsOf(vector))))
    addScaled(weights, vector, change)
    bias += change
  }

  return packWordValues(
    rows.flatMap((row) => {
      const suspicion = (logOddsOf(rowOf(embeddings, row)) - LOG_ODDS.none) / (LOG_ODDS.full - LOG_ODDS.none)
      return suspicion > 0 ? [[words[row], Math.round(Math.min(1, suspicion) * FULL_SUSPICION)]] : []
    }),
  )
}
