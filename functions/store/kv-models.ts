import type { Manifest } from '../engine/artifact/manifest.ts'
import { INDEX_KEY, POINTER_PREFIX, type Pointer, RESIDENT_BYTES, releasesOf } from '../engine/artifact/pointer.ts'
import { hasCode, isModelFault, NearwordError } from '../engine/error.ts'
import type { Detector } from '../engine/language/detector.ts'
import type { Kernels, Model } from '../engine/model.ts'
import type { SharedLoads } from '../engine/shared-loads.ts'
import { KvReader, type Namespace } from './kv-reader.ts'
import { log } from './log.ts'
import { type Fallback, type Models, noSuchVersion, type Work } from './models.ts'
import { RequestLoads, type WaitUntil } from './request-loads.ts'
import { ResidentModels } from './resident-models.ts'
import { warm } from './warm.ts'

/** A pointer of this age is read again in the background: twice in the 30 s for which KV caches it. */
const REFRESH_MS = 15_000
/** After so long with no request, the next one waits for the pointer, so that an idle isolate is not behind. */
const IDLE_MS = 300_000
/** The least time between two reads of the index, or of a pointer, that requests can cause. Each read is billed. */
const RECHECK_MS = 1000
/** Far longer than a KV read that misses every cache, yet short enough for a fallback to reach the caller. */
const TIMEOUT_MS = 3000
/** A request waits this many timeouts for a load that another began. The largest shard is allowed 5.4. */
const SHARED_LOAD_TIMEOUTS = 6
/** Warming begins no load after this, so that the largest shard, allowed 16 s, is in before `waitUntil` ends at 30 s. */
const WARMING_MS = 10_000

export interface KvModelsOptions {
  namespace: Namespace
  kernels: Kernels
  detector: Detector
  waitUntil: WaitUntil
  /** Bytes of shards that the isolate may hold. Lower it in a Worker that holds other things too. */
  budgetBytes?: number
  /** For one small KV read. A shard gets longer, by its size. */
  timeoutMs?: number
  /** The shards that each model's corrections read, as `NAME=HASH&NAME=HASH`. A hint: it changes no answer. */
  preloadHint?: string
}

/** What this isolate knows of one model. */
interface Tracked {
  pointer: Pointer
  checkedAt: number
  /** The live release, or the previous one while the live one is warming up or cannot be read. */
  serving: Manifest
  /** Why the latest read of the pointer failed, if it did. */
  pointerFault?: NearwordError
  /** The latest failure of a live release. */
  releaseFault?: Required<Fallback>
}

/** A release that has been rolled back or unpublished stops answering at once, even if its successor is cold. */
const mayServe = ({ live, previous }: Pointer, { version }: Manifest) =>
  version === live.version || version === previous?.version

const describe = ({ name, version }: Manifest) => ({ model: name, version })

/** Models published to KV. Make one per isolate: it follows each model's pointer and decides which release answers. */
export class KvModels implements Models {
  readonly detector: Detector
  readonly #tracked = new Map<string, Tracked>()
  readonly #reader: KvReader
  readonly #residents: ResidentModels
  /** Reads of pointers and of the index, by KV key. */
  readonly #lookups: SharedLoads
  readonly #waitUntil: WaitUntil
  readonly #hinted: URLSearchParams
  #listed?: { names: string[]; at: number }

  constructor({
    namespace,
    kernels,
    detector,
    waitUntil,
    budgetBytes = RESIDENT_BYTES,
    timeoutMs = TIMEOUT_MS,
    preloadHint,
  }: KvModelsOptions) {
    const createLoads = () => new RequestLoads(waitUntil, timeoutMs * SHARED_LOAD_TIMEOUTS)
    this.detector = detector
    this.#reader = new KvReader(namespace, timeoutMs)
    this.#residents = new ResidentModels(this.#reader, kernels, budgetBytes, createLoads)
    this.#lookups = createLoads()
    this.#waitUntil = waitUntil
    this.#hinted = new URLSearchParams(preloadHint)
  }

