/** Many values under one hash. A lookup may also give a few that belong to another, so callers check what they get. */
import type { SectionsOf } from '../artifact/format.ts'

/** Bucket `b` is `postings[starts[b] .. starts[b + 1])`. A posting is the hash's top bits above the value. */
export const postingTableLayout = { starts: Uint32Array, postings: Int32Array }
export type PostingTable = SectionsOf<typeof postingTableLayout>

const VALUE_BITS = 22
const VALUE_MASK = (1 << VALUE_BITS) - 1
const POSTINGS_PER_BUCKET = 4

/** The number of buckets is a power of two. */
const bucketOf = (hash: number, starts: Uint32Array) => hash & (starts.length - 2)

export function packPostingTable(list: (add: (hash: number, value: number) => void) => void): PostingTable {
  const hashes: number[] = []
  const values: number[] = []
  list((hash, value) => {
    hashes.push(hash)
    values.push(value)
  })
  const starts = new Uint32Array(2 ** Math.floor(Math.log2(1 + hashes.length / POSTINGS_PER_BUCKET)) + 1)
  for (const hash of hashes) starts[bucketOf(hash, starts) + 1]++
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1]

  const postings = new Int32Array(hashes.length)
  const next = starts.slice()
  hashes.forEach((hash, at) => {
    postings[next[bucketOf(hash, starts)]++] = (hash & ~VALUE_MASK) | values[at]
  })
  return { starts, postings }
}

/** The values under any of these hashes. Reading them all first lets the processor fetch their buckets at once. */
export function postingsOf({ starts, postings }: PostingTable, hashes: readonly number[]): number[] {
  const values: number[] = []
  for (const hash of hashes) {
    const bucket = bucketOf(hash, starts)
    for (let at = starts[bucket], end = starts[bucket + 1]; at < end; at++) {
      if ((postings[at] ^ hash) >>> VALUE_BITS === 0) values.push(postings[at] & VALUE_MASK)
    }
  }
  return values
}
