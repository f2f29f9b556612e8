import { type ShardEntry, verifyShard } from '../engine/artifact/manifest.ts'
import {
  decodeIndex,
  decodePointer,
  encodeIndex,
  INDEX_KEY,
  MAX_CACHE_SECONDS,
  MAX_SHARD_BYTES,
  POINTER_PREFIX,
  type Pointer,
  SHARD_PREFIX,
} from '../engine/artifact/pointer.ts'
import { DeadlineError, within } from '../engine/deadline.ts'
import { hasCode, NearwordError } from '../engine/error.ts'
import { log } from './log.ts'
import { ReadQueue } from './read-queue.ts'

/** What is used of a KV namespace. */
export interface Namespace {
  get(key: string, options: { type: 'text'; cacheTtl: number }): Promise<string | null>
  get(key: string, options: { type: 'arrayBuffer'; cacheTtl: number }): Promise<ArrayBuffer | null>
  list(options: { prefix: string }): Promise<{ keys: { name: string }[] }>
  /** The listing is the only key that the Worker writes. */
  put(key: typeof LISTING_KEY, value: string, options: { expirationTtl: number }): Promise<void>
}

/** The shortest time for which KV lets a location cache a read. */
const MIN_CACHE_SECONDS = 30

/** The result of a KV list, kept for all isolates. It has its own key so that it can never overwrite a new index. */
const LISTING_KEY = 'models-listed'
/** Four lapses a day: even a hundred isolates that list at each one stay within the Free plan's 1,000 lists and writes. */
const LISTING_SECONDS = 6 * 3600

/** A shard gets one more timeout for each of these, which by default allows for a transfer as slow as 2 MB a second. */
const BYTES_PER_TIMEOUT = 6_000_000

/** workerd has this. It stays out of the project's types because Node 20 does not. */
const WorkerBytes = Uint8Array as unknown as { fromBase64(text: string): Uint8Array }

const decodeEnclosed = async (name: string, entry: ShardEntry, base64: string) =>
  verifyShard(name, entry, WorkerBytes.fromBase64(base64))

/** Reads from KV: in bounded time, verified, and failing only with a named cause. */
export class KvReader {
  readonly #namespace: Namespace
  readonly #timeoutMs: number
  readonly #queue = new ReadQueue()
  /** Reads that began before any manifest asked for them, by hash. */
  readonly #preloaded = new Map<string, Promise<ArrayBuffer | null>>()
  /** What each model's latest pointer enclosed. */
  readonly #enclosed = new Map<string, Pointer['enclosed']>()
  #ownListing?: { names: string[]; expiresAt: number }

  constructor(namespace: Namespace, timeoutMs: number) {
    this.#namespace = namespace
    this.#timeoutMs = timeoutMs
  }

  async names(): Promise<string[]> {
    return decodeIndex(await this.#text('the list of models', INDEX_KEY)) ?? this.#namesWithoutIndex()
  }

  /** Models published by nearword 0.1 have no index. KV lists are scarce, so one isolate's list serves all the others. */
  async #namesWithoutIndex(): Promise<string[]> {
    if (this.#ownListing && Date.now() < this.#ownListing.expiresAt) return this.#ownListing.names
    const shared = decodeIndex(await this.#text('the list of models', LISTING_KEY))
    if (shared) return shared

    const { keys } = await this.#ask('the list of models', 0, () => this.#namespace.list({ prefix: POINTER_PREFIX }))
    const names = keys.map((key) => key.name.slice(POINTER_PREFIX.length))
    this.#ownListing = { names, expiresAt: Date.now() + LISTING_SECONDS * 1000 }
    const save = () => this.#namespace.put(LISTING_KEY, encodeIndex(names), { expirationTtl: LISTING_SECONDS })
    await this.#queue.run(this.#timeoutMs, save).catch(() => log('warn', 'listing_not_saved', {}))
    return names
  }

  async pointer(name: string): Promise<Pointer> {
    const text = await this.#text("a model's pointer", POINTER_PREFIX + name)
    if (text !== null) {
      const pointer = decodePointer(name, text)
      this.#enclosed.set(name, pointer.enclosed)
      return pointer
    }
    this.#enclosed.delete(name)
    const message = `No model named "${name}" is published. Choose one from /v1/models, or run "nearword publish ${name}".`
    throw new NearwordError('model_not_found', message)
  }

  /** Begins to read shards that are likely to be asked for, and lets go of those that have not been after a while. */
  async preload(likely: string[]) {
    // The pointer must not queue behind them. Any others are read as soon as it has arrived.
    const hashes = likely.slice(0, Math.max(0, this.#queue.vacancies - 1))
    const reads = hashes.map((hash) => {
      const read = this.#queue.run(this.#timeoutFor(MAX_SHARD_BYTES), () => this.#getShard(hash, MAX_CACHE_SECONDS))
      this.#preloaded.set(hash, read)
      return read
    })
    await Promise.allSettled([...reads, new Promise((resolve) => setTimeout(resolve, this.#timeoutMs))])
    for (const hash of hashes) this.#preloaded.delete(hash)
  }

  async shard(name: string, entry: ShardEntry): Promise<Uint8Array> {
    // If the copy is damaged, the shard's own key still has it.
    const copy = Array.from(this.#enclosed.values()).find((copies) => copies?.[entry.hash])?.[entry.hash]
    const enclosed = copy && (await decodeEnclosed(name, entry, copy).catch(() => undefined))
    if (enclosed) return enclosed
    try {
      return await this.#shard(name, entry, MAX_CACHE_SECONDS)
    } catch (error) {
      if (!hasCode(error, 'artifact_missing', 'artifact_corrupt')) throw error
      // KV caches misses too. Reading again with a shorter time cuts the life of what it has cached.
      return this.#shard(name, entry, MIN_CACHE_SECONDS)
    }
  }

  async #shard(name: string, entry: ShardEntry, cacheTtl: number): Promise<Uint8Array> {
    const preloaded = this.#preloaded.get(entry.hash)
    this.#preloaded.delete(entry.hash)
    const read = () => this.#getShard(entry.hash, cacheTtl)
    const buffer = await this.#ask(`shard ${name}`, entry.bytes, read, preloaded)
    if (buffer !== null) return verifyShard(name, entry, new Uint8Array(buffer))
    const message = `Shard ${name} is not in KV. A new release can take a minute to arrive; after that, publish it again.`
    throw new NearwordError('artifact_missing', message)
  }

  #getShard(hash: string, cacheTtl: number): Promise<ArrayBuffer | null> {
    return this.#namespace.get(SHARD_PREFIX + hash, { type: 'arrayBuffer', cacheTtl })
  }

  #text(what: string, key: string): Promise<string | null> {
    return this.#ask(what, 0, () => this.#namespace.get(key, { type: 'text', cacheTtl: MIN_CACHE_SECONDS }))
  }

  #timeoutFor(bytes: number): number {
    return this.#timeoutMs * (1 + bytes / BYTES_PER_TIMEOUT)
  }

  /** A read that fails is tried once more. One that hangs is not: the caller has waited long enough. */
  async #ask<Value>(what: string, bytes: number, read: () => Promise<Value>, begun?: Promise<Value>): Promise<Value> {
    const timeoutMs = this.#timeoutFor(bytes)
    const attempt = () => this.#queue.run(timeoutMs, read)
    try {
      return await (begun ? within(timeoutMs, begun) : attempt()).catch((error) => {
        if (error instanceof DeadlineError) throw error
        return attempt()
      })
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : cause
      throw new NearwordError('store_unavailable', `KV did not give ${what} (${reason}). Try again shortly.`, { cause })
    }
  }
}
