/** Probabilities of outcomes in nested contexts, each smoothed towards the wider one. */
import type { SectionsOf } from '../../artifact/format.ts'
import { NOT_FOUND, StringTable, stringTableLayout } from '../../structures/string-table.ts'

/** A context's value is the share that it leaves to the wider one. An outcome's is the share that it takes there. */
export const chancesLayout = { keys: stringTableLayout, values: Float32Array }
export type ChancesData = SectionsOf<typeof chancesLayout>

export interface Choice {
  /** Widest first. */
  contexts: string[]
  outcome: string
  /** The outcome's probability before anything is learned. */
  prior: number
}

export const outcomeKey = (context: string, outcome: string) => `${context} ${outcome}`

export class Chances {
  readonly #keys: StringTable
  readonly #values: Float32Array

  constructor({ keys, values }: ChancesData) {
    this.#keys = new StringTable(keys)
    this.#values = values
  }

  of({ contexts, outcome, prior }: Choice): number {
    let probability = prior
    for (const context of contexts) {
      const contextId = this.#keys.idOf(context)
      if (contextId === NOT_FOUND) break
      const outcomeId = this.#keys.idOf(outcomeKey(context, outcome))
      probability = probability * this.#values[contextId] + (outcomeId === NOT_FOUND ? 0 : this.#values[outcomeId])
    }
    return probability
  }

  ofAll(choices: readonly Choice[]): number {
    return choices.reduce((product, choice) => product * this.of(choice), 1)
  }
}
