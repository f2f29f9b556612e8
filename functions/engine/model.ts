import type { Format } from './artifact/format.ts'
import { featureOf, type Manifest, type ShardEntry } from './artifact/manifest.ts'
import { hasCode, NearwordError } from './error.ts'
import { SharedLoads } from './shared-loads.ts'

/** Compiled by the host, because a Worker may not compile WebAssembly from bytes. */
export interface Kernels {
  scan: WebAssembly.Module
  network: WebAssembly.Module
}

/** Gives a shard's verified bytes. Bytes that are `kept` stay in use, unchanged, for as long as the model does. */
export type ShardReader = (name: string, entry: ShardEntry, kept: boolean) => Promise<Uint8Array>

type Load<Value> = (model: Model) => Promise<Value>
/** Something that was kept, or a shard that was only read. */
type Step = { key: unknown; load: Load<unknown> } | { shard: string; format: Format<unknown> }

/** One version of one model, whose shards are read when they are first needed. */
export class Model {
  readonly manifest: Manifest
  readonly kernels: Kernels
  readonly #readShard: ShardReader
  readonly #loads: SharedLoads
  readonly #kept = new Map<unknown, unknown>()
  /** Shards that `warm` has read, until `read` hands them over. */
  readonly #readAhead = new Map<string, unknown>()
  readonly #history = new Map<unknown, Step>()

  constructor(manifest: Manifest, readShard: ShardReader, kernels: Kernels, loads = new SharedLoads()) {
    this.manifest = manifest
    this.#readShard = readShard
    this.kernels = kernels
    this.#loads = loads
  }

  has(shard: string): boolean {
    return Object.hasOwn(this.manifest.shards, shard)
  }

  /** Reads a shard without keeping it, for a caller that copies it elsewhere. */
  async read<Data>(format: Format<Data>, shard: string): Promise<Data> {
    const data = (this.#readAhead.get(shard) as Data | undefined) ?? (await this.#decode(format, shard, false))
    this.#readAhead.delete(shard)
    this.#history.set(shard, { shard, format })
    return data
  }

  /** Reads a shard once. */
  shard<Data>(format: Format<Data>, shard: string): Promise<Data> {
    return this.#keep(shard, (model) => model.#decode(format, shard, true))
  }

  /** Assembles something from shards once, such as the corrector: `model.part(loadCorrector)`. */
  part<Part>(load: Load<Part>): Promise<Part> {
    return this.#keep(load, load)
  }

  /** Every load so far, in order. It refers to nothing that was loaded, so it lets this model be freed. */
  history(): Step[] {
    return Array.from(this.#history.values())
  }

  /** Repeats another version's loads, so that this one can take over from it with no request waiting. */
  async warm(history: Step[]) {
    for (const step of history) {
      try {
        if ('load' in step) await this.#keep(step.key, step.load)
        else if (!this.#history.has(step.shard))
          this.#readAhead.set(step.shard, await this.read(step.format, step.shard))
      } catch (error) {
        if (!hasCode(error, 'not_in_model')) throw error
      }
    }
  }

  async #decode<Data>(format: Format<Data>, shard: string, kept: boolean): Promise<Data> {
    if (!this.has(shard)) {
      const feature = featureOf(shard)
      const needed = feature === 'vectors' ? 'that section and a corpus' : 'that section'
      throw new NearwordError(
        'not_in_model',
        `Model ${this.manifest.name} has no ${feature}. Add ${needed} to its recipe.`,
      )
    }
    return format.decode(await this.#readShard(shard, this.manifest.shards[shard], kept))
  }

  #keep<Value>(key: unknown, load: Load<Value>): Promise<Value> {
    if (this.#kept.has(key)) return Promise.resolve(this.#kept.get(key) as Value)
    return this.#loads.share(key, async () => {
      const value = await load(this)
      this.#kept.set(key, value)
      this.#history.set(key, { key, load })
      return value
    })
  }
}
