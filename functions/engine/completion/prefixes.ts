/** The beginnings of words that some typed letters may stand for. */
import type { Keyboard } from '../spelling/channel/keyboard.ts'
import { narrow, type Range, visitNearPrefixes } from '../structures/prefix-search.ts'
import type { StringList } from '../structures/string-table.ts'
import { hasDigit, swapsOf } from '../text/name-parts.ts'

/** Words that begin alike, and minus the log probability that one of them is begun as it was typed. */
export interface Beginning extends Range {
  readonly cost: number
}

/** Of one wrong movement of a finger, of any other slip, and added for a slip in the first letter. */
const COSTS = { keystroke: 5.5, other: 7, atStart: 1 }
/** Fewer letters are one slip from too many words. */
const SHORTEST_MISTYPED = 3

/** Those of a sorted run of `list`, cheapest first. */
export function beginningsOf(typed: string, list: StringList, run: Range, keyboard: Keyboard): Beginning[] {
  const found = [{ ...narrow(list, run, [...typed]), cost: 0 }]
  const add = (range: Range, prefix: string) => {
    const slip = keyboard.keystrokeOf(typed, prefix) ? COSTS.keystroke : COSTS.other
    found.push({ ...range, cost: slip + (prefix[0] === typed[0] ? 0 : COSTS.atStart) })
  }
  // Any other slip in a code makes another code.
  if (hasDigit(typed)) for (const swap of swapsOf(typed)) add(narrow(list, run, [...swap]), swap)
  else if (typed.length >= SHORTEST_MISTYPED) visitNearPrefixes(list, run, typed, add)
  return found.filter(({ from, to }) => from < to).sort((a, b) => a.cost - b.cost)
}

/** The `limit` words of these beginnings with the best scores less their costs, each with its lowest cost. */
export function bestOf(beginnings: readonly Beginning[], limit: number, scoreOf: (place: number) => number) {
  const best: { place: number; cost: number; score: number }[] = []
  for (const { from, to, cost } of beginnings) {
    for (let place = from; place < to; place++) {
      const score = scoreOf(place) - cost
      if (score <= (best[limit - 1]?.score ?? -Infinity) || best.some((other) => other.place === place)) continue
      const at = best.findLastIndex((other) => other.score >= score) + 1
      best.splice(at, 0, { place, cost, score })
      best.length = Math.min(best.length, limit)
    }
  }
  return best
}

/** A way to finish a text: `replacement` takes the place of all from `start` on. */
export interface Ending {
  readonly start: number
  readonly replacement: string
  readonly logProb: number
  /** For a catalogue's term: whether the words before make it likelier. */
  readonly isSupported?: boolean
  /** For a catalogue's term: the phrases that go on from it, each with its share of the term's titles. */
  phrases?(): [rest: string, share: number][]
}
