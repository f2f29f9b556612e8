/** A caller's list of candidates, read once. The same list comes with every message, so the last few are kept. */
import type { Model } from '../model.ts'
import { addScaled } from '../structures/add-scaled.ts'
import { isWord } from '../text/tokenize.ts'
import { blend, normalize, quantize } from './arithmetic.ts'
import { loadResolver, type Resolver } from './resolver.ts'
import { BestHits, RowScan } from './scan.ts'
import { isPunctuation, termsOf } from './terms.ts'
import { weightOf } from './weights.ts'

/** A number or an id can match only itself, so it counts half as much as a rare word. */
const VECTORLESS_WEIGHT = 0.5
/** A word that the model lacks is likely a product's name, on which a match depends more than on any other word. */
const NAME_WEIGHT = 2
/** The rows that are in the kernel's memory at once. */
const SCAN_ROWS = 1024
/** Room for three lists of 1,000 sentences, or a hundred short ones. */
export const KEPT = { bytes: 4_000_000, lists: 100 }
/** About what a term or a text takes beside its vector and its characters. */
const ENTRY_BYTES = 200

/** How many of the candidates that are most like one tell how crowded its place is, and how many share its score. */
const NEAREST = { crowd: 10, peers: 4 }
/** Candidates that are no more similar than this are not taken for examples of one thing. */
const PEER_SIMILARITY = 0.25
/** The weight of a peer that is just like the candidate, whose own score has 1. */
const PEER_WEIGHT = 0.5

/** Where a candidate lies among the others. */
export interface Surroundings {
  /** Its mean similarity to the nearest, from 0 to 1. */
  crowding: number
  /** The few nearest. */
  peers: { index: number; weight: number }[]
}

function surroundingsOf(own: number, similarities: Float32Array): Surroundings {
  const nearest = new BestHits(NEAREST.crowd)
  for (let other = 0, floor = 0; other < similarities.length; other++) {
    if (similarities[other] > floor && other !== own) floor = Math.max(0, nearest.add(other, similarities[other]))
  }
  const peers = nearest.hits.slice(0, NEAREST.peers).filter(({ similarity }) => similarity > PEER_SIMILARITY)
  return {
    crowding: nearest.hits.reduce((sum, { similarity }) => sum + similarity, 0) / NEAREST.crowd,
    peers: peers.map(({ row, similarity }) => ({
      index: row,
      weight: (PEER_WEIGHT * (similarity - PEER_SIMILARITY)) / (1 - PEER_SIMILARITY),
    })),
  }
}

export interface WeightedTerm {
  term: string
  /** A number, an id or an unknown word has none, and matches only itself. */
  vector?: Float32Array
  weight: number
  /** Whether it is a word of the candidates that the model lacks. Only a model with an encoder says so. */
  isName: boolean
}

export const distinctTerms = (terms: string[]) => [...new Set(terms)].filter((term) => !isPunctuation(term))

/** Unit vectors as int8 rows. A row that is not set is like nothing. */
class CodedRows {
  readonly #codes: Int8Array
  readonly #scales: Float32Array
  readonly #scan: RowScan

  constructor(count: number, scan: RowScan) {
    this.#codes = new Int8Array(count * scan.dimensions)
    this.#scales = new Float32Array(count)
    this.#scan = scan
  }

  set(row: number, vector?: Float32Array) {
    if (vector) this.#scales[row] = quantize(vector, this.#codes.subarray(row * vector.length))
  }

  has(row: number): boolean {
    return this.#scales[row] > 0
  }

