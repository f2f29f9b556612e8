/** The models that ship as recipes, and that commands build for the user when they need them. */
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { globSync } from 'tinyglobby'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { builtNames, inputsPath } from '../artifacts/read.ts'
import type { LocatedRecipe } from '../sources/recipe.ts'
import { inLittleMemory } from '../support/memory.ts'
import { artifactsFolder, packagePath } from '../support/paths.ts'

const INPUTS = ['package.json', 'NOTICES.md', 'build/**', 'functions/engine/**']

const fingerprintPath = () => inputsPath(artifactsFolder(), DEFAULT_MODEL)

function fingerprint(): string {
  const hash = createHash('sha256')
  for (const file of globSync(INPUTS, { cwd: packagePath() }).sort()) hash.update(readFileSync(packagePath(file)))
  return hash.digest('hex')
}

/** Builds any recipe with its progress shown. */
export async function buildAndRecord(located: LocatedRecipe) {
  const [{ buildModel }, { shownStage }] = await Promise.all([
    import('../pipeline.ts'),
    import('../support/progress.ts'),
  ])
  const inputs = located.folder === packagePath('build', 'recipes', DEFAULT_MODEL) ? fingerprint() : undefined
  const build = () => buildModel(located, { stage: shownStage })
  const manifest = await (inputs ? inLittleMemory(build) : build())
  if (inputs && manifest.name === DEFAULT_MODEL) await writeFile(fingerprintPath(), inputs)
  return manifest
}

async function buildShipped(name: string, reason: string) {
  console.error(`Building the "${name}" model, which ${reason}. This takes under a minute.`)
  const { loadRecipe } = await import('../sources/recipe.ts')
  await buildAndRecord(await loadRecipe(name))
}

export async function buildIfMissing(name: string) {
  if ((await builtNames()).includes(name)) return
  const { isShipped } = await import('../sources/recipe.ts')
  if (isShipped(name)) await buildShipped(name, 'is not here yet')
}

export async function buildIfMissingOrStale() {
  await buildIfMissing(DEFAULT_MODEL)
  const isStale = existsSync(fingerprintPath()) && readFileSync(fingerprintPath(), 'utf8') !== fingerprint()
  if (isStale) await buildShipped(DEFAULT_MODEL, 'is older than its recipe or the code that builds it')
}
