import { CONCURRENT_READS } from '../engine/artifact/pointer.ts'
import { within } from '../engine/deadline.ts'

/**
 * Starts at most six KV reads at a time, in order, and times each from its own start. The queue is the isolate's,
 * since its requests share their loads.
 */
export class ReadQueue {
  /** A read dies with its request, and then never gives up its place. So a place lapses at the read's deadline. */
  readonly #running = new Set<{ deadline: number }>()
  readonly #wakers: (() => void)[] = []

  /** How many reads would start at once. */
  get vacancies(): number {
    return CONCURRENT_READS - this.#running.size
  }

  async run<Value>(timeoutMs: number, read: () => Promise<Value>): Promise<Value> {
    while (this.vacancies === 0) await this.#vacancy()
    const place = { deadline: Date.now() + timeoutMs }
    this.#running.add(place)
    try {
      return await within(timeoutMs, read())
    } finally {
      this.#running.delete(place)
      // Every waiter is woken, because the first may belong to a request that has ended.
      for (const wake of this.#wakers.splice(0)) wake()
    }
  }

  async #vacancy() {
    const [soonest] = Array.from(this.#running).sort((a, b) => a.deadline - b.deadline)
    const woken = new Promise<void>((wake) => this.#wakers.push(wake))
    await within(soonest.deadline - Date.now(), woken).catch(() => this.#running.delete(soonest))
  }
}