  /** Each query's cosine with every row. */
  similarities(queries: (Float32Array | undefined)[]): Float32Array[] {
    const scan = this.#scan
    const results = queries.map(() => new Float32Array(this.#scales.length))
    for (let first = 0; first < this.#scales.length; first += SCAN_ROWS) {
      const rows = Math.min(SCAN_ROWS, this.#scales.length - first)
      scan.codes.set(this.#codes.subarray(first * scan.dimensions, (first + rows) * scan.dimensions))
      scan.scales.set(this.#scales.subarray(first, first + rows))
      for (const [at, query] of queries.entries())
        if (query) scan.scoreAll(query, results[at].subarray(first, first + rows))
    }
    return results
  }
}

export class Candidates {
  /** The id of each distinct term. */
  readonly ids = new Map<string, number>()
  /** The ids of each text's distinct terms. */
  readonly texts: number[][]
  readonly weights: number[]
  readonly areNames: boolean[]
  readonly termVectors: CodedRows
  readonly textVectors: CodedRows
  /** Of each text, in a model with an encoder. */
  readonly surroundings: Surroundings[]
  readonly bytes: number
  /** The terms that the corrector does not know, once a query has needed them. */
  vocabulary?: string[]
  readonly #given: readonly string[]
  /** How many texts hold the term of each id. */
  readonly #textCounts: number[] = []
  readonly #resolver: Resolver

  constructor(given: readonly string[], resolver: Resolver, scan: RowScan) {
    const texts = given.map(termsOf)
    this.#given = [...given]
    this.#resolver = resolver
    this.texts = texts.map((terms) => distinctTerms(terms).map((term) => this.#count(term)))

    const weighted = [...this.ids.keys()].map((term) => this.weigh(term))
    this.weights = weighted.map(({ weight }) => weight)
    this.areNames = weighted.map(({ isName }) => isName)
    this.termVectors = new CodedRows(weighted.length, scan)
    this.textVectors = new CodedRows(texts.length, scan)
    for (const [id, { vector }] of weighted.entries()) this.termVectors.set(id, vector)
    const wholes = texts.map((terms, text) =>
      this.wholeVectorOf(
        terms,
        this.texts[text].map((id) => weighted[id]),
      ),
    )
    for (const [text, vector] of wholes.entries()) this.textVectors.set(text, vector)
    this.surroundings = resolver.encoder
      ? this.textVectors.similarities(wholes).map((row, text) => surroundingsOf(text, row))
      : []
    // A character takes two bytes, and its share of a term's id in `texts` about as many.
    const textBytes = given.reduce((sum, { length }) => sum + 4 * length, 0)
    this.bytes = textBytes + (weighted.length + texts.length) * (scan.dimensions + ENTRY_BYTES)
  }

  /** Notes that one more text holds the term, and gives its id. */
  #count(term: string): number {
    const id = this.ids.get(term) ?? this.#textCounts.push(0) - 1
    if (this.#textCounts[id]++ === 0) this.ids.set(term, id)
    return id
  }

  are(texts: readonly string[]): boolean {
    return texts.length === this.#given.length && texts.every((text, at) => text === this.#given[at])
  }

  /** A term weighs by its rarity in the language and among the candidates. */
  weigh(term: string): WeightedTerm {
    const id = this.ids.get(term)
    const known = this.#resolver.asWritten(term)
    const inCandidates = Math.log(1 + (this.#given.length + 1) / ((id === undefined ? 0 : this.#textCounts[id]) + 1))
    const inLanguage = known ? Math.sqrt(weightOf(known.rank)) : VECTORLESS_WEIGHT
    // The encoder takes all names for rather alike, so the pairing of terms has to part them.
    const isName = this.#resolver.encoder !== undefined && id !== undefined && !known && isWord(term)
    return {
      term,
      isName,
      vector: known && this.#pairingVectorOf(term, known.vector),
      weight: inCandidates * (isName ? NAME_WEIGHT : inLanguage),
    }
  }

  /** The word vector knows what a word is like, and the encoder what it is used for. */
  #pairingVectorOf(word: string, vector: Float32Array): Float32Array {
    const encoded = this.#resolver.encoder?.knows(word) && this.#resolver.encode([word])
    return encoded ? normalize(addScaled(encoded, vector, 1)) : vector
  }

  /** The encoder's vector of a text, or in a model without one, the mean of its words. */
  wholeVectorOf(terms: string[], weighted: WeightedTerm[]): Float32Array | undefined {
    if (this.#resolver.encoder) {
      // Deriving an unknown word's vector is slow, and weighing has done it.
      let vectors: Map<string, Float32Array | undefined> | undefined
      return this.#resolver.encode(terms, (term) => {
        vectors ??= new Map(weighted.map(({ term, vector }) => [term, vector]))
        return vectors.get(term)
      })
    }
    const known = weighted.flatMap(({ vector, weight }) => (vector ? [[vector, weight] as const] : []))
    return known.length > 0 ? blend(known) : undefined
  }
}

class CandidateLists {
  readonly #read: (texts: readonly string[]) => Candidates
  /** The latest first. */
  #kept: Candidates[] = []

  constructor(read: (texts: readonly string[]) => Candidates) {
    this.#read = read
  }

  get(texts: readonly string[]): Candidates {
    const candidates = this.#kept.find((kept) => kept.are(texts)) ?? this.#read(texts)
    if (candidates.bytes > KEPT.bytes) return candidates
    let bytes = 0
    this.#kept = [candidates, ...this.#kept.filter((kept) => kept !== candidates)].filter((kept, place) => {
      bytes += kept.bytes
      return bytes <= KEPT.bytes && place < KEPT.lists
    })
    return candidates
  }
}

/** For `model.part`. */
export async function loadCandidateLists(model: Model): Promise<CandidateLists> {
  const resolver = await model.part(loadResolver)
  const scan = new RowScan(model.kernels.scan, SCAN_ROWS, resolver.dimensions)
  return new CandidateLists((texts) => new Candidates(texts, resolver, scan))
}
