/** The Worker project that `nearword init` writes. Its settings are nearword's own, so the two cannot drift apart. */
import { existsSync } from 'node:fs'
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { readJson } from '../sources/text-file.ts'
import { InputError } from '../support/error.ts'
import { packagePath } from '../support/paths.ts'

const ENTRY = 'worker.ts'
const WRANGLER_FILES = ['wrangler.toml', 'wrangler.json', 'wrangler.jsonc']
const IGNORED = ['node_modules/', 'artifacts/', '.wrangler/', '.dev.vars']

type Versions = Record<string, string>
interface Package {
  name?: string
  version?: string
  scripts?: Versions
  dependencies?: Versions
  devDependencies?: Versions
  allowScripts?: Record<string, boolean>
}

const readPackage = async (folder: string): Promise<Package> =>
  existsSync(join(folder, 'package.json')) ? ((await readJson(join(folder, 'package.json'))) as Package) : {}

/** How the new project gets nearword: as the project that runs this command does, or else from this very folder. */
async function nearwordSpecifier(folder: string): Promise<string> {
  const host = dirname(dirname(packagePath()))
  const { dependencies, devDependencies } = await readPackage(host)
  const specifier = dependencies?.nearword ?? devDependencies?.nearword
  if (specifier && !specifier.startsWith('file:')) return specifier
  return `file:${relative(folder, specifier ? resolve(host, specifier.slice('file:'.length)) : packagePath())}`
}

/** What the folder's package.json already says stays as it is. */
async function packageFor(folder: string) {
  const [existing, own] = await Promise.all([readPackage(folder), readPackage(packagePath())])
  const { node, wrangler, miniflare, esbuild } = own.devDependencies ?? {}
  return {
    private: true,
    ...existing,
    scripts: { start: 'nearword dev', deploy: 'nearword deploy', ...existing.scripts },
    dependencies: { nearword: await nearwordSpecifier(folder), ...existing.dependencies },
    // The `node` package puts the project's scripts on a Node that wrangler accepts.
    devDependencies: { esbuild, miniflare, node, wrangler, ...existing.devDependencies },
    allowScripts: { esbuild: true, node: true, workerd: true, 'msgpackr-extract': false, ...existing.allowScripts },
  }
}

/** Returns the names of the files that it wrote or added to. It overwrites nothing. */
export async function writeProject(folder: string): Promise<string[]> {
  const taken = [ENTRY, ...WRANGLER_FILES].find((file) => existsSync(join(folder, file)))
  if (taken) throw new InputError(`${join(folder, taken)} exists already. Name another folder: nearword init FOLDER.`)

  const settings = await readFile(packagePath('wrangler.toml'), 'utf8')
  const files = {
    'wrangler.toml': settings.replace(/^main = .*$/m, `main = "${ENTRY}"`),
    [ENTRY]: "export { default, Nearword } from 'nearword/worker'\n",
    'package.json': `${JSON.stringify(await packageFor(resolve(folder)), null, 2)}\n`,
  }
  await mkdir(folder, { recursive: true })
  for (const [file, contents] of Object.entries(files)) await writeFile(join(folder, file), contents)
  await appendFile(join(folder, '.gitignore'), `\n${IGNORED.join('\n')}\n`)
  return [...Object.keys(files), '.gitignore']
}
