import { dirname, resolve } from 'node:path'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { bundleWorker } from '../../build/release/bundle.ts'
import { LOOPBACK_ONLY, storeOf } from '../../build/release/local-store.ts'
import { publish } from '../../build/release/publish.ts'

const workerFrom = async (name, main) => ({
  name,
  modules: await bundleWorker(resolve(main)),
  modulesRoot: dirname(resolve(main)),
  compatibilityDate: '2026-12-08',
  unsafeDirectSockets: [{ host: LOOPBACK_ONLY.host, port: 0 }],
})

/** Starts the Worker at `main` in workerd, with NEARWORD bound to our RPC entrypoint and models published behind it. */
export async function startBoundWorker(main, { artifacts, names = ['en'], vars = {} }) {
  const workers = [
    { ...(await workerFrom('nearword', 'functions/index.ts')), kvNamespaces: ['MODELS'], bindings: vars },
    {
      ...(await workerFrom('caller', main)),
      serviceBindings: { NEARWORD: { name: 'nearword', entrypoint: 'Nearword' } },
      bindings: vars,
    },
  ]
  const miniflare = new Miniflare(convertV4MiniflareOptions({ ...LOOPBACK_ONLY, workers }))
  for (const name of names) await publish(await storeOf(miniflare), name, { artifacts })
  const urlOf = async (name) => (await miniflare.unsafeGetDirectURL(name)).origin
  return { url: await urlOf('caller'), nearwordUrl: await urlOf('nearword'), stop: () => miniflare.dispose() }
}
