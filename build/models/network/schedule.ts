import { FIRST_PREDICTED } from '../../../functions/engine/network/symbols.ts'
import type { Passages } from './batches.ts'

export const DIRECTIONS = ['forward', 'backward'] as const
export type Direction = (typeof DIRECTIONS)[number]

/**
 * A slice in the order in which a GRU reads it: the first symbol of every passage, then every second one, and so on.
 * Passages come longest first, so each step goes on from the first rows of the step before.
 */
export interface Schedule {
  /** Step `t` has the rows from `stepStarts[t]` up to `stepStarts[t + 1]`. */
  stepStarts: number[]
  /** The symbol that each row reads. */
  symbols: Record<Direction, number[]>
  /** For each word to predict, its place in the slice and the rows of the states beside it. */
  gaps: ({ place: number } & Record<Direction, number>)[]
}

export function scheduleOf({ starts, context, targets }: Passages): Schedule {
  const schedule: Schedule = { stepStarts: [0], symbols: { forward: [], backward: [] }, gaps: [] }
  const { stepStarts, symbols, gaps } = schedule
  const stepsOf = (passage: number) => starts[passage + 1] - starts[passage] - 2
  for (let step = 0; step < stepsOf(0); step++) {
    for (let passage = 0; passage < starts.length - 1 && step < stepsOf(passage); passage++) {
      symbols.forward.push(context[starts[passage] + step])
      symbols.backward.push(context[starts[passage + 1] - 1 - step])
    }
    stepStarts.push(symbols.forward.length)
  }
  for (let passage = 0; passage < starts.length - 1; passage++) {
    for (let step = 0, steps = stepsOf(passage); step < steps; step++) {
      const place = starts[passage] + step + 1
      if (targets[place] < FIRST_PREDICTED) continue
      gaps.push({ place, forward: stepStarts[step] + passage, backward: stepStarts[steps - 1 - step] + passage })
    }
  }
  return schedule
}
