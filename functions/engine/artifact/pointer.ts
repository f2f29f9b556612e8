/**
 * The layout of models in KV:
 *
 *   shard/HASH   one shard. It never changes, and any number of releases may list it
 *   model/NAME   the model's pointer, which holds whole manifests so that one read finds every shard
 *   models       the index: every model's name, which spares the Worker a KV list
 */
import * as v from 'valibot'
import { NearwordError } from '../error.ts'
import { count } from './format.ts'
import { featureOf, MANIFEST_FORMAT, type Manifest, manifestSchema, modelName, type ShardEntry } from './manifest.ts'

export const POINTER_PREFIX = 'model/'
export const SHARD_PREFIX = 'shard/'
export const INDEX_KEY = 'models'

/** No cache may keep a shard, or a reply made from one, for longer. So a day after an unpublish, no copy is left. */
export const MAX_CACHE_SECONDS = 24 * 3600

/** KV's limit on a value. */
export const MAX_SHARD_BYTES = 25 * 2 ** 20

/** The shards that one isolate holds at most. The rest of its 128 MB is for code, requests and copies in passing. */
export const RESIDENT_BYTES = 80_000_000

/** Cloudflare lets a request wait on six connections. It holds back a seventh unseen, whose deadline would be running. */
export const CONCURRENT_READS = 6
/** Room for a ranker. A pointer is read again every 15 s, so it must stay cheap to parse. */
const MAX_ENCLOSED_BYTES = 128_000

/**
 * The shards that a correction reads, in two groups. A fresh isolate can read five beside the pointer, in one round trip.
 * If there are more, the pointer encloses the smallest. The rest come largest first.
 */
export function correctionShards({ shards }: Manifest): { enclosed: ShardEntry[]; apart: ShardEntry[] } {
  const apart = Object.entries(shards).flatMap(([name, entry]) => (featureOf(name) === 'spelling' ? [entry] : []))
  apart.sort((a, b) => b.bytes - a.bytes)
  const enclosed: ShardEntry[] = []
  let room = MAX_ENCLOSED_BYTES
  for (const entry of apart.slice(CONCURRENT_READS - 1).reverse()) {
    room -= entry.bytes
    if (room >= 0) enclosed.push(entry)
  }
  return { enclosed, apart: apart.slice(0, apart.length - enclosed.length) }
}

const pointerSchema = v.object({
  format: count,
  live: manifestSchema,
  /** Served when the live release cannot be read, and restored by a rollback. */
  previous: v.optional(manifestSchema),
  /** What a rollback replaced. Served only to requests that pin it. */
  withdrawn: v.optional(manifestSchema),
  /** Copies of a few small shards of the live release, in base64 by hash. Each has its own key too. */
  enclosed: v.optional(v.record(v.string(), v.string())),
})
export type Pointer = v.InferOutput<typeof pointerSchema>

/** The live release comes first. */
export const releasesOf = ({ live, previous, withdrawn }: Omit<Pointer, 'format'>): Manifest[] =>
  [live, previous, withdrawn].filter((manifest) => manifest !== undefined)

export const encodePointer = (releases: Omit<Pointer, 'format'>) =>
  JSON.stringify({ format: MANIFEST_FORMAT, ...releases })

const indexText = v.pipe(v.string(), v.parseJson(), v.array(modelName))

export const encodeIndex = (names: Iterable<string>) => JSON.stringify(Array.from(new Set(names)).sort())

/** A damaged index counts as a missing one: a list of the pointers makes it again. */
export function decodeIndex(text: string | null | undefined): string[] | undefined {
  const names = v.safeParse(indexText, text)
  return names.success ? names.output : undefined
}

export function decodePointer(name: string, text: string): Pointer {
  let format = 0
  try {
    const json = JSON.parse(text)
    format = json.format
    if (format === MANIFEST_FORMAT) return v.parse(pointerSchema, json)
  } catch {
    // Reported below.
  }
  if (format > MANIFEST_FORMAT) {
    const message = `Model ${name} is stored in format ${format}; this engine reads up to ${MANIFEST_FORMAT}. Upgrade nearword.`
    throw new NearwordError('artifact_too_new', message)
  }
  const message = `The pointer to model ${name} is damaged. Run "nearword publish ${name} --repair".`
  throw new NearwordError('artifact_corrupt', message)
}
