/**
 * Nearest rows by cosine, in two steps. The signs of a row's codes, one bit each, give a rough distance from the query.
 * Rows are then scored exactly, closest first, until no row that is left is likely to beat those found.
 */
import { nearestInteger } from './arithmetic.ts'
import { Addresses, instantiate, type Kernel, roundUp } from './kernel.ts'
import { BLOCK_ROWS, QUERY_UNIT, SignComparison } from './signs.ts'

export interface Hit {
  row: number
  similarity: number
}

/** Rows are selected and scored in batches, which bounds the lists between the two steps. */
const BATCH_ROWS = 1 << 14
/** A row's distance has eight bits, and one more says whether the row is left. */
const DISTANCE_BITS = 9
/** Rows that seem this similar are scored first, which sets a threshold for the many below. */
const FIRST_BAND_SIMILARITY = 0.7
/** In standard deviations. Narrower bands score fewer rows, but each takes a pass over the distances. */
const BAND_WIDTH = 1.3
/** A row is skipped if it is this many standard deviations too far away. More is slower, and misses fewer. */
const SAFETY_MARGIN = 2.3
/** A table this small is scored in full, which costs next to nothing. So is one with too few signs to go by. */
const EXACT = { rows: 4096, dimensions: 24 }

/** The kernel's addresses, each a multiple of 16. The signs come first, to start on a cache line. */
export function layOut(rows: number, dimensions: number) {
  const paddedRows = roundUp(rows, BLOCK_ROWS)
  const paddedDimensions = roundUp(dimensions, 16)
  const memory = new Addresses()
  return {
    signs: memory.take((paddedRows * paddedDimensions) / 8),
    codes: memory.take(paddedRows * dimensions),
    scales: memory.take(rows * Float32Array.BYTES_PER_ELEMENT),
    distances: memory.take((paddedRows * DISTANCE_BITS) / 8),
    // 16 bytes for each 64 rows.
    pending: memory.take(BATCH_ROWS / 4),
    selected: memory.take(BATCH_ROWS * Int32Array.BYTES_PER_ELEMENT),
    comparisons: memory.take(2 * dimensions * Int32Array.BYTES_PER_ELEMENT),
    query: memory.take(paddedDimensions * Int16Array.BYTES_PER_ELEMENT),
    end: memory.end,
  }
}

export class RowScan {
  readonly dimensions: number
  /** The caller fills these two and then calls `index`. They lie in WebAssembly memory. */
  readonly codes: Int8Array
  readonly scales: Float32Array
  readonly #signs: SignComparison
  readonly #query: Int16Array
  readonly #scores: Float32Array
  readonly #kernel: Kernel
  #best = new BestHits(0)

  constructor(module: WebAssembly.Module, rows: number, dimensions: number) {
    const at = layOut(rows, dimensions)
    const offer = (row: number, score: number) => this.#best.add(row, score / QUERY_UNIT) * QUERY_UNIT
    const { kernel, buffer } = instantiate(module, at.end, { ...at, dimensions, batchRows: BATCH_ROWS, offer })
    this.dimensions = dimensions
    this.codes = new Int8Array(buffer, at.codes, rows * dimensions)
    this.scales = new Float32Array(buffer, at.scales, rows)
    this.#signs = new SignComparison(new Int32Array(buffer, at.comparisons, 2 * dimensions), dimensions)
    this.#query = new Int16Array(buffer, at.query, roundUp(dimensions, 16))
    this.#scores = new Float32Array(buffer, at.selected, BATCH_ROWS)
    this.#kernel = kernel
  }

  /** Fills `similarities` with those of the first rows to a unit vector. It needs no index. */
  scoreAll(query: Float32Array, similarities: Float32Array) {
    this.#setQuery(query)
    this.#kernel.scoreAll(similarities.length)
    for (let row = 0; row < similarities.length; row++) similarities[row] = this.#scores[row] / QUERY_UNIT
  }

  index() {
    this.#kernel.packSigns(this.scales.length)
  }

  /** The `limit` rows that are closest to a unit vector, best first, among the first `rows`. */
  nearest(query: Float32Array, limit: number, { rows = this.scales.length } = {}): Hit[] {
    const best = new BestHits(limit)
    this.#best = best
    this.#setQuery(query)
    if (rows <= EXACT.rows || this.dimensions < EXACT.dimensions) {
      // With no sign compared, every row is in the first band.
      this.#kernel.measureDistances(rows, 0, 0)
      this.#kernel.scoreBand(rows, 0, best.floor)
      return best.hits
    }

    const signs = this.#signs
    signs.setQuery(this.#query)
    this.#kernel.measureDistances(rows, signs.compared, signs.doubled)
    let scored = -1
    let furthest = Math.floor(signs.distanceAt(FIRST_BAND_SIMILARITY, 0))
    while (furthest > scored) {
      this.#kernel.scoreBand(rows, furthest, best.floor * QUERY_UNIT)
      scored = furthest
      furthest = Math.floor(Math.min(scored + BAND_WIDTH * signs.spread, signs.distanceAt(best.floor, SAFETY_MARGIN)))
    }
    return best.hits
  }

  #setQuery(query: Float32Array) {
    for (let at = 0; at < query.length; at++) this.#query[at] = nearestInteger(query[at] * QUERY_UNIT)
  }
}

export class BestHits {
  readonly hits: Hit[] = []
  /** What a row has to beat to get in. */
  floor = -Infinity
  readonly #limit: number

  constructor(limit: number) {
    this.#limit = limit
  }

  /** Returns the new floor. */
  add(row: number, similarity: number): number {
    const { hits } = this
    let at = Math.min(hits.length, this.#limit - 1)
    for (; at > 0 && hits[at - 1].similarity < similarity; at--) hits[at] = hits[at - 1]
    hits[at] = { row, similarity }
    if (hits.length === this.#limit) this.floor = hits[this.#limit - 1].similarity
    return this.floor
  }
}
