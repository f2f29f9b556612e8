/** Which of a query's signs `signs.kernel.ts` compares with the rows', and what the distances say of similarity. */

export const QUERY_UNIT = 32_767
export const MOST_DISTANCE = 255
/** A block keeps the signs of one dimension in one cache line, so a dimension that is not compared is not read. */
export const BLOCK_ROWS = 512
const LINE_BYTES = BLOCK_ROWS / 8

/** Signs count where the query is largest, and twice where it is very large. Such weights correlate 0.95 with it. */
const SHARES = { compared: 0.6, doubled: 0.18 }
/** The kernel takes comparisons in groups. */
const GROUP = 8
/** With those shares of more dimensions, a distance could pass `MOST_DISTANCE`. */
const MOST_DIMENSIONS = 320
/** Of a row's signs with the row. */
const SIGN_CORRELATION = Math.sqrt(2 / Math.PI)
/** The formula underestimates the error for rows close to the query, so it is never taken as less than this share. */
const LEAST_NOISE_SHARE = 0.5

export class SignComparison {
  readonly compared: number
  /** How many of the compared signs, from the first, count twice. */
  readonly doubled: number
  /** The standard deviation of the distances of rows that are unrelated to the query. */
  readonly spread: number
  readonly #comparisons: Int32Array
  /** The query's sizes, each with its dimension in the low half, so that they sort as plain numbers. */
  readonly #sizes: Int32Array
  /** Of a row's distance with its similarity to the query. */
  #correlation = 0

  /** `comparisons` is the kernel's list, with room for two values a dimension. */
  constructor(comparisons: Int32Array, dimensions: number) {
    const countOf = (share: number) => GROUP * Math.round((share * Math.min(dimensions, MOST_DIMENSIONS)) / GROUP)
    this.compared = countOf(SHARES.compared)
    this.doubled = countOf(SHARES.doubled)
    this.spread = Math.sqrt(this.compared + 3 * this.doubled) / 2
    this.#comparisons = comparisons
    this.#sizes = new Int32Array(dimensions)
  }

  setQuery(query: Int16Array) {
    const sizes = this.#sizes
    for (let at = 0; at < sizes.length; at++) sizes[at] = (Math.abs(query[at]) << 16) | at
    sizes.sort()

    let product = 0
    for (let place = 0; place < this.compared; place++) {
      const dimension = sizes[sizes.length - 1 - place] & 0xffff
      this.#comparisons[2 * place] = dimension * LINE_BYTES
      this.#comparisons[2 * place + 1] = query[dimension] < 0 ? -1 : 0
      product += Math.abs(query[dimension]) * (place < this.doubled ? 2 : 1)
    }
    this.#correlation = (SIGN_CORRELATION * product) / QUERY_UNIT / (2 * this.spread)
  }

  /** The distance of a row with this similarity, if it lies `margin` standard deviations further than expected. */
  distanceAt(similarity: number, margin: number): number {
    if (similarity === -Infinity) return MOST_DISTANCE
    const closeness = similarity * this.#correlation * Math.sqrt(this.#sizes.length)
    const noise = Math.sqrt((1 - this.#correlation ** 2) * Math.max(1 - similarity ** 2, LEAST_NOISE_SHARE ** 2))
    const unrelated = (this.compared + this.doubled) / 2
    return Math.max(0, Math.min(unrelated + this.spread * (margin * noise - closeness), MOST_DISTANCE))
  }
}
