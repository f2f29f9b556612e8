import { within } from '../engine/deadline.ts'
import { NearwordError } from '../engine/error.ts'
import { SharedLoads } from '../engine/shared-loads.ts'

export type WaitUntil = (work: Promise<unknown>) => void

/**
 * Loads shared between a Worker's requests. When the request that began a load ends, the runtime cancels the load: its
 * promise then throws at every waiter, or never settles. `waitUntil` prevents that for 30 s. If a load is cancelled all
 * the same, a waiter begins it again.
 */
export class RequestLoads extends SharedLoads {
  readonly #waitUntil: WaitUntil
  readonly #patienceMs: number

  constructor(waitUntil: WaitUntil, patienceMs: number) {
    super()
    this.#waitUntil = waitUntil
    this.#patienceMs = patienceMs
  }

  override async share<Value>(key: unknown, load: () => Promise<Value>): Promise<Value> {
    const theirs = this.pending.get(key)
    if (!theirs) {
      const mine = super.share(key, load)
      this.#waitUntil(mine.catch(() => {}))
      return mine
    }
    try {
      return (await within(this.#patienceMs, theirs)) as Value
    } catch (error) {
      if (error instanceof NearwordError) throw error
      this.forget(key, theirs)
      return this.share(key, load)
    }
  }
}
