/** Counts which pairs of words have a hyphen between them, and how often they have a space instead. */
import { tokenize } from '../../../../functions/engine/text/tokenize.ts'

/** Added to a pair's uses with a space, so that a pair that was seen once is not certain. */
const EXTRA_SPACES = 0.5
/** Only a pair that is this often written in each way is worth telling apart by its neighbours. */
const AMBIGUOUS_USES = 3
/** A neighbour's counts are smoothed with this many uses at the pair's own odds. */
const EXTRA_USES = 2
/** A smaller change in log odds is not worth storing. */
const SMALLEST_SHIFT = 0.7

interface Uses {
  hyphens: number
  spaces: number
  /** Up to the minimum. */
  sources: Set<string>
}

function forEachPair(
  text: string,
  visit: (pair: string, isHyphenated: boolean, before: string, after: string) => void,
) {
  const tokens = tokenize(text)
  for (let at = 1; at < tokens.length; at++) {
    const [first, second] = [tokens[at - 1], tokens[at]]
    const gap = text.slice(first.end, second.start)
    if (first.key && second.key && (gap === '-' || gap === ' '))
      visit(`${first.key}-${second.key}`, gap === '-', tokens[at - 2]?.key ?? '', tokens[at + 1]?.key ?? '')
  }
}

/** It reads the text twice, since to count every pair with a space would take far more memory. */
export class HyphenCounter {
  readonly #minCount: number
  readonly #pairs = new Map<string, Uses & { contexts: Map<string, Uses> }>()

  /** What fewer than `minCount` messages or writers have is left out. */
  constructor(minCount: number) {
    this.#minCount = minCount
  }

  findPairs(text: string) {
    if (!text.includes('-')) return
    forEachPair(text, (pair, isHyphenated) => {
      if (isHyphenated && !this.#pairs.has(pair))
        this.#pairs.set(structuredClone(pair), { hyphens: 0, spaces: 0, sources: new Set(), contexts: new Map() })
    })
  }

  countUses(text: string, source = text) {
    forEachPair(text, (pair, isHyphenated, before, after) => {
      const own = this.#pairs.get(pair)
      if (!own) return
      const inContext = [`${before} ${pair}`, `${pair} ${after}`].map((key) => {
        const uses = own.contexts.get(key) ?? { hyphens: 0, spaces: 0, sources: new Set<string>() }
        own.contexts.set(key, uses)
        return uses
      })
      for (const uses of [own, ...inContext]) {
        uses[isHyphenated ? 'hyphens' : 'spaces']++
        if (uses.sources.size < this.#minCount && (isHyphenated || uses !== own)) uses.sources.add(source)
      }
    })
  }

  logOdds(): Map<string, number> {
    const found = new Map<string, number>()
    const isShared = ({ sources }: Uses) => sources.size >= this.#minCount
    for (const [pair, own] of this.#pairs) {
      if (!isShared(own)) continue
      const logOdds = Math.log(own.hyphens / (own.spaces + EXTRA_SPACES))
      found.set(pair, logOdds)
      if (Math.min(own.hyphens, own.spaces) < AMBIGUOUS_USES) continue
      const share = own.hyphens / (own.hyphens + own.spaces)
      for (const [key, uses] of own.contexts) {
        const shift = Math.log((uses.hyphens + EXTRA_USES * share) / (uses.spaces + EXTRA_USES * (1 - share))) - logOdds
        if (isShared(uses) && uses.hyphens + uses.spaces > 1 && Math.abs(shift) >= SMALLEST_SHIFT) found.set(key, shift)
      }
    }
    return found
  }
}
