import type { Model } from '../engine/model.ts'

/** Fewer than the reads that may run at once, which leaves room for those that a request is waiting on. */
const CONCURRENT_STEPS = 4

/**
 * Repeats on `model` the loads in another release's history, and begins none after `stopAt`. Returns whether it
 * finished. The model keeps what was loaded, so another call carries on from there.
 */
export async function warm(model: Model, history: ReturnType<Model['history']>, stopAt: number): Promise<boolean> {
  // Shards that a part copies are read first. Read beside that part, they would arrive too late for it and stay in memory.
  for (const steps of [history.filter((step) => 'shard' in step), history.filter((step) => 'load' in step)]) {
    const takeSteps = async () => {
      while (steps.length > 0 && Date.now() < stopAt) await model.warm(steps.splice(0, 1))
    }
    await Promise.all(Array.from({ length: CONCURRENT_STEPS }, takeSteps))
    if (steps.length > 0) return false
  }
  return true
}
