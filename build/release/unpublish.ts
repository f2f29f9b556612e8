import * as v from 'valibot'
import { type Manifest, modelName } from '../../functions/engine/artifact/manifest.ts'
import { POINTER_PREFIX, releasesOf } from '../../functions/engine/artifact/pointer.ts'
import { hasCode } from '../../functions/engine/error.ts'
import { InputError } from '../support/error.ts'
import {
  CLAIM_PREFIX,
  notPublished,
  type Releases,
  readPointer,
  updateIndex,
  writeClaim,
  writePointer,
} from './pointers.ts'
import { idOf, type ReleaseId, sweepShards } from './prune.ts'
import { checkRestorable } from './rollback.ts'
import type { Store } from './store.ts'

export interface Unpublished {
  name: string
  /** Empty if the model's pointer was too damaged to say. */
  versions: string[]
  /** The release that is live now, if the model still has one. */
  live?: string
  removedShards: number
  /** Releases of other models that were built on what is gone. They still answer, with what they took from it. */
  dependents: ReleaseId[]
}

/** A damaged pointer does not stand in the way of taking a whole model out. */
async function removeModel(store: Store, name: string) {
  const pointer = await readPointer(store, name).catch((error) => {
    if (hasCode(error, 'artifact_corrupt')) return 'damaged' as const
    throw error
  })
  if (!pointer) throw notPublished(name)
  await store.delete(POINTER_PREFIX + name)
  await updateIndex(store, { removed: name })
  return { versions: pointer === 'damaged' ? [] : releasesOf(pointer).map(({ version }) => version), remaining: [] }
}

async function removeRelease(store: Store, name: string, version: string) {
  const pointer = await readPointer(store, name)
  if (!pointer) throw notPublished(name)
  const versions = releasesOf(pointer).map((release) => release.version)
  if (!versions.includes(version)) {
    const hint = 'The shards of an earlier one go with "nearword prune"'
    throw new InputError(`Model ${name} has no release "${version}". It has ${versions.join(' and ')}. ${hint}.`)
  }
  if (versions.length === 1) return removeModel(store, name)

  const isKept = (release?: Manifest): release is Manifest => release !== undefined && release.version !== version
  const [live, previous] = [pointer.live, pointer.previous].filter(isKept)
  if (!live) {
    const fault = `${name} ${version} is live, and the only other release has been rolled back`
    throw new InputError(`${fault}. Publish another first, or leave out --version to take out the whole model.`)
  }
  if (live !== pointer.live) await checkRestorable(store, live)
  const releases: Releases = { live, previous, withdrawn: isKept(pointer.withdrawn) ? pointer.withdrawn : undefined }
  await writePointer(store, releases)
  return { versions: [version], remaining: releasesOf(releases) }
}

/** The published releases that extend, directly or through each other, a release of `name` that is not published. */
function dependentsOf(name: string, published: Manifest[]): Manifest[] {
  const find = (id: ReleaseId) =>
    published.find((release) => release.name === id.name && release.version === id.version)
  const dependents = new Set(published.filter(({ extends: base }) => base?.name === name && !find(base)))
  // A set's iterator visits what is added on the way.
  for (const dependent of dependents) {
    for (const release of published) if (release.extends?.name === dependent.name) dependents.add(release)
  }
  return Array.from(dependents)
}

/**
 * Takes a model, or one release of it, out of service and then out of KV. Every unneeded shard goes, as in a prune,
 * because those of the model's forgotten releases may hold the same text.
 */
export async function unpublish(store: Store, name: string, version?: string): Promise<Unpublished> {
  if (!v.is(modelName, name)) throw notPublished(name)
  const { versions, remaining } = await (version === undefined
    ? removeModel(store, name)
    : removeRelease(store, name, version))
  const live = remaining.at(0)
  try {
    // The claim of the latest publish may be to the very shards that must go.
    await (live ? writeClaim(store, live) : store.delete(CLAIM_PREFIX + name))
    const { removed, models } = await sweepShards(store, { changed: { name, releases: remaining } })
    const dependents = dependentsOf(name, models.flat()).map(idOf)
    return { name, versions, live: live?.version, removedShards: removed.length, dependents }
  } catch (cause) {
    const state = `${[name, version].join(' ').trim()} is out of service, but its shards are still in KV`
    throw new InputError(`${state}. ${(cause as Error).message} Then run "nearword prune".`, { cause })
  }
}
