import pMap from 'p-map'
import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import { releasesOf, SHARD_PREFIX } from '../../functions/engine/artifact/pointer.ts'
import { hasCode } from '../../functions/engine/error.ts'
import { checkBudget } from '../artifacts/budget.ts'
import { findShard, readManifest, readShard } from '../artifacts/read.ts'
import { InputError } from '../support/error.ts'
import { artifactsFolder } from '../support/paths.ts'
import { type Stage, silentStage } from '../support/progress.ts'
import { hashesOf, type Releases, readPointer, updateIndex, writeClaim, writePointer } from './pointers.ts'
import { damagedShards, missingShards, type NamedShard } from './shards.ts'
import { CONCURRENCY, type Store } from './store.ts'

export interface PublishOptions {
  artifacts?: string
  /** Reads back the shards of each of the model's releases, and replaces what is damaged. */
  repair?: boolean
  /** If the built release has been rolled back, leaves it so. A repair always does. */
  keepRollback?: boolean
  stage?: Stage
}

export interface Published {
  name: string
  /** The live release. */
  version: string
  /** The version that a rollback would restore. */
  previous?: string
  /** The built version, if it was not made live because it has been rolled back. */
  withdrawn?: string
  /** Older releases that a repair found damaged and could not mend, since their shards are not on disk. */
  damaged: string[]
  /** False if the store already held all of this. */
  changed: boolean
  uploadedShards: number
  uploadedBytes: number
}

/** What a model's pointer holds once `built` has been published. */
export function releasesAfter(pointer: Releases | undefined, built: Manifest, keepRollback: boolean): Releases {
  if (pointer?.live.version === built.version) return { ...pointer, live: built }
  if (keepRollback && pointer?.withdrawn?.version === built.version) return pointer
  return { live: built, previous: pointer?.live }
}

const bytesOf = (shards: NamedShard[]) => shards.reduce((sum, { bytes }) => sum + bytes, 0)

async function upload(store: Store, shards: NamedShard[], artifacts: string, advance: (share: number) => void) {
  let sent = 0
  const send = async (shard: NamedShard) => {
    await store.put(SHARD_PREFIX + shard.hash, await readShard(artifacts, shard.name, shard))
    sent += shard.bytes
    advance(sent / bytesOf(shards))
  }
  await pMap(shards, send, { concurrency: CONCURRENCY })
}

/** Makes a built model the live release. The pointer moves last, so stopping at any step leaves the service as it was. */
export async function publish(store: Store, name: string, options: PublishOptions = {}): Promise<Published> {
  const { artifacts = artifactsFolder(), repair = false, keepRollback = false, stage = silentStage } = options
  const built = await readManifest(name, artifacts)
  checkBudget(built)
  const pointer = await readPointer(store, name).catch((error) => {
    if (repair && hasCode(error, 'artifact_corrupt')) return undefined
    throw error
  })
  const releases = releasesAfter(pointer, built, keepRollback || repair)
  const { live } = releases
  const pointerMoves = JSON.stringify(pointer?.live) !== JSON.stringify(live)
  if (pointerMoves) await writeClaim(store, live)

  const needed = await (repair ? damagedShards(store, releasesOf(releases)) : missingShards(store, live))
  // An older release can be mended only where a model on this machine has the same shard.
  const shards = needed.filter(({ hash }) => findShard(artifacts, hash))
  const lostShardOf = (release: Manifest) =>
    needed.find((shard) => !shards.includes(shard) && hashesOf(release).includes(shard.hash))
  const lost = lostShardOf(live)
  if (lost) {
    const fault = `KV lacks a sound copy of shard ${lost.name} of ${name} ${live.version}, and it is not in ${artifacts}`
    throw new InputError(`${fault}. Build the model again, and publish that.`)
  }
  if (shards.length > 0) await stage(`Publish ${name}`, (advance) => upload(store, shards, artifacts, advance))

  await updateIndex(store, { added: [name] })
  if (pointerMoves) await writePointer(store, releases)
  return {
    name,
    version: live.version,
    previous: releases.previous?.version,
    withdrawn: live.version === built.version ? undefined : built.version,
    damaged: releasesOf(releases).flatMap((release) => (lostShardOf(release) ? [release.version] : [])),
    changed: pointerMoves || shards.length > 0,
    uploadedShards: shards.length,
    uploadedBytes: bytesOf(shards),
  }
}
