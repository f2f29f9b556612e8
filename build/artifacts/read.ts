/**
 * Built models on disk. A folder holds every shard of each of its models:
 *
 *   NAME.json           a manifest
 *   NAME.licences.txt   the notices that must go with it
 *   NAME.inputs         if it was built from a recipe that ships, a fingerprint of that recipe and of the code
 *   shards/HASH.bin     a shard, which any number of manifests list
 *   shards/HASH.link    in the package, the path of a recipe's file that is this very shard
 *
 * Each function takes the project's folder, and looks in the package for what that lacks.
 */
import { existsSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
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
import { artifactsFolder, kernelPath, modelFolders } from '../support/paths.ts'
import { HeldFile } from './held-file.ts'

export const manifestPath = (folder: string, name: string) => join(folder, `${name}.json`)
export const licencesPath = (folder: string, name: string) => join(folder, `${name}.licences.txt`)
export const inputsPath = (folder: string, name: string) => join(folder, `${name}.inputs`)
export const shardPath = (folder: string, hash: string) => join(folder, 'shards', `${hash}.bin`)
export const linkPath = (folder: string, hash: string) => join(folder, 'shards', `${hash}.link`)

const manifestText = v.pipe(v.string(), v.parseJson(), manifestSchema)

let kernels: Kernels | undefined
export function loadKernels(): Kernels {
  const compile = (name: string) => new WebAssembly.Module(readFileSync(kernelPath(name)))
  kernels ??= { scan: compile('scan'), network: compile('network') }
  return kernels
}

export async function builtNames(project = artifactsFolder()): Promise<string[]> {
  const files = await Promise.all(modelFolders(project).map((cwd) => glob('*.json', { cwd })))
  const names = new Set(files.flat().map((file) => basename(file, '.json')))
  return [...names].filter((name) => v.is(modelName, name)).sort()
}

function folderOf(name: string, project: string): string {
  const folder = v.is(modelName, name) && modelFolders(project).find((each) => existsSync(manifestPath(each, name)))
  if (folder) return folder
  const mend = 'Make it with "nearword build", or get it from a file with "nearword add".'
  throw new NearwordError('model_not_found', `No model named "${name}" in ${project}. ${mend}`)
}

export function parseManifest(name: string, text: string): Manifest {
  const manifest = v.safeParse(manifestText, text)
  if (manifest.success && manifest.output.format <= MANIFEST_FORMAT) return manifest.output
  throw manifest.success
    ? new NearwordError('artifact_too_new', `Model ${name} was built by a newer nearword. Upgrade, or build it again.`)
    : new NearwordError('artifact_corrupt', `${name}.json is not a model's manifest. Build the model again.`)
}

export async function readManifest(name: string, project = artifactsFolder()): Promise<Manifest> {
  return parseManifest(name, await readFile(manifestPath(folderOf(name, project), name), 'utf8'))
}

/** Empty for a model that was made from nothing with a notice. */
export async function readLicences(name: string, project = artifactsFolder()): Promise<string> {
  const path = licencesPath(folderOf(name, project), name)
  return existsSync(path) ? readFile(path, 'utf8') : ''
}

export function findShard(project: string, hash: string): string | undefined {
  for (const folder of modelFolders(project)) {
    const [path, link] = [shardPath(folder, hash), linkPath(folder, hash)]
    if (existsSync(path)) return path
    if (existsSync(link)) return resolve(folder, readFileSync(link, 'utf8'))
  }
}

/** A shard's bytes, verified. `held` gives them if the file has been removed. */
export async function readShard(project: string, name: string, entry: ShardEntry, held?: HeldFile) {
  const bytes = await readFile(findShard(project, entry.hash) ?? shardPath(project, entry.hash)).catch((cause) => {
    if (held) return held.read()
    throw new NearwordError('artifact_missing', `Shard ${name} cannot be read (${cause.code}). Build the model again.`)
  })
  return verifyShard(name, entry, bytes)
}

/** Opens a built model in this process, with no server. It stays whole even if a rebuild removes its shards. */
export async function openModel(name = DEFAULT_MODEL, project = artifactsFolder()): Promise<Model> {
  const manifest = await readManifest(name, project)
  const held = new Map<string, HeldFile | undefined>()
  for (const { hash } of Object.values(manifest.shards)) {
    const path = findShard(project, hash)
    if (path) held.set(hash, HeldFile.open(path))
  }
  // A rebuild may have come between the manifest and its shards.
  if ((await readManifest(name, project)).version !== manifest.version) return openModel(name, project)
  return new Model(manifest, (shard, entry) => readShard(project, shard, entry, held.get(entry.hash)), loadKernels())
}

/** The verified bytes of these shards, by name. */
export async function shardsOf(model: Model, names = Object.keys(model.manifest.shards)) {
  const asStored = { kind: 'any', encode: (bytes: Uint8Array) => bytes, decode: (bytes: Uint8Array) => bytes }
  const shards: Record<string, Uint8Array> = {}
  for (const name of names) shards[name] = await model.read(asStored, name)
  return shards
}
