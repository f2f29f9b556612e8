import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

const packageFolder = dirname(createRequire(import.meta.url).resolve('nearword/package.json'))

/** A file that ships with nearword, in a checkout and in the package alike. */
export const packagePath = (...parts: string[]) => join(packageFolder, ...parts)

export const kernelPath = (name: string) => packagePath('dist', 'kernels', `${name}.wasm`)

export const artifactsFolder = () => resolve(process.env.NEARWORD_ARTIFACTS ?? 'artifacts')

/** The models that come inside the package. Only packing writes here. */
export const PACKAGED_MODELS = packagePath('dist', 'models')

/** Where models are looked for, in order. Code that runs from source builds its own, since its recipes may have changed. */
export const modelFolders = (project: string) =>
  import.meta.url.endsWith('.ts') ? [project] : [project, PACKAGED_MODELS]

/** Downloads are shared by all of a user's projects. */
export const cacheFolder = () =>
  resolve(process.env.NEARWORD_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'nearword'))
