import { SHARD_PREFIX } from '../../functions/engine/artifact/pointer.ts'
import { InputError } from '../support/error.ts'
import { hashesOf, readPointer, writePointer } from './pointers.ts'
import { namesUnder, type Store } from './store.ts'

export interface RolledBack {
  name: string
  version: string
  withdrawn: string
}

/** Makes the previous release live again. A second rollback is refused: it must never bring the withdrawn one back. */
export async function rollback(store: Store, name: string): Promise<RolledBack> {
  const pointer = await readPointer(store, name)
  if (!pointer) throw new InputError(`No model named "${name}" is published here.`)
  const { live, previous, withdrawn } = pointer
  if (!previous) {
    const state = withdrawn ? `is already rolled back, to ${live.version}` : 'has only one release'
    throw new InputError(`Model ${name} ${state}. To change it, build and publish another.`)
  }
  const stored = new Set(await namesUnder(store, SHARD_PREFIX))
  if (!hashesOf(previous).every((hash) => stored.has(hash))) {
    throw new InputError(`Shards of ${name} ${previous.version} are gone from KV. Build that version and publish it.`)
  }
  await writePointer(store, { live: previous, withdrawn: live })
  return { name, version: previous.version, withdrawn: live.version }
}
