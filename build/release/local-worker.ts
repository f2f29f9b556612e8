import { dirname } from 'node:path'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { InputError } from '../support/error.ts'
import { bundleWorker } from './bundle.ts'
import { LOOPBACK_ONLY, storeOf } from './local-store.ts'
import { importWrangler, readProject } from './project.ts'
import type { Store } from './store.ts'

export interface LocalWorkerOptions {
  /** By default, any free port. */
  port?: number
  /** Answers without a key, a rate limit or the edge cache. */
  open?: boolean
  /** The folder of local KV: wrangler's by default, or `false` for an empty one that is not kept. */
  state?: string | false
  inspector?: boolean
  /** Variables and secrets, over those of the project. */
  vars?: Record<string, string>
  /** An entry module in place of the project's. */
  main?: string
}

export interface LocalWorker {
  /** Without a closing slash. */
  url: string
  /** The Worker's KV, to publish to. */
  store: Store
  miniflare: Miniflare
  stop(): Promise<void>
}

/** Starts the project's Worker in workerd, on loopback, with the bindings that its wrangler.toml gives it. */
export async function startWorker(options: LocalWorkerOptions = {}): Promise<LocalWorker> {
  const { port = 0, open, vars } = options
  const { config, statePath, configPath } = await readProject()
  const main = options.main ?? config.main
  if (!main) throw new InputError(`${configPath} needs a "main" that names the Worker's entry module.`)
  const { workerOptions, externalWorkers } = (await importWrangler()).unstable_getMiniflareWorkerOptions(config)
  const { modulesRules: _rules, ...configured } = workerOptions

  const worker = {
    ...configured,
    name: config.name,
    modules: await bundleWorker(main),
    modulesRoot: dirname(main),
    bindings: { ...(configured.bindings as object), ...(open && { NEARWORD_PUBLIC: 'true' }), ...vars },
    ...(open && { ratelimits: {}, versionMetadata: undefined }),
    // workerd's own socket is five times as fast as Miniflare's way in.
    unsafeDirectSockets: [{ host: LOOPBACK_ONLY.host, port }],
  }
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      ...LOOPBACK_ONLY,
      port: 0,
      inspectorPort: options.inspector ? 0 : undefined,
      resourcePersistencePath: (options.state ?? statePath) || undefined,
      workers: [worker, ...externalWorkers],
    }),
  )
  try {
    const url = await miniflare.unsafeGetDirectURL()
    return { url: url.origin, store: await storeOf(miniflare), miniflare, stop: () => miniflare.dispose() }
  } catch (cause) {
    await miniflare.dispose().catch(() => {})
    if (!/address already in use/i.test(String(cause))) throw cause
    throw new InputError(`Port ${port} is in use. Choose another with --port or PORT.`, { cause })
  }
}
