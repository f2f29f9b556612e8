import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { Command, InvalidArgumentError, Option } from 'commander'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { InputError } from '../support/error.ts'

const LOOPBACK = '127.0.0.1'
const LAST_PORT = 65535

function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= LAST_PORT) return Number(value)
  throw new InvalidArgumentError(`Give a number up to ${LAST_PORT}.`)
}

const portOption = () =>
  new Option('--port <number>', 'on 127.0.0.1; 0 takes any free one').env('PORT').default(8787).argParser(parsePort)

const collect = (value: string, earlier: string[] = []) => [...earlier, value]

function collectOrigin(value: string, earlier?: string[]) {
  const origin = value.replace(/(?<!\/)\/$/, '')
  if (/^(\*|null|[\w+.-]+:\/\/[^\s,/*]*\*?[^\s,/*]*)$/.test(origin)) return collect(origin, earlier)
  throw new InvalidArgumentError('Give a scheme and a host, such as https://app.example.com or moz-extension://*.')
}

function collectHost(value: string, earlier?: string[]) {
  if (/^([\w.-]*\*?[\w.-]*|\[[\da-f:]+\])$/i.test(value)) return collect(value, earlier)
  throw new InvalidArgumentError('Give a name with no scheme or port, such as host.docker.internal.')
}

interface ServerOptions {
  port: number
  allowOrigin?: string[]
  allowHost?: string[]
}

const serverCommand = (name: string) =>
  new Command(name)
    .addOption(portOption())
    .option('--allow-origin <origin>', 'also answer this web page or browser extension; repeatable', collectOrigin)
    .option('--allow-host <name>', 'also answer under this name, as behind a proxy; repeatable', collectHost)

/** Set even when empty: that is what turns foreign callers away. */
const allowedCallers = ({ allowOrigin = [], allowHost = [] }: Omit<ServerOptions, 'port'>) => ({
  NEARWORD_ALLOWED_ORIGINS: allowOrigin.join(),
  NEARWORD_ALLOWED_HOSTS: allowHost.join(),
})

function announce(url: string, names: string[]) {
  const request = names.includes(DEFAULT_MODEL)
    ? { text: 'I wnt to cancel my subscripton' }
    : { model: names[0], text: '…' }
  console.log(`
nearword serves ${names.join(', ')} at ${url}
Open that address for the playground, or try:

  curl ${url}/v1/correct -d '${JSON.stringify(request)}'
`)
}

export const serveCommand = serverCommand('serve')
  .description('serve the API from the models built here, in Node, with no key')
  .action(async ({ port, ...options }: ServerOptions) => {
    const { serve } = await import('@hono/node-server')
    const { buildIfMissing } = await import('./default-model.ts')
    const { createApp, modelsIn } = await import('../runtime/node.ts')
    const models = modelsIn()
    if ((await models.names()).length === 0) await buildIfMissing(DEFAULT_MODEL)

    const app = createApp(models, { access: 'open' })
    const bindings = allowedCallers(options)
    const server = serve({ fetch: (request) => app.fetch(request, bindings), hostname: LOOPBACK, port })
    await once(server, 'listening').catch((cause) => {
      throw new InputError(`Cannot listen on port ${port} (${cause.code}). Choose another with --port or PORT.`)
    })
    announce(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`, await models.names())
  })

export const devCommand = serverCommand('dev')
  .description("publish the models built here to local KV, and serve the project's Worker in workerd, with no key")
  .action(async ({ port, ...options }: ServerOptions) => {
    const { builtNames } = await import('../artifacts/read.ts')
    const { buildIfMissingOrStale } = await import('./default-model.ts')
    const { shownStage } = await import('../support/progress.ts')
    const { readProject } = await import('../release/project.ts')
    // A missing project should show before a long build, not after it.
    await readProject()
    await buildIfMissingOrStale()

    const { startWorker } = await import('../release/local-worker.ts')
    const { publish } = await import('../release/publish.ts')
    const { withStore } = await import('../release/target.ts')
    const names = await builtNames()
    // The port opens only when the models are there, so that the first request finds them.
    await withStore({}, async (store) => {
      for (const name of names) await publish(store, name, { stage: shownStage })
    })
    const { url } = await startWorker({ port, open: true, vars: allowedCallers(options) })
    announce(url, names)
  })
