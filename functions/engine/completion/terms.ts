/** Finishes a query with a catalogue's terms and phrases. */
import { HISTORY } from '../catalogue/catalogue.ts'
import { GAPS, gapIn, termIn } from '../catalogue/format.ts'
import type { Keyboard } from '../spelling/channel/keyboard.ts'
import type { QueryDecoder } from '../spelling/own/query-decoder.ts'
import { SPACE_COST } from '../spelling/own/term-search.ts'
import { narrow } from '../structures/prefix-search.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import { joinKeys, type Part } from '../text/name-parts.ts'
import { type Beginning, beginningsOf, bestOf, type Ending } from './prefixes.ts'

/** So many terms are judged by all the earlier words, beyond those that are asked for. */
const SHORTLIST = 7
/** For the shortlist: what it is worth to share a title with the last word. */
const COMPANION_LOG_ODDS = 8
/** Of a word in a query that the catalogue lacks. */
const OTHER_WORD_LOG_PROB = -12
/** In terms after the one that is finished. A longer phrase no longer fits a search box. */
const LONGEST_PHRASE = 5

export class TermCompleter {
  readonly #queries: QueryDecoder
  readonly #keyboard: Keyboard

  constructor(queries: QueryDecoder, keyboard: Keyboard) {
    this.#queries = queries
    this.#keyboard = keyboard
  }

  /** The last few of these parts that the catalogue has. */
  historyOf(parts: readonly Part[]): number[] {
    const { catalogue, search } = this.#queries
    const termOf = ({ key }: Part) => {
      const term = catalogue.keys.idOf(key)
      return term === NOT_FOUND ? search.inflectedTerm(key) : term
    }
    return parts
      .slice(-HISTORY)
      .map(termOf)
      .filter((term) => term !== NOT_FOUND)
  }

  /** For the last of `parts`, which is empty if the next term is wanted. */
  endings(text: string, parts: readonly Part[], limit: number): Ending[] {
    const { catalogue } = this.#queries
    const { keys, runs } = catalogue
    const [last, before] = parts.toReversed()
    const history = this.historyOf(parts.slice(0, -1))
    const exactly = (key: string, cost: number) => runs.map((run) => ({ ...narrow(keys, run, [...key]), cost }))
    const finish = (beginnings: Beginning[], earlier: number[], start: number, lead = '', logProbSoFar = 0) => {
      const size = beginnings.reduce((count, { from, to }) => count + to - from, 0)
      if (size === 0) return []
      const isCrowded = earlier.length > 0 && size > limit + SHORTLIST
      const companions = isCrowded ? catalogue.companionsOf(earlier[earlier.length - 1]) : undefined
      const isCompanion = (term: number) => companions?.has(term) ?? false
      const roughScore = (term: number) =>
        Math.log(catalogue.count(term)) + (isCompanion(term) ? COMPANION_LOG_ODDS : 0)
      return bestOf(beginnings, limit + SHORTLIST, roughScore).flatMap(({ place: term, cost }) => {
        const previous = earlier[earlier.length - 1]
        if (this.#queries.search.isObscene(term) || (lead && catalogue.countPair(previous, term) === 0)) return []
        const written = lead
          ? lead + catalogue.gapBetween(previous, term) + this.#queries.write(term, '')
          : this.#queries.write(term, text.slice(start))
        const logProb = logProbSoFar + catalogue.logProb(earlier, term) - cost
        const isSupported = earlier.length > 0 && logProb > catalogue.logProb([], term)
        return { start, replacement: written, logProb, isSupported, phrases: () => this.#phrasesAfter(earlier, term) }
      })
    }

    if (last.key === '') {
      const followers = history.slice(-1).flatMap((term) => catalogue.continuations(history.slice(0, -1), term, 1))
      const terms = new Set(followers.flatMap((entries) => Array.from(entries, termIn)))
      return finish(
        Array.from(terms, (term) => ({ from: term, to: term + 1, depth: 0, cost: 0 })),
        history,
        last.start,
      )
    }

    const beginnings = runs.flatMap((run) => beginningsOf(last.key, keys, run, this.#keyboard))
    const endings: Ending[] = finish(
      beginnings.sort((a, b) => a.cost - b.cost),
      history,
      last.start,
    )
    if (before) {
      // The word before is already paid for in the other endings.
      const earlier = this.historyOf(parts.slice(0, -2))
      const own = keys.idOf(before.key)
      const paid = own === NOT_FOUND ? OTHER_WORD_LOG_PROB : catalogue.logProb(earlier, own)
      const joined = exactly(joinKeys(before.key, last.key), SPACE_COST)
      endings.push(...finish(joined, earlier, before.start, '', -paid))
    }
    for (let cut = 1; cut < last.key.length; cut++) {
      const head = keys.idOf(last.key.slice(0, cut))
      if (head === NOT_FOUND || /^[\d.]{2}/.test(last.key.slice(cut - 1)) || this.#queries.search.isObscene(head))
        continue
      const lead = this.#queries.write(head, last.written)
      const tails = exactly(last.key.slice(cut), SPACE_COST)
      endings.push(...finish(tails, [...history, head], last.start, lead, catalogue.logProb(history, head)))
    }
    return endings
  }

  #phrasesAfter(history: number[], term: number): [string, number][] {
    const { catalogue, search } = this.#queries
    const continuations = catalogue.continuations(history, term, LONGEST_PHRASE + 1)
    const shares = new Map<string, number>()
    for (const entries of continuations) {
      // A phrase that is too long is cut back to its next word, since any other cut could end on "with".
      const kept = entries.length > LONGEST_PHRASE ? entries.subarray(0, 1) : entries
      if (kept.length === 0 || kept.some((entry) => search.isObscene(termIn(entry)))) continue
      const rest = Array.from(kept, (entry) => GAPS[gapIn(entry)] + this.#queries.write(termIn(entry), '')).join('')
      if (this.#queries.isContent(termIn(kept[kept.length - 1])))
        shares.set(rest, (shares.get(rest) ?? 0) + 1 / (continuations.length + 1))
    }
    return [...shares].sort(([, a], [, b]) => b - a)
  }
}
