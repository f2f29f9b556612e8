import { mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { describeShard, MANIFEST_FORMAT, type Manifest, sha256 } from '../../functions/engine/artifact/manifest.ts'
import { originOf } from '../sources/fetch.ts'
import type { BuildContext, Shards } from '../support/context.ts'
import { checkBudget } from './budget.ts'
import { gatherLicences, licencesPath } from './licences.ts'
import { manifestPath, shardPath } from './read.ts'

async function describe({ recipe, base }: BuildContext, made: Shards): Promise<Manifest> {
  const inherited = Object.entries(base?.manifest.shards ?? {})
  // A recipe's own WordNet may have fewer shards than its base's, and none of those may stay.
  const shards = Object.fromEntries(inherited.filter(([name]) => !(recipe.wordnet && name.startsWith('wordnet/'))))
  for (const [name, bytes] of Object.entries(made)) shards[name] = await describeShard(bytes)
  const credits = Object.values(recipe.sources).map((source) => ({
    name: originOf(source),
    licence: source.licence,
    notice: source.notice,
  }))
  return {
    format: MANIFEST_FORMAT,
    name: recipe.name,
    version: (await sha256(Buffer.from(JSON.stringify(shards)))).slice(0, 16),
    language: recipe.language ?? base?.manifest.language ?? 'und',
    extends: base && { name: base.manifest.name, version: base.manifest.version },
    shards,
    sources: [...(base?.manifest.sources ?? []), ...credits, ...recipe.credits],
  }
}

/** Writes the shards and then the manifest, so that an interrupted build leaves the last model as it was. */
export async function packModel(context: BuildContext, made: Shards, folder: string): Promise<Manifest> {
  const manifest = await describe(context, made)
  checkBudget(manifest)
  await mkdir(folder, { recursive: true })
  for (const [name, bytes] of Object.entries(made)) {
    const path = shardPath(folder, manifest.shards[name].hash)
    await mkdir(dirname(path), { recursive: true })
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
  }
  const licences = await gatherLicences(context, folder)
  if (licences) await writeFileAtomic(licencesPath(folder, manifest.name), licences)
  await writeFileAtomic(manifestPath(folder, manifest.name), `${JSON.stringify(manifest, null, 2)}\n`)
  return manifest
}
