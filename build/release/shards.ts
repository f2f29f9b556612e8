/** Which of a release's shards KV lacks, or holds damaged. */
import pMap from 'p-map'
import { type Manifest, type ShardEntry, sha256 } from '../../functions/engine/artifact/manifest.ts'
import { SHARD_PREFIX } from '../../functions/engine/artifact/pointer.ts'
import { CONCURRENCY, namesUnder, type Store } from './store.ts'

export type NamedShard = ShardEntry & { name: string }

/** Each content once: two names may share it, and KV takes only one write a second to a key. */
function distinctShards(releases: Manifest[]): NamedShard[] {
  const entries = releases.flatMap(({ shards }) => Object.entries(shards))
  return Array.from(new Map(entries.map(([name, entry]) => [entry.hash, { name, ...entry }])).values())
}

export async function missingShards(store: Store, release: Manifest): Promise<NamedShard[]> {
  const stored = new Set(await namesUnder(store, SHARD_PREFIX))
  return distinctShards([release]).filter(({ hash }) => !stored.has(hash))
}

/** Reads every shard back. One that is missing counts as damaged. */
export async function damagedShards(store: Store, releases: Manifest[]): Promise<NamedShard[]> {
  const ifDamaged = async (shard: NamedShard) => {
    const bytes = await store.get(SHARD_PREFIX + shard.hash)
    return bytes && (await sha256(bytes)) === shard.hash ? [] : [shard]
  }
  return (await pMap(distinctShards(releases), ifDamaged, { concurrency: CONCURRENCY })).flat()
}
