import {
  Chances,
  type ChancesData,
  type Choice,
  outcomeKey,
} from '../../../../functions/engine/spelling/variants/chances.ts'
import { packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import { sum } from '../../../support/arithmetic.ts'

/** Taken from each outcome's count, so that a word is no evidence for itself: only what recurs is learned. */
const DISCOUNT = 1
/** How many observations the wider context counts for. */
const WIDER_WEIGHT = 2
const NEGLIGIBLE_WEIGHT = 0.01

function packChances(countsByContext: Map<string, Map<string, number>>): ChancesData {
  const values = new Map<string, number>()
  for (const [context, counts] of countsByContext) {
    const total = sum(counts.values()) + WIDER_WEIGHT
    let left = 1
    for (const [outcome, count] of counts) {
      if (count <= DISCOUNT) continue
      values.set(outcomeKey(context, outcome), (count - DISCOUNT) / total)
      left -= (count - DISCOUNT) / total
    }
    if (left < 1) values.set(context, left)
  }
  return { keys: packStringTable([...values.keys()]), values: Float32Array.from(values.values()) }
}

export interface LearnedChances {
  data: ChancesData
  /** Of a spelling, given as the ids of its choices. */
  chanceOf(ids: readonly number[]): number
}

/** Numbers the distinct choices of many spellings, so that each is counted and looked up once a round. */
export class ChoiceList {
  readonly #choices: Choice[] = []
  readonly #ids = new Map<string, number>()

  idsOf(choices: Choice[]): number[] {
    return choices.map((choice) => {
      const key = outcomeKey(choice.contexts[choice.contexts.length - 1], choice.outcome)
      if (!this.#ids.has(key)) this.#ids.set(key, this.#choices.push(choice) - 1)
      return this.#ids.get(key) as number
    })
  }

  learn(spellings: Iterable<readonly [ids: readonly number[], weight: number]>): LearnedChances {
    const weights = new Float64Array(this.#choices.length)
    for (const [ids, weight] of spellings) for (const id of ids) weights[id] += weight

    const countsByContext = new Map<string, Map<string, number>>()
    this.#choices.forEach(({ contexts, outcome }, id) => {
      if (weights[id] < NEGLIGIBLE_WEIGHT) return
      for (const context of contexts) {
        const counts = countsByContext.get(context) ?? new Map<string, number>()
        countsByContext.set(context, counts.set(outcome, (counts.get(outcome) ?? 0) + weights[id]))
      }
    })
    const data = packChances(countsByContext)
    const table = new Chances(data)
    const chances = new Float64Array(this.#choices.length)
    const chanceOf = (ids: readonly number[]) => {
      let product = 1
      for (const id of ids) {
        chances[id] ||= table.of(this.#choices[id])
        product *= chances[id]
      }
      return product
    }
    return { data, chanceOf }
  }
}
