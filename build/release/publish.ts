import pMap from 'p-map'
import { type Manifest, type ShardEntry, sha256 } from '../../functions/engine/artifact/manifest.ts'
import { SHARD_PREFIX } from '../../functions/engine/artifact/pointer.ts'
import { hasCode } from '../../functions/engine/error.ts'
import { checkBudget } from '../artifacts/budget.ts'
import { readManifest, readShard } from '../artifacts/read.ts'
import { artifactsFolder } from '../support/paths.ts'
import { type Stage, silentStage } from '../support/progress.ts'
import { CLAIM_PREFIX, hashesOf, readPointer, writePointer } from './pointers.ts'
import { CONCURRENCY, namesUnder, type Store } from './store.ts'

/** Long enough for a slow upload, and for the new pointer to be seen everywhere. */
const CLAIM_SECONDS = 3600

export interface PublishOptions {
  artifacts?: string
  /** Reads every stored shard back, and replaces what is damaged. */
  repair?: boolean
  stage?: Stage
}

export interface Published {
  name: string
  version: string
  /** The version that a rollback would restore. */
  previous?: string
  /** False if the store already held all of this, and nothing was written. */
  changed: boolean
  uploadedShards: number
  uploadedBytes: number
}

type NamedShard = ShardEntry & { name: string }

async function shardsToUpload(store: Store, { shards }: Manifest, repair: boolean): Promise<NamedShard[]> {
  const stored = new Set(await namesUnder(store, SHARD_PREFIX))
  const isSound = async (hash: string) =>
    (await sha256((await store.get(SHARD_PREFIX + hash)) ?? new Uint8Array())) === hash
  // Two names may share one content, and KV takes only one write a second to a key.
  const distinct = new Map(Object.entries(shards).map(([name, entry]) => [entry.hash, { name, ...entry }]))
  const needed = await pMap(
    distinct.values(),
    async (shard) => (stored.has(shard.hash) && (!repair || (await isSound(shard.hash))) ? [] : [shard]),
    { concurrency: CONCURRENCY },
  )
  return needed.flat()
}

/** Makes a built model the live release. The pointer moves last, so stopping at any step leaves the service as it was. */
export async function publish(store: Store, name: string, options: PublishOptions = {}): Promise<Published> {
  const { artifacts = artifactsFolder(), repair = false, stage = silentStage } = options
  const manifest = await readManifest(name, artifacts)
  checkBudget(manifest)
  const pointer = await readPointer(store, name).catch((error) => {
    if (!(repair && hasCode(error, 'artifact_corrupt'))) throw error
  })
  const isLive = JSON.stringify(pointer?.live) === JSON.stringify(manifest)
  if (!isLive) await store.put(CLAIM_PREFIX + name, hashesOf(manifest).join(' '), { expirationTtl: CLAIM_SECONDS })

  const missing = await shardsToUpload(store, manifest, repair)
  const uploadedBytes = missing.reduce((sum, shard) => sum + shard.bytes, 0)
  if (missing.length > 0) {
    await stage(`Publish ${name}`, async (advance) => {
      let sent = 0
      const send = async (shard: NamedShard) => {
        await store.put(SHARD_PREFIX + shard.hash, await readShard(artifacts, shard.name, shard))
        sent += shard.bytes
        advance(sent / uploadedBytes)
      }
      await pMap(missing, send, { concurrency: CONCURRENCY })
    })
  }

  const releases = pointer?.live.version === manifest.version ? pointer : { previous: pointer?.live }
  if (!isLive) await writePointer(store, { ...releases, live: manifest })
  return {
    name,
    version: manifest.version,
    previous: releases.previous?.version,
    changed: !isLive || missing.length > 0,
    uploadedShards: missing.length,
    uploadedBytes,
  }
}
