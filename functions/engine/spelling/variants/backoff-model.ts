/** An interpolated back-off model: an outcome's probability in a context is smoothed towards that in a shorter one. */
import type { SectionsOf } from '../../artifact/format.ts'
import { NOT_FOUND, StringTable, stringTableLayout } from '../../structures/string-table.ts'

/** A context's key holds its back-off weight. The key of an outcome in a context holds its discounted probability. */
export const backoffLayout = { keys: stringTableLayout, values: Float32Array }
export type BackoffData = SectionsOf<typeof backoffLayout>

/** One thing to predict: a word's next letter, or what becomes of a letter when the word is respelled. */
export interface Observation {
  /** Shortest first. */
  contexts: string[]
  outcome: string
  /** The outcome's probability before anything is learned. */
  prior: number
}

export const outcomeKey = (context: string, outcome: string) => `${context} ${outcome}`

export class BackoffModel {
  readonly #keys: StringTable
  readonly #values: Float32Array

  constructor({ keys, values }: BackoffData) {
    this.#keys = new StringTable(keys)
    this.#values = values
  }

  probabilityOf({ contexts, outcome, prior }: Observation): number {
    let probability = prior
    for (const context of contexts) {
      const contextId = this.#keys.idOf(context)
      if (contextId === NOT_FOUND) break
      const outcomeId = this.#keys.idOf(outcomeKey(context, outcome))
      probability = probability * this.#values[contextId] + (outcomeId === NOT_FOUND ? 0 : this.#values[outcomeId])
    }
    return probability
  }

  probabilityOfAll(observations: readonly Observation[]): number {
    return observations.reduce((product, observation) => product * this.probabilityOf(observation), 1)
  }
}
