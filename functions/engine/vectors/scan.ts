/**
 * Nearest rows by cosine, in two steps. The signs of a row's codes, one bit each, give a rough estimate of every row.
 * Rows are then scored exactly, best estimates first, until no row that is left is likely to beat those found.
 */
import { Addresses, instantiate, type Kernel, roundUp } from './kernel.ts'

export interface Hit {
  row: number
  similarity: number
}

const BLOCK_ROWS = 64
/** Rows are selected and scored in batches, which bounds the list between the two steps. */
const BATCH_ROWS = 1 << 14
const SIGNS_PER_TABLE = 4
const TABLE_BYTES = 1 << SIGNS_PER_TABLE
const QUERY_UNIT = 32_767
/** An estimate is an int8. Rows from `firstBand` up are scored first, which sets a threshold for the many below. */
const ESTIMATES = { lowest: -128, firstBand: 76, highest: 127 }
/** The standard deviation of the error that comes of keeping only a row's signs, for a row unrelated to the query. */
const ESTIMATE_NOISE = Math.sqrt(1 - 2 / Math.PI)
/** The formula underestimates that error for rows close to the query, so it is never taken as less than this share. */
const LEAST_NOISE_SHARE = 0.5
/** A row is skipped if its estimate is this many standard deviations too low. More is slower, and misses fewer. */
const SAFETY_MARGIN = 2.3
/** A table this small is scored in full, which costs next to nothing. */
const EXACT_ROWS = 4096

/** The kernel's addresses, each a multiple of 16. */
function layOut(rows: number, dimensions: number) {
  const paddedRows = roundUp(rows, BLOCK_ROWS)
  const signBytes = Math.ceil(dimensions / 8)
  const memory = new Addresses()
  return {
    codes: memory.take(paddedRows * dimensions),
    scales: memory.take(paddedRows * Float32Array.BYTES_PER_ELEMENT),
    signs: memory.take(paddedRows * signBytes),
    estimates: memory.take(paddedRows),
    selected: memory.take(BATCH_ROWS * Int32Array.BYTES_PER_ELEMENT),
    tables: memory.take(2 * signBytes * TABLE_BYTES),
    query: memory.take(roundUp(dimensions, 16) * Int16Array.BYTES_PER_ELEMENT),
    end: memory.end,
  }
}

export class RowScan {
  readonly dimensions: number
  /** The caller fills these two and then calls `index`. They lie in WebAssembly memory. */
  readonly codes: Int8Array
  readonly scales: Float32Array
  readonly #tables: Int8Array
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
    this.#tables = new Int8Array(buffer, at.tables, at.query - at.tables)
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
    const unit = this.#setTables(query)
    this.#kernel.estimate(rows)

    let highest = ESTIMATES.highest
    let lowest = rows <= EXACT_ROWS ? ESTIMATES.lowest : ESTIMATES.firstBand
    while (lowest <= highest) {
      this.#kernel.scoreBand(rows, lowest, highest, best.floor * QUERY_UNIT)
      highest = lowest - 1
      const lowestLikely = unit * lowestProductAt(best.floor, query.length)
      lowest = Math.floor(Math.max(lowest - unit, lowestLikely, ESTIMATES.lowest))
    }
    return best.hits
  }

  #setQuery(query: Float32Array) {
    for (let at = 0; at < query.length; at++) this.#query[at] = Math.round(query[at] * QUERY_UNIT)
  }

  /** Returns the estimate that stands for a dot product of 1 between the query and a row's signs. */
  #setTables(query: Float32Array): number {
    let highestProduct = 0
    for (let at = 0; at < query.length; at++) highestProduct += Math.abs(query[at])
    const roomForRounding = Math.sqrt(query.length)
    const unit = (ESTIMATES.highest - roomForRounding) / (highestProduct || 1)
    fillTables(this.#tables, this.#query, unit / QUERY_UNIT)
    return unit
  }
}

/** The lowest estimate that a row with this similarity is likely to have, as a dot product with its signs. */
function lowestProductAt(similarity: number, dimensions: number): number {
  const expected = similarity * Math.sqrt((2 * dimensions) / Math.PI)
  return expected - SAFETY_MARGIN * ESTIMATE_NOISE * Math.sqrt(Math.max(1 - similarity ** 2, LEAST_NOISE_SHARE ** 2))
}

/** A table holds the dot product of four of the query's values with each pattern of signs; a set bit is a minus. */
function fillTables(tables: Int8Array, query: Int16Array, scale: number) {
  for (let entry = 0; entry < tables.length; entry++) {
    const first = (entry >> SIGNS_PER_TABLE) * SIGNS_PER_TABLE
    let sum = 0
    for (let bit = 0; bit < SIGNS_PER_TABLE; bit++) sum += query[first + bit] * (1 - 2 * ((entry >> bit) & 1))
    tables[entry] = Math.floor(sum * scale + 0.5)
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
