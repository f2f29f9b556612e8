import pMap from 'p-map'
import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import { POINTER_PREFIX, releasesOf, SHARD_PREFIX } from '../../functions/engine/artifact/pointer.ts'
import { InputError } from '../support/error.ts'
import { CLAIM_PREFIX, hashesOf, readClaim, readPointer, updateIndex } from './pointers.ts'
import { CONCURRENCY, namesUnder, type Store } from './store.ts'

export type ReleaseId = Pick<Manifest, 'name' | 'version'>

export const idOf = ({ name, version }: Manifest): ReleaseId => ({ name, version })

export interface Pruned {
  removed: string[]
  kept: number
  /** Previous and withdrawn releases. They are kept, and answer a request that pins them. */
  olderReleases: ReleaseId[]
}

interface SweepOptions {
  dryRun?: boolean
  /** A model whose pointer has just changed, with its releases. KV may still give the old pointer and claim. */
  changed?: { name: string; releases: Manifest[] }
}

/** Removes the shards that no release lists and no publish has claimed. If any pointer is unreadable, it removes nothing. */
export async function sweepShards(store: Store, { dryRun, changed }: SweepOptions) {
  const otherNames = async (prefix: string) =>
    (await namesUnder(store, prefix)).filter((name) => name !== changed?.name)
  // Shards are listed first: a publish claims a shard before it uploads it, so the claim is then sure to be there.
  const stored = await namesUnder(store, SHARD_PREFIX)
  const claimed: string[] = []
  for (const name of await otherNames(CLAIM_PREFIX)) claimed.push(...(await readClaim(store, name)))
  const models = changed ? [changed.releases] : []
  for (const name of await otherNames(POINTER_PREFIX)) {
    const pointer = await readPointer(store, name)
    if (!pointer) throw new InputError(`Model ${name} is listed but cannot be read yet. Try again in a minute.`)
    models.push(releasesOf(pointer))
  }

  // A manifest lists the shards that it shares with the model it extends, so those are needed like any other.
  const needed = new Set([...claimed, ...models.flat().flatMap(hashesOf)])
  const removed = stored.filter((hash) => !needed.has(hash))
  if (!dryRun) await pMap(removed, (hash) => store.delete(SHARD_PREFIX + hash), { concurrency: CONCURRENCY })
  return { removed, kept: stored.length - removed.length, models }
}

export async function prune(store: Store, { dryRun = false } = {}): Promise<Pruned> {
  const { removed, kept, models } = await sweepShards(store, { dryRun })
  if (!dryRun) await updateIndex(store)
  return { removed, kept, olderReleases: models.flatMap(([_live, ...older]) => older.map(idOf)) }
}
