/** Puts a model in a folder, and removes the shards that no model there lists any more. */
import { mkdirSync, rmSync, statSync } from 'node:fs'
import { mkdir, readdir, readFile, rm, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { onExit } from 'signal-exit'
import { glob } from 'tinyglobby'
import writeFileAtomic from 'write-file-atomic'
import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import type { Shards } from '../support/context.ts'
import { inputsPath, licencesPath, manifestPath, shardPath } from './read.ts'

/** A writer touches the lock at each shard, so a lock of this age was left by one that was killed. */
const ABANDONED_LOCK_MS = 20_000
const LOCK_POLL_MS = 50
const HASH = /[0-9a-f]{64}/g

export interface WholeModel {
  manifest: Manifest
  /** All that the manifest lists, those that it shares with another model included. */
  shards: Shards
  licences: string
}

export const encodeManifest = (manifest: Manifest) => `${JSON.stringify(manifest, null, 2)}\n`

/** Without it, one build could remove the shards that another has written and not yet listed. */
async function withLock(folder: string, work: (touch: () => Promise<void>) => Promise<void>) {
  const lock = join(folder, '.lock')
  const unlock = () => rmSync(lock, { recursive: true, force: true })
  // This gives undefined if the folder was there already.
  while (mkdirSync(lock, { recursive: true }) === undefined) {
    const touchedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs
    if (touchedAt !== undefined && Math.abs(Date.now() - touchedAt) > ABANDONED_LOCK_MS) unlock()
    else await setTimeout(LOCK_POLL_MS)
  }
  const unhook = onExit(unlock)
  try {
    await work(() => utimes(lock, new Date(), new Date()))
  } finally {
    unhook()
    unlock()
  }
}

async function removeDeadShards(folder: string) {
  // Manifests are searched, not parsed, so that a damaged one or one from a newer nearword keeps its shards too.
  const manifests = await glob('*.json', { cwd: folder, absolute: true })
  const texts = await Promise.all(manifests.map((path) => readFile(path, 'utf8')))
  const listed = new Set(texts.join().match(HASH))
  for (const file of await readdir(join(folder, 'shards'))) {
    const [hash] = file.match(HASH) ?? []
    if (hash && file.startsWith(`${hash}.`) && !listed.has(hash)) await rm(join(folder, 'shards', file))
  }
}

/** Writes the shards and then the manifest, so that an interruption leaves the last model of that name as it was. */
export async function installModel({ manifest, shards, licences }: WholeModel, folder: string) {
  const { name } = manifest
  await mkdir(join(folder, 'shards'), { recursive: true })
  await withLock(folder, async (touch) => {
    for (const [shard, bytes] of Object.entries(shards)) {
      const path = shardPath(folder, manifest.shards[shard].hash)
      const present = await readFile(path).catch(() => undefined)
      if (!present?.equals(bytes))
        await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
      await touch()
    }
    if (licences) await writeFileAtomic(licencesPath(folder, name), licences)
    // Left here, it would let `dev` take this model for an outdated build of the shipped recipe, and replace it.
    await rm(inputsPath(folder, name), { force: true })
    await writeFileAtomic(manifestPath(folder, name), encodeManifest(manifest))
    if (!licences) await rm(licencesPath(folder, name), { force: true })
    await removeDeadShards(folder)
  })
}