  async names(): Promise<string[]> {
    const known = this.#listed
    if (known && Date.now() - known.at < RECHECK_MS) return known.names
    const names = await this.#lookups
      .share(INDEX_KEY, () => this.#reader.names())
      .catch((error) => known?.names ?? Promise.reject(error))
    this.#listed = { names, at: Date.now() }
    return names
  }

  /** In a fresh isolate, reads the hinted shards beside the pointer rather than after it, which saves a round trip. */
  preload(name: string) {
    if (this.#tracked.has(name) || !this.#hinted.has(name)) return
    const lacking = this.#hinted.getAll(name).filter((hash) => !this.#residents.heldShard(hash))
    this.#waitUntil(this.#reader.preload(lacking))
    this.#hinted.delete(name)
  }

  async open(name: string, version?: string): Promise<Model> {
    let tracked = this.#tracked.get(name)
    if (!tracked || Date.now() - tracked.checkedAt >= IDLE_MS) {
      tracked = await this.#check(name)
      tracked.serving = tracked.pointer.live
    } else if (Date.now() - tracked.checkedAt >= REFRESH_MS) {
      tracked.checkedAt = Date.now()
      this.#waitUntil(this.#followRelease(name))
    }
    if (version !== undefined) return this.#openPinned(tracked, version)

    const serving = mayServe(tracked.pointer, tracked.serving) && this.#residents.find(tracked.serving)
    if (serving) return serving
    tracked.serving = tracked.pointer.live
    return this.#residents.open(tracked.serving)
  }

  async recover<Result>(failed: Model, fault: NearwordError, work: Work<Result>): Promise<Result> {
    const { name, version } = failed.manifest
    const known = this.#tracked.get(name)
    if (!known) throw fault
    // A shard may be missing because this pointer is old and its release has been pruned.
    const tracked = fault.code === 'artifact_missing' ? await this.#recheck(known) : known
    if (version === tracked.pointer.live.version) tracked.releaseFault = { live: version, fault }
    for (const release of [tracked.pointer.live, tracked.pointer.previous]) {
      if (!release || release.version === version) continue
      try {
        const result = await work(this.#residents.open(release))
        tracked.serving = release
        log('warn', 'release_fallback', { ...describe(release), code: fault.code, detail: fault.message })
        return result
      } catch (error) {
        // What an older release lacks is no fault of the request.
        if (!isModelFault(error) && !hasCode(error, 'not_in_model', 'synset_not_found')) throw error
      }
    }
    throw fault
  }

  fallbackOf({ name, version }: Manifest): Fallback | undefined {
    const tracked = this.#tracked.get(name)
    if (tracked?.pointerFault) return { fault: tracked.pointerFault }
    const live = tracked?.pointer.live.version
    // While a sound release warms up, the previous one answers with no fault.
    return version !== live && tracked?.releaseFault?.live === live ? tracked?.releaseFault : undefined
  }

  async #openPinned(tracked: Tracked, version: string): Promise<Model> {
    const find = ({ pointer }: Tracked) => releasesOf(pointer).find((release) => release.version === version)
    const release = find(tracked) ?? find(await this.#recheck(tracked))
    if (!release) throw noSuchVersion(tracked.serving.name)
    return this.#residents.open(release)
  }

  async #recheck(tracked: Tracked): Promise<Tracked> {
    return Date.now() - tracked.checkedAt < RECHECK_MS ? tracked : this.#check(tracked.serving.name)
  }

  /** Reads a model's pointer. If it cannot be read, the last one stands; if it has been deleted, the model is gone. */
  #check(name: string): Promise<Tracked> {
    return this.#lookups.share(POINTER_PREFIX + name, async () => {
      const known = this.#tracked.get(name)
      try {
        const pointer = await this.#reader.pointer(name)
        const latest = { pointer, pointerFault: undefined, checkedAt: Date.now() }
        const tracked = Object.assign(known ?? { serving: pointer.live }, latest)
        this.#tracked.set(name, tracked)
        this.#residents.keepOnly(name, releasesOf(pointer))
        return tracked
      } catch (error) {
        if (known && isModelFault(error)) {
          log('warn', 'pointer_unreadable', { model: name, code: error.code, detail: error.message })
          return Object.assign(known, { pointerFault: error, checkedAt: Date.now() })
        }
        this.#tracked.delete(name)
        this.#residents.keepOnly(name, [])
        throw error
      }
    })
  }

  /** Warms a new release beside the one in service, and changes over only when that has worked. */
  async #followRelease(name: string) {
    const stopAt = Date.now() + WARMING_MS
    // A check fails only when the model is gone, which the next request is told.
    const tracked = await this.#check(name).catch(() => undefined)
    if (!tracked || tracked.serving.version === tracked.pointer.live.version) return
    const { serving } = tracked
    const { live } = tracked.pointer
    // Only the history is held here: the old model may have to go before the new one is whole.
    const history = this.#residents.find(serving)?.history() ?? []
    try {
      // What is left when time runs out is warmed after the next refresh.
      const isWarm = await warm(this.#residents.open(live), history, stopAt)
      if (!isWarm || tracked.pointer.live.version !== live.version) return
      tracked.serving = live
      this.#residents.drop(serving)
      log('info', 'release_live', describe(live))
    } catch (error) {
      const fault = error instanceof NearwordError ? error : new NearwordError('internal_error', 'It failed to load.')
      tracked.releaseFault = { live: live.version, fault }
      log('warn', 'release_not_ready', { ...describe(live), code: fault.code, detail: fault.message })
    }
  }
}
