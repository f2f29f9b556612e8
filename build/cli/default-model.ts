/** The models that ship as recipes, and that commands build for the user when they need them. */
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { manifestPath } from '../artifacts/read.ts'
import type { LocatedRecipe } from '../sources/recipe.ts'
import { artifactsFolder, packagePath } from '../support/paths.ts'

const INPUTS = ['package.json', 'build/{recipes,sources,counts,models}/**', 'functions/engine/**']

/** Holds the fingerprint of what the model was built from. A user's own model of the same name has none. */
const fingerprintPath = () => join(artifactsFolder(), `${DEFAULT_MODEL}.inputs`)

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
  const manifest = await buildModel(located, { stage: shownStage })
  if (manifest.name !== DEFAULT_MODEL) return manifest
  await (inputs ? writeFile(fingerprintPath(), inputs) : rm(fingerprintPath(), { force: true }))
  return manifest
}

async function buildShipped(name: string, reason: string) {
  console.error(
    `Building the "${name}" model, which ${reason}. This takes ${name === DEFAULT_MODEL ? 'a few minutes' : 'under a minute'}.`,
  )
  const { loadRecipe } = await import('../sources/recipe.ts')
  await buildAndRecord(await loadRecipe(name))
}

export async function buildIfMissing(name: string) {
  if (existsSync(manifestPath(artifactsFolder(), name))) return
  const { isShipped } = await import('../sources/recipe.ts')
  if (isShipped(name)) await buildShipped(name, 'is not here yet')
}

export async function buildIfMissingOrStale() {
  await buildIfMissing(DEFAULT_MODEL)
  const isStale = existsSync(fingerprintPath()) && readFileSync(fingerprintPath(), 'utf8') !== fingerprint()
  if (isStale) await buildShipped(DEFAULT_MODEL, 'is older than its recipe or the code that builds it')
}
