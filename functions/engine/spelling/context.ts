import { NOT_FOUND } from '../structures/string-table.ts'
import { best, Candidate, JOINED, VARIANT } from './candidate.ts'
import type { Word } from './message.ts'
import { allowanceFor } from './search/confusions.ts'
import type { Speller } from './speller.ts'

const MAX_CANDIDATES = 5
/** The log odds below which a rival of a known word is dropped, and how far any may lie behind the best. */
const LOWEST_EVIDENCE = -4
const WIDEST_MARGIN = 8

/** Moves along a text, and weighs candidates against the two words on each side. */
export class Context {
  readonly #speller: Speller
  readonly #words: Word[]
  /** The ids before the word in hand, as corrected. */
  earlier: number
  previous: number

  constructor(speller: Speller, words: Word[], first: number) {
    this.#speller = speller
    this.#words = words
    this.earlier = first > 1 ? words[first - 2].id : NOT_FOUND
    this.previous = words[first - 1].id
  }

  pass(id: number) {
    this.earlier = this.previous
    this.previous = id
  }

  /** Sets each candidate's evidence against `typed`, the word at `at`, and returns the plausible ones, best first. */
  weigh(typed: Candidate, candidates: readonly Candidate[], at: number): Candidate[] {
    const asTyped = this.#fit(typed, at + 1)
    let lowest = this.#words[at].isUnknown ? -Infinity : LOWEST_EVIDENCE - allowanceFor(candidates[0].cost)
    for (const candidate of candidates) {
      const isJoin = candidate.is(JOINED)
      const rival = isJoin ? this.#fitApart(at) : asTyped
      candidate.evidence = this.#fit(candidate, at + (isJoin ? 2 : 1)) - candidate.cost - rival
      lowest = Math.max(lowest, candidate.evidence - WIDEST_MARGIN)
    }
    const plausible = candidates.filter((candidate) => candidate.evidence > lowest || candidate.is(VARIANT))
    return plausible.length > 1 ? best(plausible, MAX_CANDIDATES, ({ evidence }) => evidence) : plausible
  }

  /** Of two words as they stand, for comparison with their join. */
  #fitApart(at: number): number {
    const speller = this.#speller
    const [word, next] = [this.#words[at], this.#words[at + 1]]
    const nextLogProb = speller.model.bigram(word.id, next.id) + (next.id === NOT_FOUND ? speller.priorOf(next) : 0)
    return this.#fit(new Candidate('', [word.id, next.id], 0, 0, 0, speller.priorOf(word) + nextLogProb), at + 2)
  }

  /** Sets a candidate's fit with its neighbours, and returns its log probability among them. */
  #fit(candidate: Candidate, after: number): number {
    const { model, lexicon } = this.#speller
    const { ids } = candidate
    const last = ids[ids.length - 1]
    const beforeLast = ids.length > 1 ? ids[ids.length - 2] : this.previous
    const next = this.#words[after].likelyId
    candidate.leftFit = model.trigram(this.earlier, this.previous, ids[0]) - model.unigram(ids[0])
    candidate.rightFit = model.trigram(beforeLast, last, next) - model.unigram(next)
    if (next !== lexicon.boundary) {
      const far = this.#words[after + 1].likelyId
      candidate.farFit = model.trigram(last, next, far) - model.bigram(next, far)
    }
    return candidate.prior + candidate.leftFit + candidate.rightFit + candidate.farFit
  }
}
