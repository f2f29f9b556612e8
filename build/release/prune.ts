import pMap from 'p-map'
import { POINTER_PREFIX, releasesOf, SHARD_PREFIX } from '../../functions/engine/artifact/pointer.ts'
import { InputError } from '../support/error.ts'
import { CLAIM_PREFIX, hashesOf, readPointer } from './pointers.ts'
import { CONCURRENCY, namesUnder, readText, type Store } from './store.ts'

export interface Pruned {
  removed: string[]
  kept: number
}

/** A manifest lists the shards that it shares with the model it extends, so those are needed like any other. */
async function neededHashes(store: Store): Promise<Set<string>> {
  const needed: string[] = []
  for (const key of await store.list(CLAIM_PREFIX)) needed.push(...((await readText(store, key))?.split(' ') ?? []))
  for (const name of await namesUnder(store, POINTER_PREFIX)) {
    const pointer = await readPointer(store, name)
    if (!pointer) throw new InputError(`Model ${name} is listed but cannot be read yet. Try again in a minute.`)
    needed.push(...releasesOf(pointer).flatMap(hashesOf))
  }
  return new Set(needed)
}

/** Removes the shards that no release lists and no publish has claimed. If any pointer is unreadable, it removes nothing. */
export async function prune(store: Store, { dryRun = false } = {}): Promise<Pruned> {
  // Shards are listed first: a publish claims a shard before it uploads it, so the claim is then sure to be there.
  const stored = await namesUnder(store, SHARD_PREFIX)
  const needed = await neededHashes(store)
  const removed = stored.filter((hash) => !needed.has(hash))
  if (!dryRun) await pMap(removed, (hash) => store.delete(SHARD_PREFIX + hash), { concurrency: CONCURRENCY })
  return { removed, kept: stored.length - removed.length }
}
