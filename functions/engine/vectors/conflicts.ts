/**
 * Finds where two texts with the same words say different things. A vector cannot part "A to B" from "B to A" as far as
 * it parts a text from its paraphrase, so scores also look at the words themselves. The cues are a model's data.
 */
import { lookUpText } from '../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import type { Cue, EncoderData } from './format.ts'
import { sharesStem } from './stems.ts'
import { isPunctuation } from './terms.ts'

/** Only this many of a text's terms are compared. One conflict says little of a longer text. */
const MAX_MENTIONS = 40
/** What a link joins may be this many terms away from it, as in a name of two words. Other terms reach one. */
const LINK_REACH = 2
/** Two words that only change places often mean the same, so they are this much of a conflict. */
const TRANSPOSITION = 0.4
/** A conflict costs more the more else two texts share, for only then is it likely to be what they differ by. */
const STAKE = { most: 0.45, fromShared: 0.35, fullShared: 0.7 }
/** The forms of a word, and its close synonyms, are this similar. */
const ALIKE_SIMILARITY = 0.7
const SIGNS = /^[-+]|[-+#]+$/g

/** A term that is neither a filler nor a negator. */
export interface Mention {
  term: string
  /** The term, or the first of those that the cues call the same. */
  key: string
  /** The key without its signs. */
  bare: string
  /** -1 if it is negated, 1 if it is affirmed, and 0 if a negation or a removal nearby may or may not reach it. */
  polarity: number
  followsNegator: boolean
}

/** Of a term of the query and a term of the candidate. */
export type SimilarityOf = (asked: string, offered: string) => number
type AreAlike = (asked: string, offered: string) => boolean

/** The share of their score that two texts lose by a conflict, given how much they share, from 0 to 1. */
export const stakeOf = (shared: number) =>
  STAKE.most * Math.max(0, Math.min(1, (shared - STAKE.fromShared) / (STAKE.fullShared - STAKE.fromShared)))

export const oppositesKey = (a: string, b: string) => (a < b ? `${a} ${b}` : `${b} ${a}`)

const indexesOf = (mentions: Mention[]) => [...mentions.keys()]

export class Conflicts {
  readonly #cues: Record<Cue, Set<string>>
  readonly #keys: Map<string, string>
  readonly #opposites: Uint16Array

  constructor({ cues, sameTerms, opposites }: Pick<EncoderData, 'cues' | 'sameTerms' | 'opposites'>) {
    const sets = Object.entries(cues).map(([cue, terms]) => [cue, new Set(terms)])
    this.#cues = Object.fromEntries(sets)
    this.#keys = new Map(sameTerms.flatMap((terms) => terms.map((term) => [term, terms[0]])))
    this.#opposites = opposites.slice()
  }

  /** A negator negates the next term, and goes on over a link: both verbs of "not going to pay". */
  mentionsIn(terms: readonly string[]): Mention[] {
    const { negators, fillers, removers, links } = this.#cues
    const mentions: Mention[] = []
    let clause = { negates: false, followsNegator: false, followsRemover: false }
    for (let at = 0; at < terms.length && mentions.length < MAX_MENTIONS; at++) {
      const term = terms[at]
      if (isPunctuation(term)) clause = { negates: false, followsNegator: false, followsRemover: false }
      else if (negators.has(term)) clause = { ...clause, negates: true, followsNegator: true }
      else if (!fillers.has(term)) {
        const key = this.#keys.get(term) ?? term
        const { negates, followsNegator, followsRemover } = clause
        const isUnsure = followsNegator || followsRemover || removers.has(terms[at + 1])
        const polarity = links.has(key) ? 0 : negates ? -1 : isUnsure ? 0 : 1
        mentions.push({ term, key, bare: key.replace(SIGNS, '') || key, polarity, followsNegator })
        clause.negates &&= links.has(key) || links.has(terms[at + 1])
        clause.followsRemover ||= removers.has(term)
      }
    }
    return mentions
  }

  /** From 0, for no conflict, to 1. */
  between(query: Mention[], candidate: Mention[], similarityOf: SimilarityOf): number {
    const areAlike: AreAlike = (a, b) => similarityOf(a, b) >= ALIKE_SIMILARITY
    const isSame = (a?: Mention, b?: Mention) =>
      a !== undefined && b !== undefined && (a.key === b.key || (sharesStem(a.key, b.key) && areAlike(a.term, b.term)))
    const pair = new Pair(query, candidate, isSame)
    const isConflict =
      this.#differInPolarity(query, candidate, areAlike) ||
      this.#differInSign(query, candidate) ||
      this.#haveOpposites(pair) ||
      this.#areReversed(pair)
    return isConflict ? 1 : pair.areTransposed() ? TRANSPOSITION : 0
  }

  #areOpposite(a: Mention, b: Mention): boolean {
    return lookUpText(this.#opposites, oppositesKey(a.key, b.key)) !== NOT_FOUND
  }

  #differInPolarity(query: Mention[], candidate: Mention[], areAlike: AreAlike): boolean {
    return query.some((asked) => {
      const agreements = candidate
        .filter(
          (other) => asked.key === other.key || (areAlike(asked.term, other.term) && !this.#areOpposite(asked, other)),
        )
        .map(({ polarity }) => polarity * asked.polarity)
      return agreements.length > 0 && agreements.every((agreement) => agreement < 0)
    })
  }

  /** A sign may also be spelt out beside its term. */
  #differInSign(query: Mention[], candidate: Mention[]): boolean {
    const ownOf = (mentions: Mention[], others: Mention[]) =>
      mentions.filter(
        ({ key }, at) =>
          !others.some((other) => other.key === key) &&
          ![mentions[at - 1], mentions[at + 1]].some((beside) => this.#cues.speltSigns.has(beside?.term)),
      )
    const offered = ownOf(candidate, query)
    return ownOf(query, candidate).some((asked) => offered.some(({ bare }) => bare === asked.bare))
  }

  /** Opposites in the same place, neither of which the other text has there too, and neither negated alone. */
  #haveOpposites(pair: Pair): boolean {
    const { query, candidate } = pair
    const [asked, offered] = pair.unmatched()
    return asked.some((a) =>
      offered.some(
        (b) =>
          query[a].followsNegator === candidate[b].followsNegator &&
          this.#areOpposite(query[a], candidate[b]) &&
          (pair.shareNeighbour(a, b) || pair.isSame(a - 1, b - 2) || pair.isSame(a - 2, b - 1)),
      ),
    )
  }

  /** Two terms have changed sides around a third, and no passive has changed them back. */
  #areReversed(pair: Pair): boolean {
    const { query, candidate } = pair
    const { links, conjunctions, passives } = this.#cues
    const rightOf = (mentions: Mention[], at: number) => (passives.has(mentions[at + 1]?.key) ? at + 1 : at)
    return query.some(({ key }, a) => {
      if (conjunctions.has(key) || passives.has(key)) return false
      const steps = Array.from({ length: links.has(key) ? LINK_REACH : 1 }, (_, step) => step + 1)
      const meet = (from: number, way: number, to: number, otherWay: number) =>
        steps.some((one) => steps.some((other) => pair.isSame(from + way * one, to + otherWay * other)))
      const orders = indexesOf(candidate).flatMap((b) => {
        if (!pair.isSame(a, b)) return []
        const [afterA, afterB] = [rightOf(query, a), rightOf(candidate, b)]
        const isKept = meet(a, -1, b, -1) && meet(afterA, 1, afterB, 1)
        const isCrossed = meet(a, -1, afterB, 1) && meet(afterA, 1, b, -1)
        const isNearestKept = pair.isSame(a - 1, b - 1) && pair.isSame(afterA + 1, afterB + 1)
        const order = isCrossed && !isNearestKept ? -1 : Number(isKept)
        return afterA - a === afterB - b ? order : -order
      })
      return orders.includes(-1) && !orders.includes(1)
    })
  }
}

