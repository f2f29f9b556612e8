import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import { InputError } from '../support/error.ts'
import { notPublished, readPointer, writePointer } from './pointers.ts'
import { damagedShards } from './shards.ts'
import type { Store } from './store.ts'

export interface RolledBack {
  name: string
  version: string
  withdrawn: string
}

/** Reads a release back before it is made live again: nothing would stand in for it. */
export async function checkRestorable(store: Store, release: Manifest) {
  const [damaged] = await damagedShards(store, [release])
  if (!damaged) return
  const { name, version } = release
  const fault = `Shard ${damaged.name} of ${name} ${version} is damaged or gone from KV, so that release cannot go live`
  throw new InputError(`${fault}. Run "nearword publish ${name} --repair", and then try again.`)
}

/** Makes the previous release live again. A second rollback is refused: it must never bring the withdrawn one back. */
export async function rollback(store: Store, name: string): Promise<RolledBack> {
  const pointer = await readPointer(store, name)
  if (!pointer) throw notPublished(name)
  const { live, previous, withdrawn } = pointer
  if (!previous) {
    const state = withdrawn ? `is already rolled back, to ${live.version}` : 'has only one release'
    throw new InputError(`Model ${name} ${state}. To change it, build and publish another.`)
  }
  await checkRestorable(store, previous)
  await writePointer(store, { live: previous, withdrawn: live })
  return { name, version: previous.version, withdrawn: live.version }
}
