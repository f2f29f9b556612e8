import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { copyFile, mkdir, readdir, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import picomatch from 'picomatch'
import { onExit } from 'signal-exit'
import { extract } from 'tar'
import { glob } from 'tinyglobby'
import { fetch } from 'undici'
import type { Source } from '../recipes/schema.ts'
import { InputError } from '../support/error.ts'
import { cacheFolder } from '../support/paths.ts'
import { proxyFromEnvironment } from '../support/proxy.ts'

const TARBALL = /\.(tgz|tar\.gz|tar)$/

export const originOf = (source: Source) => ('npm' in source ? source.npm : source.url)

/** `npm pack` follows the user's registry, proxy and credentials, and runs none of the package's scripts. */
async function downloadPackage(spec: string, folder: string): Promise<string> {
  const command = ['pack', spec, '--ignore-scripts', '--loglevel=error']
  const env = { ...process.env, npm_config_pack_destination: folder, npm_config_dry_run: 'false' }
  await promisify(execFile)('npm', command, { env, shell: process.platform === 'win32' }).catch((error) => {
    throw new Error(error.stderr?.match(/npm (?:error|ERR!) (?!code).*/)?.[0] ?? error.message)
  })
  return join(folder, (await readdir(folder))[0])
}

async function downloadUrl(url: string, folder: string): Promise<string> {
  const response = await fetch(url, { dispatcher: proxyFromEnvironment() })
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`)
  const file = join(folder, basename(new URL(url).pathname) || 'download')
  await pipeline(response.body, createWriteStream(file))
  return file
}

async function checkIntegrity(name: string, source: Source, file: string) {
  const [algorithm] = source.integrity.split('-')
  const hash = createHash(algorithm)
  await pipeline(createReadStream(file), hash)
  const found = `${algorithm}-${hash.digest('base64')}`
  if (found === source.integrity) return
  throw new InputError(
    `Source "${name}" (${originOf(source)}) has the hash ${found}, but the recipe expects ${source.integrity}. ` +
      'Nothing was kept. Check your registry or proxy; if you changed the source on purpose, update its "integrity".',
  )
}

async function unpack(source: Source, file: string, folder: string) {
  await mkdir(folder)
  if (!TARBALL.test(file)) return copyFile(file, join(folder, basename(file)))
  const strip = 'npm' in source ? 1 : 0
  const taken = picomatch(source.take)
  await extract({ file, cwd: folder, strip, filter: (path) => taken(path.split('/').slice(strip).join('/')) })
  for (const inner of await glob('**/*.{tgz,tar.gz}', { cwd: folder, absolute: true })) {
    await extract({ file: inner, cwd: dirname(inner) })
    await rm(inner)
  }
}

/** The folder of a source's files. It appears by one rename, so it is whole if it exists. */
export async function fetchSource(name: string, source: Source): Promise<string> {
  const key = createHash('sha256')
    .update(JSON.stringify([source.integrity, source.take]))
    .digest('hex')
    .slice(0, 24)
  const folder = join(cacheFolder(), 'sources', key)
  if (existsSync(folder)) return folder

  await mkdir(dirname(folder), { recursive: true })
  const scratch = mkdtempSync(`${folder}.part-`)
  const removeScratch = () => rmSync(scratch, { recursive: true, force: true })
  const unhook = onExit(removeScratch)
  try {
    const download = 'npm' in source ? downloadPackage(source.npm, scratch) : downloadUrl(source.url, scratch)
    const file = await download.catch((error) => {
      throw new InputError(
        `Could not download source "${name}" (${originOf(source)}): ${error.cause?.message ?? error.message}. ` +
          'Check your connection and registry, then run the command again; finished downloads are kept.',
      )
    })
    await checkIntegrity(name, source, file)
    await unpack(source, file, join(scratch, 'files'))
    await rename(join(scratch, 'files'), folder).catch((error) => {
      // Another build may have finished the same source first.
      if (!existsSync(folder)) throw error
    })
  } finally {
    unhook()
    removeScratch()
  }
  return folder
}
