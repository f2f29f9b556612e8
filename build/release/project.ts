/** The Worker project in a folder, as wrangler reads it. Wrangler is slow to load and optional, so it comes on demand. */
import { dirname, join, resolve } from 'node:path'
import type { Unstable_Config } from 'wrangler'
import { InputError } from '../support/error.ts'

export const MODELS_BINDING = 'MODELS'

export interface ProjectOptions {
  /** A wrangler configuration file. By default, the nearest one in or above the working folder. */
  config?: string
  /** A named environment in it. */
  env?: string
}

export interface Project {
  config: Unstable_Config
  configPath: string
  env?: string
  /** The name that wrangler deploys under. */
  workerName: string
  /** Only if the configuration gives it. Wrangler does not write in the id of a namespace that it makes. */
  namespaceId?: string
  /** Where `wrangler dev` keeps local KV. */
  statePath: string
}

export const importWrangler = () =>
  import('wrangler').catch((cause) => {
    const mend = 'Run "npx nearword init" and "npm install", which bring both, and then use "npx nearword".'
    throw new InputError(`This needs wrangler, on Node 22 or newer. ${mend}`, { cause })
  })

export async function readProject({ config: path, env }: ProjectOptions = {}): Promise<Project> {
  const { unstable_readConfig } = await importWrangler()
  let config: Unstable_Config
  try {
    config = unstable_readConfig({ config: path, env }, { hideWarnings: true })
  } catch (cause) {
    throw new InputError(`The wrangler configuration cannot be read: ${(cause as Error).message}`, { cause })
  }
  if (!config.configPath) throw new InputError('There is no wrangler.toml here. Write a project with "nearword init".')
  const configPath = resolve(config.configPath)
  const namespace = config.kv_namespaces.find(({ binding }) => binding === MODELS_BINDING)
  if (!namespace) throw new InputError(`${configPath} needs a [[kv_namespaces]] with binding = "${MODELS_BINDING}".`)
  const statePath = join(dirname(configPath), '.wrangler', 'state', 'v3')
  // Cloudflare's builds deploy under the name that the Worker has in the dashboard, and tell wrangler so.
  const workerName = process.env.WRANGLER_CI_OVERRIDE_NAME ?? config.name
  if (!workerName) throw new InputError(`${configPath} needs a "name" for the Worker.`)
  return { config, configPath, env, workerName, namespaceId: namespace.id, statePath }
}
