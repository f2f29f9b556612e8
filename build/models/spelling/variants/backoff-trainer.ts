/** Trains a back-off model from spellings that each have a fractional weight. */
import {
  type BackoffData,
  BackoffModel,
  type Observation,
  outcomeKey,
} from '../../../../functions/engine/spelling/variants/backoff-model.ts'
import { letterObservations, lettersOf } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import { sum } from '../../../support/arithmetic.ts'

/** Absolute discounting by a whole count, so that a word is no evidence for itself and only what recurs is learned. */
const DISCOUNT = 1
/** Added to each context's total, so that a context seen only a few times still leans on the shorter one. */
const BACKOFF_COUNT = 2
/** Most derivations end with almost no weight, and skipping their observations saves time. */
const NEGLIGIBLE_WEIGHT = 0.01

function packModel(countsByContext: Map<string, Map<string, number>>): BackoffData {
  const values = new Map<string, number>()
  for (const [context, counts] of countsByContext) {
    const total = sum(counts.values()) + BACKOFF_COUNT
    let backoffWeight = 1
    for (const [outcome, count] of counts) {
      if (count <= DISCOUNT) continue
      values.set(outcomeKey(context, outcome), (count - DISCOUNT) / total)
      backoffWeight -= (count - DISCOUNT) / total
    }
    if (backoffWeight < 1) values.set(context, backoffWeight)
  }
  return { keys: packStringTable([...values.keys()]), values: Float32Array.from(values.values()) }
}

export interface TrainedModel {
  data: BackoffData
  /** Of a spelling, given as the ids of its observations. */
  probabilityOf(ids: readonly number[]): number
}

/** Numbers the distinct observations of many spellings, so that each is counted and looked up once in each iteration. */
export class BackoffTrainer {
  readonly #observations: Observation[] = []
  readonly #ids = new Map<string, number>()

  idsOf(observations: Observation[]): number[] {
    return observations.map((observation) => {
      const key = outcomeKey(observation.contexts[observation.contexts.length - 1], observation.outcome)
      if (!this.#ids.has(key)) this.#ids.set(key, this.#observations.push(observation) - 1)
      return this.#ids.get(key) as number
    })
  }

  train(spellings: Iterable<readonly [ids: readonly number[], weight: number]>): TrainedModel {
    const weights = new Float64Array(this.#observations.length)
    for (const [ids, weight] of spellings) for (const id of ids) weights[id] += weight

    const countsByContext = new Map<string, Map<string, number>>()
    this.#observations.forEach(({ contexts, outcome }, id) => {
      if (weights[id] < NEGLIGIBLE_WEIGHT) return
      for (const context of contexts) {
        const counts = countsByContext.get(context) ?? new Map<string, number>()
        countsByContext.set(context, counts.set(outcome, (counts.get(outcome) ?? 0) + weights[id]))
      }
    })
    const data = packModel(countsByContext)
    const table = new BackoffModel(data)
    const cached = new Float64Array(this.#observations.length)
    const probabilityOf = (ids: readonly number[]) => {
      let product = 1
      for (const id of ids) {
        cached[id] ||= table.probabilityOf(this.#observations[id])
        product *= cached[id]
      }
      return product
    }
    return { data, probabilityOf }
  }
}

/** A letter n-gram model in which each word counts once. */
export function trainLetterModel(words: readonly string[]): BackoffData {
  const trainer = new BackoffTrainer()
  return trainer.train(words.map((word) => [trainer.idsOf(letterObservations(lettersOf(word))), 1])).data
}
