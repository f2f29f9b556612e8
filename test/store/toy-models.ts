/** Tiny models whose every shard says which release it belongs to, and a KV in memory that can be made to fail. */
import * as v from 'valibot'
import { defineFormat } from '../../functions/engine/artifact/format.ts'
import { describeShard, MANIFEST_FORMAT } from '../../functions/engine/artifact/manifest.ts'
import { encodePointer } from '../../functions/engine/artifact/pointer.ts'

const declaration = { kind: 'toy', meta: { label: v.string() }, sections: { padding: Uint8Array } }
export const toyFormat = defineFormat({ ...declaration, version: 1 })
export const futureFormat = defineFormat({ ...declaration, version: 2 })

/** Shards `toy/a` and `toy/b`, labelled `VERSION a` and `VERSION b`, beside any that `base` has under other names. */
export async function toyRelease(
  version,
  { name = 'en', parts = ['a', 'b'], bytes = 64, format = toyFormat, feature = 'toy', base } = {},
) {
  const manifest = {
    format: MANIFEST_FORMAT,
    name,
    version,
    language: 'en',
    ...(base &&
      base.manifest.name !== name && { extends: { name: base.manifest.name, version: base.manifest.version } }),
    shards: { ...base?.manifest.shards },
    sources: [],
  }
  const shards = new Map(base?.shards)
  for (const part of parts) {
    const shard = format.encode({ label: `${version} ${part}`, padding: new Uint8Array(bytes) })
    const entry = await describeShard(shard)
    manifest.shards[`${feature}/${part}`] = entry
    shards.set(entry.hash, shard)
  }
  return { manifest, shards, keyOf: (part) => `shard/${manifest.shards[`${feature}/${part}`].hash}` }
}

/** Reads one shard after the other, so that a release can fall between the two. */
export const readLabels = async (model) => [
  (await model.shard(toyFormat, 'toy/a')).label,
  (await model.shard(toyFormat, 'toy/b')).label,
]

export class MemoryKv {
  values = new Map()
  /** The keys that the Worker has asked for. */
  reads = []
  /** How many KV lists the Worker has spent. */
  lists = 0
  /** Runs before each of the Worker's reads: it may throw, or keep the read waiting. */
  beforeRead = (_key) => {}

  /** As the release commands see it. */
  store = {
    get: async (key) => this.values.get(key),
    put: async (key, value) => void this.values.set(key, new Uint8Array(Buffer.from(value))),
    delete: async (key) => void this.values.delete(key),
    list: async (prefix) => [...this.values.keys()].filter((key) => key.startsWith(prefix)),
  }

  /** As the Worker sees it. */
  namespace = {
    get: async (key, { type }) => {
      this.reads.push(key)
      await this.beforeRead(key)
      const bytes = this.values.get(key)
      if (!bytes) return null
      return type === 'text' ? new TextDecoder().decode(bytes) : bytes.slice().buffer
    },
    list: async ({ prefix }) => {
      this.lists++
      return { keys: (await this.store.list(prefix)).map((name) => ({ name })) }
    },
    put: (key, value) => this.store.put(key, value),
  }

  upload(...releases) {
    for (const { shards } of releases)
      for (const [hash, bytes] of shards) this.values.set(`shard/${hash}`, bytes.slice())
  }

  point(live, previous, withdrawn) {
    const pointer = encodePointer({ live: live.manifest, previous: previous?.manifest, withdrawn: withdrawn?.manifest })
    this.values.set(`model/${live.manifest.name}`, new TextEncoder().encode(pointer))
  }

  release(live, previous) {
    this.upload(live)
    this.point(live, previous)
  }
}
