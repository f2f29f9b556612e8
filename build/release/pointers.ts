/** The small keys in KV that say what is published: pointers, the index of models, and claims. */
import { type Manifest, sha256 } from '../../functions/engine/artifact/manifest.ts'
import {
  correctionShards,
  decodeIndex,
  decodePointer,
  encodeIndex,
  encodePointer,
  INDEX_KEY,
  POINTER_PREFIX,
  type Pointer,
  SHARD_PREFIX,
} from '../../functions/engine/artifact/pointer.ts'
import { InputError } from '../support/error.ts'
import { namesUnder, readText, type Store } from './store.ts'

export type Releases = Omit<Pointer, 'format' | 'enclosed'>

export const hashesOf = ({ shards }: Manifest) => Object.values(shards).map(({ hash }) => hash)

export async function readPointer(store: Store, name: string): Promise<Pointer | undefined> {
  const text = await readText(store, POINTER_PREFIX + name)
  return text === undefined ? undefined : decodePointer(name, text)
}

/** A shard that KV does not show yet, or shows damaged, is left out: the Worker then reads it by its key. */
async function shardsToEnclose(store: Store, live: Manifest): Promise<Pointer['enclosed']> {
  const copies: [hash: string, base64: string][] = []
  for (const { hash } of correctionShards(live).enclosed) {
    const bytes = await store.get(SHARD_PREFIX + hash)
    if (bytes && (await sha256(bytes)) === hash) copies.push([hash, Buffer.from(bytes).toString('base64')])
  }
  return copies.length > 0 ? Object.fromEntries(copies) : undefined
}

export async function writePointer(store: Store, releases: Releases) {
  const enclosed = await shardsToEnclose(store, releases.live)
  await store.put(POINTER_PREFIX + releases.live.name, encodePointer({ ...releases, enclosed }))
}

export const notPublished = (name: string) => new InputError(`No model named "${name}" is published here.`)

/** A publish first claims its shards under this prefix, so that a prune spares them before any pointer lists them. */
export const CLAIM_PREFIX = 'claim/'
/** Long enough for a slow upload, and for the new pointer to be seen everywhere. */
const CLAIM_SECONDS = 3600

export const writeClaim = (store: Store, manifest: Manifest) =>
  store.put(CLAIM_PREFIX + manifest.name, hashesOf(manifest).join(' '), { expirationTtl: CLAIM_SECONDS })

export const readClaim = async (store: Store, name: string) =>
  (await readText(store, CLAIM_PREFIX + name))?.split(' ') ?? []

/**
 * Writes the index if it is out of date. KV's list can lag behind a write, so a name that the index has stays in it
 * while its pointer or its claim can be read.
 */
export async function updateIndex(store: Store, { added = [], removed }: { added?: string[]; removed?: string } = {}) {
  const stored = await readText(store, INDEX_KEY)
  const names = new Set([...(await namesUnder(store, POINTER_PREFIX)), ...added])
  for (const name of decodeIndex(stored) ?? []) {
    if (!names.has(name) && ((await store.get(POINTER_PREFIX + name)) || (await store.get(CLAIM_PREFIX + name))))
      names.add(name)
  }
  const index = encodeIndex(Array.from(names).filter((name) => name !== removed))
  if (index !== stored) await store.put(INDEX_KEY, index)
}
