import type { Manifest, ShardEntry } from '../engine/artifact/manifest.ts'
import { type Kernels, Model } from '../engine/model.ts'
import type { SharedLoads } from '../engine/shared-loads.ts'
import type { KvReader } from './kv-reader.ts'
import { log } from './log.ts'

interface Resident {
  model: Model
  lastUsed: number
  /** Shards by hash that are queried in place. Any model that lists the same hash gets the same bytes. */
  shared: Map<string, Uint8Array>
  /** Bytes by hash, counted from the start of a read. A shard that the model copies is not shared, so its key names the model too. */
  sizes: Map<string, number>
}

const keyOf = ({ name, version }: Manifest) => `${name}@${version}`

/** The model versions in this isolate's memory. Before a shard is read, the least recently used make room for it. */
export class ResidentModels {
  readonly #residents = new Map<string, Resident>()
  readonly #reader: KvReader
  readonly #kernels: Kernels
  readonly #budgetBytes: number
  readonly #createLoads: () => SharedLoads
  readonly #reads: SharedLoads
  #clock = 0

  constructor(reader: KvReader, kernels: Kernels, budgetBytes: number, createLoads: () => SharedLoads) {
    this.#reader = reader
    this.#kernels = kernels
    this.#budgetBytes = budgetBytes
    this.#createLoads = createLoads
    this.#reads = createLoads()
  }

  find(manifest: Manifest): Model | undefined {
    const resident = this.#residents.get(keyOf(manifest))
    if (resident) resident.lastUsed = ++this.#clock
    return resident?.model
  }

  open(manifest: Manifest): Model {
    return this.find(manifest) ?? this.#admit(manifest)
  }

  /** Requests that are using the model keep it until they end. */
  drop(manifest: Manifest) {
    this.#residents.delete(keyOf(manifest))
  }

  /** Drops every release of a model but those that are still published. */
  keepOnly(name: string, published: Manifest[]) {
    const kept = new Set(published.map(keyOf))
    for (const [key, { model }] of this.#residents) {
      if (model.manifest.name === name && !kept.has(key)) this.#residents.delete(key)
    }
  }

  heldShard(hash: string): Uint8Array | undefined {
    const holder = Array.from(this.#residents.values()).find(({ shared }) => shared.has(hash))
    return holder?.shared.get(hash)
  }

  #admit(manifest: Manifest): Model {
    const read = (name: string, entry: ShardEntry, kept: boolean) => this.#read(resident, name, entry, kept)
    const model = new Model(manifest, read, this.#kernels, this.#createLoads())
    const resident: Resident = { model, lastUsed: ++this.#clock, shared: new Map(), sizes: new Map() }
    this.#residents.set(keyOf(manifest), resident)
    return model
  }

  async #read(resident: Resident, name: string, entry: ShardEntry, kept: boolean): Promise<Uint8Array> {
    const { hash } = entry
    const held = this.heldShard(hash)
    resident.sizes.set(kept ? hash : `${keyOf(resident.model.manifest)}/${hash}`, entry.bytes)
    this.#makeRoom(resident)
    const bytes = held ?? (await this.#reads.share(hash, () => this.#reader.shard(name, entry)))
    if (kept) resident.shared.set(hash, bytes)
    return bytes
  }

  #makeRoom(loading: Resident) {
    const others = Array.from(this.#residents.values()).filter((other) => other !== loading && other.sizes.size > 0)
    for (const { model } of others.sort((a, b) => a.lastUsed - b.lastUsed)) {
      if (this.#bytes() <= this.#budgetBytes) return
      this.drop(model.manifest)
      log('info', 'model_evicted', { model: model.manifest.name, version: model.manifest.version })
    }
  }

  #bytes(): number {
    const sizes = new Map(Array.from(this.#residents.values()).flatMap(({ sizes }) => Array.from(sizes)))
    return Array.from(sizes.values()).reduce((sum, bytes) => sum + bytes, 0)
  }
}
