/** The likeliest reading of a passage before anything is decided, against which each word's candidates are weighed. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { type Candidate, type Candidates, VARIANT } from '../candidate.ts'
import { isOfDomain } from '../reading/domain.ts'
import type { Passage } from '../reading/passage.ts'
import { NetworkPass } from './word-network.ts'

/** The ranker hardly ever changes a known word on log odds below these, so it is not asked. */
export const LOWEST_NETWORK_ODDS = -5.5
/** The commonest slips pass on less, since the writer's habits may still decide for them. */
export const lowestNgramOdds = (cost: number) => (cost < 5 ? -5.5 : -4)

/** A capital inside a sentence makes a name this much likelier. */
const CAPITAL_LOG_ODDS = 3
/** For an id with a digit in it, of which there are a great many. */
const OPAQUE_LOG_PROB = -14

/** How the n-grams like a reading of one place, in natural logarithms. */
export interface NgramFit {
  /** How much likelier the words before make it. */
  readonly left: number
  /** How much likelier it makes the next word. */
  readonly right: number
  /** The same for the word after that. */
  readonly far: number
}

/** The log probability, out of context, of the word at `at` as it was typed. */
export function priorOfTyped({ model, ngrams, words }: Passage, at: number): number {
  return words[at].kind === 'opaque' ? OPAQUE_LOG_PROB : model.priorOf(words[at], ngrams)
}

/** The candidate that is likelier than the typed word even out of context, if there is one. */
function guessAt(passage: Passage, at: number, candidates: Candidates): Candidate | undefined {
  const [likeliest] = topK(candidates, 1, ({ prior, cost }) => prior - cost)
  if (likeliest.is(VARIANT)) return likeliest
  const { casing } = passage.words[at]
  const prior = priorOfTyped(passage, at)
  const isNoun = passage.model.formation?.hasCapital(likeliest.text)
  const mayBeName = casing === 'capital' && passage.words[at - 1].kind !== 'stop' && !isNoun
  return likeliest.prior - likeliest.cost > prior + (mayBeName ? CAPITAL_LOG_ODDS : 0) ? likeliest : undefined
}

export class Context {
  readonly passage: Passage
  /** What stands in for each word that is probably misspelt, so that it does not mislead its neighbours. */
  readonly guesses: readonly (Candidate | undefined)[]
  readonly network?: NetworkPass
  /** The reading as ids. Word `at` has those from `#starts[at]` up to `#starts[at + 1]`. */
  readonly #ids: number[] = []
  readonly #starts: number[] = []

  /** `last` is the context of the same passage before its latest edits. */
  constructor(passage: Passage, candidates: readonly Candidates[], last?: Context) {
    this.passage = passage
    this.guesses = candidates.map((found, at) => (found.length > 0 ? guessAt(passage, at, found) : undefined))
    passage.words.forEach(({ id }, at) => {
      this.#starts.push(this.#ids.length)
      const guess = this.guesses[at]
      if (guess) this.#ids.push(...guess.ids)
      else this.#ids.push(id)
    })
    const network = (isOfDomain(passage) && passage.model.domainNetwork) || passage.model.network
    this.network = network && new NetworkPass(network, passage, this.guesses, last?.network)
  }

  /** The word at `at` as it was probably meant. */
  keyAt(at: number): string {
    return this.guesses[at]?.text ?? this.passage.words[at].key
  }

  idAt(at: number): number {
    return this.#ids[this.#starts[at]]
  }

  idBefore(at: number): number {
    return this.#ids[this.#starts[at] - 1]
  }

  idAfter(at: number): number {
    return this.idAt(at + 1)
  }

  /** Of `ids` in the place of `span` words from `at` on. */
  ngramFit(at: number, span: number, ids: readonly number[]): NgramFit {
    const { ngrams, model } = this.passage
    const [start, end] = [this.#starts[at], this.#starts[at + span]]
    const previous = this.#ids[start - 1]
    const earlier = start > 1 ? this.#ids[start - 2] : NOT_FOUND
    const last = ids[ids.length - 1]
    const next = this.#ids[end]
    const far = this.#ids[end + 1]
    return {
      left: ngrams.trigram(earlier, previous, ids[0]) - ngrams.unigram(ids[0]),
      right: ngrams.trigram(ids.length > 1 ? ids[ids.length - 2] : previous, last, next) - ngrams.unigram(next),
      far: next === model.lexicon.boundary ? 0 : ngrams.trigram(last, next, far) - ngrams.bigram(next, far),
    }
  }
}
