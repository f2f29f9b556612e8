/** A model as one file: a gzipped tar of its manifest, its licences and all its shards, laid out as in a folder of models. */
import { createReadStream } from 'node:fs'
import { basename, sep } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gunzipSync, gzipSync } from 'node:zlib'
import { Header } from 'tar'
import { describeShard } from '../../functions/engine/artifact/manifest.ts'
import { RESIDENT_BYTES } from '../../functions/engine/artifact/pointer.ts'
import { NearwordError } from '../../functions/engine/error.ts'
import { Model } from '../../functions/engine/model.ts'
import { SHARDS } from '../../functions/engine/spelling/formats.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import type { Shards } from '../support/context.ts'
import { InputError } from '../support/error.ts'
import { checkBudget } from './budget.ts'
import { encodeManifest, type WholeModel } from './install.ts'
import { licencesPath, loadKernels, manifestPath, parseManifest, shardPath } from './read.ts'
import { megabytes } from './sizes.ts'
import { versionOf } from './write.ts'

const BLOCK_BYTES = 512
/** The largest model, and room for its manifest, its licences and tar's headers. */
const MAX_TAR_BYTES = RESIDENT_BYTES + 10_000_000

const notPacked = (sign: string) => new InputError(`It is damaged, or "nearword pack" did not make it (${sign}).`)
const inTar = (path: string) => path.replaceAll(sep, '/')
const padded = (size: number) => Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES

/** Holds no time and no owner, so one model always gives the same contents. */
export function encodeModelFile({ manifest, shards, licences }: WholeModel): Buffer {
  const files = new Map<string, Uint8Array>([
    [manifestPath('', manifest.name), Buffer.from(encodeManifest(manifest))],
    [licencesPath('', manifest.name), Buffer.from(licences)],
    ...Object.entries(manifest.shards).map(([name, { hash }]) => [shardPath('', hash), shards[name]] as const),
  ])
  const blocks = [...files].flatMap(([path, bytes]) => {
    const header = Buffer.alloc(BLOCK_BYTES)
    new Header({ path: inTar(path), type: 'File', mode: 0o644, size: bytes.length, mtime: new Date(0) }).encode(header)
    return [header, bytes, Buffer.alloc(padded(bytes.length) - bytes.length)]
  })
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK_BYTES)]))
}

async function inflate(path: string): Promise<Buffer> {
  const tooLarge = new InputError(`It unpacks to over ${megabytes(MAX_TAR_BYTES)}, which no model does.`)
  // One byte more than the limit is read, so that a larger file shows without being read whole.
  const packed = await buffer(createReadStream(path, { end: MAX_TAR_BYTES }))
  if (packed.length > MAX_TAR_BYTES) throw tooLarge
  try {
    return gunzipSync(packed, { maxOutputLength: MAX_TAR_BYTES })
  } catch (cause) {
    throw cause instanceof RangeError ? tooLarge : notPacked((cause as Error).message)
  }
}

function headerAt(tar: Buffer, offset: number): Header {
  try {
    const header = new Header(tar, offset)
    if (header.nullBlock || header.cksumValid) return header
  } catch {
    // Reported below.
  }
  throw notPacked('not a whole tar archive')
}

/** Nothing is extracted: a path in the archive is only ever a key of this map. */
function filesOf(tar: Buffer): Map<string, Buffer> {
  const files = new Map<string, Buffer>()
  for (let offset = 0; ; ) {
    const { nullBlock, type, path = '', size = 0 } = headerAt(tar, offset)
    if (nullBlock) return files
    const key = path.replace(/^\.\//, '')
    offset += BLOCK_BYTES
    if (type === 'Directory') continue
    if (type !== 'File' || !(size >= 0) || files.has(key))
      throw new InputError(`It holds ${JSON.stringify(path)} twice, or as something other than a file.`)
    files.set(key, tar.subarray(offset, offset + size))
    offset += padded(size)
  }
}

async function modelOf(files: Map<string, Buffer>): Promise<WholeModel> {
  const unread = new Set(files.keys())
  const take = (path: string) => {
    unread.delete(inTar(path))
    return files.get(inTar(path))
  }
  const manifestFile = [...unread].find((path) => /^[\w-]+\.json$/.test(path))
  if (!manifestFile) throw new InputError('It holds no manifest. Give a file that "nearword pack" made.')
  const manifest = parseManifest(basename(manifestFile, '.json'), String(take(manifestFile)))
  if (manifestFile !== manifestPath('', manifest.name) || manifest.version !== (await versionOf(manifest.shards)))
    throw new InputError('Its manifest has been altered.')
  checkBudget(manifest)

  const shards: Shards = {}
  for (const [name, entry] of Object.entries(manifest.shards)) {
    const bytes = take(shardPath('', entry.hash))
    // Unlike a read, this checks the SHA-256: other models in the folder will trust a shard of that name.
    if (bytes?.length !== entry.bytes || JSON.stringify(await describeShard(bytes)) !== JSON.stringify(entry))
      throw new InputError(`Its shard ${JSON.stringify(name)} is ${bytes ? 'damaged' : 'missing'}.`)
    shards[name] = bytes
  }
  const licences = take(licencesPath('', manifest.name))
  if (!licences) throw new InputError('Its licences have been taken out.')
  const [stray] = unread
  if (stray !== undefined) throw new InputError(`It holds ${JSON.stringify(stray)}, which is no part of a model.`)
  return { manifest, shards, licences: String(licences) }
}

/** A model that this nearword cannot read must not replace one that it can. */
async function checkOpens({ manifest, shards }: WholeModel) {
  const model = new Model(manifest, async (name) => shards[name], loadKernels())
  if (!model.has(SHARDS.words)) throw new InputError('Its model has no words.')
  await model.part(loadCorrector)
}

/** Reads a model's file, and verifies all of it in memory. */
export async function readModelFile(path: string): Promise<WholeModel> {
  try {
    const model = await modelOf(filesOf(await inflate(path)))
    await checkOpens(model)
    return model
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException
    const isExplained = cause instanceof InputError || cause instanceof NearwordError
    const fault = isExplained ? message : `It cannot be read (${code ?? message}).`
    throw new InputError(`Nothing was added from ${path}. ${fault}`, { cause })
  }
}
