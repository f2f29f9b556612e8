/** Built models on disk: `NAME.json` is a manifest, and `shards/HASH.bin` a shard that any number of them list. */

import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { glob } from 'tinyglobby'
import * as v from 'valibot'
import {
  MANIFEST_FORMAT,
  type Manifest,
  manifestSchema,
  modelName,
  type ShardEntry,
  verifyShard,
} from '../../functions/engine/artifact/manifest.ts'
import { NearwordError } from '../../functions/engine/error.ts'
import { type Kernels, Model } from '../../functions/engine/model.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { artifactsFolder, kernelPath } from '../support/paths.ts'

export const manifestPath = (folder: string, name: string) => join(folder, `${name}.json`)
export const shardPath = (folder: string, hash: string) => join(folder, 'shards', `${hash}.bin`)

const manifestText = v.pipe(v.string(), v.parseJson(), manifestSchema)

let kernels: Kernels | undefined
export function loadKernels(): Kernels {
  const compile = (name: string) => new WebAssembly.Module(readFileSync(kernelPath(name)))
  kernels ??= { scan: compile('scan'), network: compile('network') }
  return kernels
}

export async function builtNames(folder = artifactsFolder()): Promise<string[]> {
  return (await glob('*.json', { cwd: folder })).map((file) => basename(file, '.json')).sort()
}

export async function readManifest(name: string, folder = artifactsFolder()): Promise<Manifest> {
  if (!v.is(modelName, name) || !(await builtNames(folder)).includes(name)) {
    throw new NearwordError('model_not_found', `No model named "${name}" in ${folder}. Build it with "nearword build".`)
  }
  const manifest = v.safeParse(manifestText, await readFile(manifestPath(folder, name), 'utf8'))
  if (manifest.success && manifest.output.format <= MANIFEST_FORMAT) return manifest.output
  throw manifest.success
    ? new NearwordError('artifact_too_new', `Model ${name} was built by a newer nearword. Upgrade, or build it again.`)
    : new NearwordError('artifact_corrupt', `${name}.json is not a model's manifest. Build the model again.`)
}

/** A shard's bytes, verified. */
export async function readShard(folder: string, name: string, entry: ShardEntry): Promise<Uint8Array> {
  const bytes = await readFile(shardPath(folder, entry.hash)).catch((cause) => {
    throw new NearwordError('artifact_missing', `Shard ${name} cannot be read (${cause.code}). Build the model again.`)
  })
  return verifyShard(name, entry, bytes)
}

/** Opens a built model in this process, with no server. */
export async function openModel(name = DEFAULT_MODEL, folder = artifactsFolder()): Promise<Model> {
  return new Model(await readManifest(name, folder), (shard, entry) => readShard(folder, shard, entry), loadKernels())
}
