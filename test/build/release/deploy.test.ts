/** The real wrangler deploys to the stand-in, and what it uploaded is then run in workerd. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { afterAll, expect, inject, onTestFinished, test, vi } from 'vitest'
import { deploy } from '../../../build/release/deploy.ts'
import { LOOPBACK_ONLY, storeOf } from '../../../build/release/local-store.ts'
import { publish } from '../../../build/release/publish.ts'
import { rollback } from '../../../build/release/rollback.ts'
import { runWrangler } from '../../../build/release/wrangler-cli.ts'
import { toyRelease } from '../../store/toy-models.ts'
import { folderWith } from '../../support/folder.ts'
import { built } from './built.ts'
import { startStandIn, TOKEN } from './stand-in.ts'

vi.mock('../../../build/release/wrangler-cli.ts', { spy: true })

const cloudflare = await startStandIn()
afterAll(cloudflare.stop)

const project = folderWith({
  'wrangler.toml': readFileSync('wrangler.toml', 'utf8').replace('functions/index.ts', 'worker.ts'),
  'worker.ts': `export { default, Nearword } from ${JSON.stringify(resolve('functions/index.ts'))}`,
})
const variables = {
  CLOUDFLARE_API_BASE_URL: cloudflare.url,
  CLOUDFLARE_API_TOKEN: TOKEN,
  CLOUDFLARE_ACCOUNT_ID: 'mine',
  // As in Cloudflare's builds, when the Worker's name there is not the one in wrangler.toml.
  WRANGLER_CI_OVERRIDE_NAME: 'renamed',
  // Where wrangler would look for its own updates, and keep its files.
  npm_config_registry: cloudflare.url,
  XDG_CONFIG_HOME: project,
  WRANGLER_LOG: 'error',
}
for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)

const options = { config: join(project, 'wrangler.toml'), artifacts: inject('artifacts'), onKey: vi.fn() }

async function runUploaded({ worker: { metadata, modules }, kv }) {
  const moduleOf = async ([path, file]) =>
    /\.(wasm|bin)$/.test(path)
      ? { type: path.endsWith('.wasm') ? 'CompiledWasm' : 'Data', path, contents: await file.bytes() }
      : { type: 'ESModule', path, contents: await file.text() }
  const variables = metadata.bindings.filter(({ type }) => type.endsWith('_text'))
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      ...LOOPBACK_ONLY,
      compatibilityDate: metadata.compatibility_date,
      modules: await Promise.all(Object.entries(modules).map(moduleOf)),
      bindings: Object.fromEntries(variables.map(({ name, text }) => [name, text])),
      kvNamespaces: ['MODELS'],
    }),
  )
  onTestFinished(() => miniflare.dispose())
  const store = await storeOf(miniflare)
  for (const [key, value] of kv.values) await store.put(key, value)
  return miniflare
}

test('a model that is not built stops it before anything is sent', async () => {
  await expect(deploy(['unbuilt'], options)).rejects.toThrow('No model named "unbuilt"')
  expect(runWrangler).not.toHaveBeenCalled()
})

/** The next run of wrangler does nothing but write these records, and exits with 0. */
const wranglerWrites = (...records) =>
  runWrangler.mockImplementationOnce(async (_project, _args, { variables }) =>
    writeFileSync(variables.WRANGLER_OUTPUT_FILE_PATH, records.map((record) => `${JSON.stringify(record)}\n`).join('')),
  )
const SESSION = { type: 'wrangler-session' }
const DEPLOYED = { type: 'deploy', version_id: 'id', targets: [] }

test.each([
  ['overwrite prompt is declined', () => wranglerWrites(SESSION, { type: 'deploy', version_id: null })],
  ['prompt about a traffic split is declined', () => wranglerWrites(SESSION)],
  ['upload fails', () => runWrangler.mockRejectedValueOnce(new Error('"wrangler deploy" failed'))],
])("when wrangler's %s, no key is shown and nothing is published", async (_what, arrange) => {
  arrange()
  await expect(deploy(['en'], options)).rejects.toThrow(/did not deploy|failed/)
  expect(options.onKey).not.toHaveBeenCalled()
  expect(cloudflare.kv.values.size).toBe(0)
})

test('a key that is in force is shown although wrangler then fails', async () => {
  onTestFinished(() => {
    cloudflare.worker = undefined
  })
  runWrangler.mockImplementationOnce(async () => {
    cloudflare.worker = {
      name: 'renamed',
      metadata: { bindings: [{ type: 'secret_text', name: 'NEARWORD_API_KEYS' }] },
    }
    throw new Error('"wrangler deploy" failed')
  })
  const onKey = vi.fn()
  await expect(deploy(['en'], { ...options, onKey })).rejects.toThrow('failed')
  expect(onKey).toHaveBeenCalledOnce()
})

test('one call leads from a built model to a Worker that answers with its new key, and only with it', async () => {
  const { targets, key } = await deploy(['en'], options)
  expect(targets).toEqual(['https://nearword.example.workers.dev'])
  expect(options.onKey).toHaveBeenCalledExactlyOnceWith(key)

  const hint = cloudflare.worker.metadata.bindings.find(({ name }) => name === 'NEARWORD_PRELOAD').text
  expect(new URLSearchParams(hint).getAll('en')).toContain(inject('testModel').manifest.shards['spelling/words'].hash)

  const miniflare = await runUploaded(cloudflare)
  const ask = (headers) => miniflare.dispatchFetch('http://localhost/v1/neighbors?word=car', { headers })
  expect(await (await ask({ Authorization: `Bearer ${key}` })).json()).toMatchObject({ resolved: 'car' })
  expect(await (await ask()).json()).toMatchObject({ code: 'unauthorized' })
})

test('a second deployment keeps the key, and uploads no shard', async () => {
  wranglerWrites(DEPLOYED)
  const { key, models } = await deploy(['en'], options)
  expect(key).toBeUndefined()
  expect(runWrangler.mock.lastCall[1]).not.toContain('--secrets-file')
  expect(models).toMatchObject([{ changed: false }])
})

test('a deployment leaves a rollback in force, and hints at the shards of the release that is live', async () => {
  const withdrawn = built(await toyRelease('v2'))
  await publish(cloudflare.kv.store, 'en', withdrawn)
  const { version } = await rollback(cloudflare.kv.store, 'en')
  wranglerWrites(DEPLOYED)
  expect((await deploy(['en'], { ...options, ...withdrawn })).models).toMatchObject([{ version, withdrawn: 'v2' }])
  expect(runWrangler.mock.lastCall[1].join()).toContain(inject('testModel').manifest.shards['spelling/words'].hash)
})
