import { EMPTY_HASH, extendHash } from '../../functions/engine/structures/hash.ts'

/** Seeded, so that a fit can be repeated. */
export class Random {
  readonly #seed: number
  #draws = 0

  constructor(seed: number) {
    this.#seed = extendHash(EMPTY_HASH, seed)
  }

  /** From 0 up to 1. */
  next(): number {
    return (extendHash(extendHash(extendHash(this.#seed, ++this.#draws), 1), 2) >>> 0) / 2 ** 32
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit)
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)]
  }

  /** In proportion to the weights. */
  weighted<Item>(choices: readonly (readonly [item: Item, weight: number])[]): Item {
    let rest = this.next() * choices.reduce((sum, [, weight]) => sum + weight, 0)
    for (const [item, weight] of choices) {
      rest -= weight
      if (rest < 0) return item
    }
    return choices[0][0]
  }

  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1)
      ;[items[last], items[other]] = [items[other], items[last]]
    }
    return items
  }
}
