/** The tables by which the kernel thins out common words and draws negatives. A chance is a share of 2^32 - 1. */
import { power } from '../../../functions/engine/structures/power.ts'
import { sum } from '../../support/arithmetic.ts'

const CERTAIN = 2 ** 32 - 1
/** Negatives follow the words' counts to this power (Mikolov and others, 2013). */
const NOISE_POWER = 0.75

/** The chance that each occurrence of a word is trained on, by word2vec's formula. */
export function keepChances(counts: Float64Array, subsample: number): Uint32Array {
  const threshold = subsample > 0 ? subsample * sum(counts) : Number.POSITIVE_INFINITY
  return Uint32Array.from(counts, (count) => Math.min(1, Math.sqrt(threshold / count) + threshold / count) * CERTAIN)
}

/** Walker's alias table, by Vose's method: for each word, the chance that it keeps its slot, then who else gets it. */
export function noiseTable(counts: Float64Array): Uint32Array {
  const weights = counts.map((count) => power(count, NOISE_POWER))
  const mean = sum(weights) / weights.length
  const table = new Uint32Array(weights.length * 2)
  const light: number[] = []
  const heavy: number[] = []
  const file = (word: number) => (weights[word] < mean ? light : heavy).push(word)
  for (const word of weights.keys()) file(word)

  for (let word = light.pop(); word !== undefined; word = light.pop()) {
    const donor = heavy.pop() ?? word
    table[word * 2] = (weights[word] / mean) * CERTAIN
    table[word * 2 + 1] = donor
    weights[donor] -= mean - weights[word]
    if (donor !== word) file(donor)
  }
  for (const word of heavy) table[word * 2 + 1] = word
  return table
}
