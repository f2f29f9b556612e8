/** The `embedding-vote` method: each word near an unknown one votes for the close spelling that it is most similar to. */
import { NearwordError } from '../error.ts'
import type { Model } from '../model.ts'
import { type Token, tokenize, wordsOf } from '../text/tokenize.ts'
import { dot } from '../vectors/arithmetic.ts'
import { loadVectorTable, type VectorTable } from '../vectors/table.ts'
import { CloseMatches } from './close-matches.ts'

export const DEFAULT_WINDOW = 5
/** "The whole sentence" reaches this far too, so that a text without a full stop does not take quadratic time. */
export const MAX_WINDOW = 50
/** In all the texts of one call. Each costs a search for close spellings, and this many take about 0.4 s. */
export const MAX_UNKNOWN_WORDS = 1500

export interface VoteOptions {
  /** How many places on each side may vote. 0 is the whole sentence. */
  window?: number
  /** The caller's words, which are never changed. */
  vocabulary?: readonly string[]
}

export interface Vote {
  start: number
  end: number
  /** The winner. If no word votes, it is the closest spelling. */
  word: string
  /** The winner's share of the votes. */
  confidence: number
  /** Closest spelling first. */
  candidates: string[]
  /** Most first; among equals, the first to get a vote. */
  votes: { word: string; votes: number }[]
}

/** The words within `reach` places of `tokens[at]` and in its sentence, in order. */
function wordsAround(tokens: Token[], at: number, reach: number): string[] {
  let [first, last] = [at, at]
  while (at - first < reach && first > 0 && tokens[first - 1].kind !== 'stop') first--
  while (last - at < reach && last + 1 < tokens.length && tokens[last + 1].kind !== 'stop') last++
  return tokens.slice(first, last + 1).flatMap(({ kind, key }) => (kind === 'word' ? key : []))
}

export class Voter {
  readonly #table: VectorTable
  readonly #closeMatches: CloseMatches

  constructor(table: VectorTable) {
    this.#table = table
    this.#closeMatches = new CloseMatches(table.offeredWords())
  }

  /** For each text, a vote on each word that has no vector and at least one close spelling. */
  vote(texts: readonly string[], { window = DEFAULT_WINDOW, vocabulary = [] }: VoteOptions = {}): Vote[][] {
    const kept = new Set(vocabulary.flatMap(wordsOf))
    const vectors = new Map<string, Float32Array | undefined>()
    const vectorOf = (key: string) => {
      if (!vectors.has(key)) vectors.set(key, this.#table.get(key)?.vector)
      return vectors.get(key)
    }
    const isUnknown = ({ kind, key }: Token) => kind === 'word' && !kept.has(key) && !vectorOf(key)

    const tokenized = texts.map(tokenize)
    const unknownWords = tokenized.reduce((sum, tokens) => sum + tokens.filter(isUnknown).length, 0)
    if (unknownWords > MAX_UNKNOWN_WORDS) {
      const found = `The text has ${unknownWords} unknown words, and method "embedding-vote" takes ${MAX_UNKNOWN_WORDS}`
      throw new NearwordError('limit_exceeded', `${found}. Send less text in each request, or use the default method.`)
    }

    return tokenized.map((tokens) =>
      tokens.flatMap((token, at) => {
        const candidates = isUnknown(token) ? this.#closeMatches.of(token.key) : []
        if (candidates.length === 0) return []
        const voters = wordsAround(tokens, at, window || MAX_WINDOW)
        return { start: token.start, end: token.end, candidates, ...elect(candidates, voters, vectorOf) }
      }),
    )
  }
}

function elect(candidates: string[], voters: string[], vectorOf: (key: string) => Float32Array | undefined) {
  const candidateVectors = candidates.map((candidate) => vectorOf(candidate) as Float32Array)
  const tally = new Map<string, number>()
  let cast = 0
  for (const voter of voters.map(vectorOf)) {
    if (!voter) continue
    const similarities = candidateVectors.map((vector) => dot(vector, voter))
    const choice = candidates[similarities.indexOf(Math.max(...similarities))]
    tally.set(choice, (tally.get(choice) ?? 0) + 1)
    cast++
  }
  const votes = Array.from(tally, ([word, votes]) => ({ word, votes })).sort((a, b) => b.votes - a.votes)
  if (cast === 0) return { word: candidates[0], confidence: 1 / candidates.length, votes }
  return { word: votes[0].word, confidence: votes[0].votes / cast, votes }
}

/** For `model.part`. Few requests ask for this method, so its index is made on first use and is not stored. */
export const loadVoter = async (model: Model) => new Voter(await loadVectorTable(model))