/** Two texts, and which of their mentions are one word. Places in the query come first. */
class Pair {
  readonly query: Mention[]
  readonly candidate: Mention[]
  readonly #same: boolean[][]

  constructor(query: Mention[], candidate: Mention[], isSame: (a: Mention, b: Mention) => boolean) {
    this.query = query
    this.candidate = candidate
    this.#same = query.map((asked) => candidate.map((offered) => isSame(asked, offered)))
  }

  isSame(a: number, b: number): boolean {
    return this.#same[a]?.[b] ?? false
  }

  shareNeighbour(a: number, b: number): boolean {
    return this.isSame(a - 1, b - 1) || this.isSame(a + 1, b + 1)
  }

  /** The places in each text whose word the other does not have beside the same neighbour. */
  unmatched(): [number[], number[]] {
    const [asked, offered] = [indexesOf(this.query), indexesOf(this.candidate)]
    const isMatch = (a: number, b: number) => this.isSame(a, b) && this.shareNeighbour(a, b)
    return [
      asked.filter((a) => !offered.some((b) => isMatch(a, b))),
      offered.filter((b) => !asked.some((a) => isMatch(a, b))),
    ]
  }

  /** Whether the candidate is the query with two neighbours exchanged. */
  areTransposed(): boolean {
    const moved = indexesOf(this.query).filter((at) => !this.isSame(at, at))
    const [first, second] = moved
    return (
      this.query.length === this.candidate.length &&
      moved.length === 2 &&
      second === first + 1 &&
      this.isSame(first, second) &&
      this.isSame(second, first)
    )
  }
}
