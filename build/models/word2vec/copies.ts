/**
 * Which rows each thread has a copy of. If all threads wrote to the busiest rows, their cache lines would travel at
 * every step, and on cores that share no cache a second thread would gain nothing.
 */
import type { Parts } from './parts.ts'
import type { Settings } from './settings.ts'

/**
 * Threads that correct the same error on their own copies correct it once each. Two overshoot by no more than the
 * error, but with more the error grows, and training can diverge. So more threads share every row.
 */
const THREADS_WITH_COPIES = 2
/** Above this learning rate, two overshoot far enough to spoil the vectors. */
const HIGHEST_RATE = 0.05
/** A row is merged after this many visits by one thread. */
export const VISITS_PER_MERGE = 32
/** A rarer row stays shared. What its copies learn after their last merge is dropped, and has to be next to nothing. */
const LEAST_VISITS = 16 * VISITS_PER_MERGE
/** Past this, a thread's copies crowd each other out of the cache. */
const MOST_COPIED_VALUES = 1 << 19

export interface Copies {
  /** For each input row and then each output row, the number of its copy, from 1. It is 0 for a row without one. */
  numbers: Uint32Array
  count: number
}

export function chooseCopies(counts: Float64Array, parts: Parts, settings: Settings): Copies {
  const { threads, learningRate, epochs, dimensions } = settings
  const numbers = new Uint32Array(parts.rowCount + counts.length)
  if (threads !== THREADS_WITH_COPIES || learningRate > HIGHEST_RATE) return { numbers, count: 0 }

  const uses = new Float64Array(numbers.length)
  uses.set(counts, parts.rowCount)
  for (const [word, count] of counts.entries()) {
    for (const row of parts.rows.subarray(parts.starts[word], parts.starts[word + 1])) uses[row] += count
  }
  const busiest = Uint32Array.from(uses.keys())
    .filter((row) => uses[row] * epochs >= LEAST_VISITS)
    .sort((a, b) => uses[b] - uses[a])
    .subarray(0, Math.floor(MOST_COPIED_VALUES / dimensions))
  for (const [place, row] of busiest.entries()) numbers[row] = place + 1
  return { numbers, count: busiest.length }
}
