import { randomBytes } from 'node:crypto'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as v from 'valibot'
import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import { checkBudget } from '../artifacts/budget.ts'
import { readManifest } from '../artifacts/read.ts'
import { InputError } from '../support/error.ts'
import { type Api, getJson, openAccount } from './cloudflare.ts'
import { readPointer, updateIndex } from './pointers.ts'
import { preloadHint } from './preload.ts'
import { type Project, type ProjectOptions, readProject } from './project.ts'
import { type Published, type PublishOptions, publish, releasesAfter } from './publish.ts'
import { findNamespace, namespaceOf, remoteStore } from './remote-store.ts'
import { runWrangler } from './wrangler-cli.ts'

const KEYS_SECRET = 'NEARWORD_API_KEYS'
/** 192 bits, which base64 writes as 32 characters with no padding. */
const KEY_BYTES = 24

export interface DeployOptions extends ProjectOptions, PublishOptions {
  /** Told a new key as soon as it is in force: it cannot be read back, and a later step may fail. */
  onKey(key: string): void
}

export interface Deployed {
  /** The Worker's addresses and routes, as wrangler reports them. */
  targets: string[]
  /** Only when this deployment made one. */
  key?: string
  models: Published[]
}

const secretList = v.object({ result: v.array(v.object({ name: v.string() })) })
/** When the user declines a prompt, wrangler exits with 0 and writes no such record, or one with no version. */
const deployRecord = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ type: v.literal('deploy'), version_id: v.string(), targets: v.optional(v.array(v.string()), []) }),
)

async function needsKey(account: Api, { config, workerName }: Project): Promise<boolean> {
  if (String(config.vars.NEARWORD_PUBLIC) === 'true' || config.vars[KEYS_SECRET]) return false
  const secrets = await getJson(account, `/workers/scripts/${workerName}/secrets`, secretList)
  return !secrets?.result.some(({ name }) => name === KEYS_SECRET)
}

/** The releases that will be live. They are the built ones, unless one of those has been rolled back. */
async function releasesToServe(account: Api, project: Project, built: Manifest[]): Promise<Manifest[]> {
  const namespace = await findNamespace(account, project)
  if (!namespace) return built
  const store = remoteStore(account, namespace)
  return Promise.all(built.map(async (one) => releasesAfter(await readPointer(store, one.name), one, true).live))
}

/** Returns the Worker's addresses and routes. */
async function deployWorker(project: Project, hint: string, key?: string): Promise<string[]> {
  // Only its owner can open this folder.
  const folder = await mkdtemp(join(tmpdir(), 'nearword-'))
  const [secrets, output] = [join(folder, 'secrets.json'), join(folder, 'output.jsonl')]
  try {
    await writeFile(output, '')
    if (key) await writeFile(secrets, JSON.stringify({ [KEYS_SECRET]: key }))
    const args = ['deploy', '--var', `NEARWORD_PRELOAD:${hint}`, ...(key ? ['--secrets-file', secrets] : [])]
    // The name is fixed here, so that wrangler cannot deploy to a Worker other than the one whose keys were checked.
    const variables = { WRANGLER_OUTPUT_FILE_PATH: output, WRANGLER_CI_OVERRIDE_NAME: project.workerName }
    await runWrangler(project, args, { variables })
    for (const line of (await readFile(output, 'utf8')).split('\n')) {
      const record = v.safeParse(deployRecord, line)
      if (record.success) return record.output.targets
    }
    throw new InputError('Wrangler did not deploy the Worker, so no key was made and no model was published.')
  } finally {
    await rm(folder, { recursive: true })
  }
}

/** From built models to a live URL. The Worker goes first: new code reads old models, and old code may not read new ones. */
export async function deploy(names: string[], options: DeployOptions): Promise<Deployed> {
  const built = await Promise.all(names.map((name) => readManifest(name, options.artifacts)))
  built.forEach(checkBudget)
  const project = await readProject(options)
  const account = await openAccount(project)
  const hint = preloadHint(await releasesToServe(account, project, built))

  const key = (await needsKey(account, project)) ? `nw_${randomBytes(KEY_BYTES).toString('base64url')}` : undefined
  const targets = await deployWorker(project, hint, key).catch(async (error) => {
    // Wrangler can fail after the upload, on a route for instance. The key is shown unless it is known not to be set.
    if (key && !(await needsKey(account, project).catch(() => false))) options.onKey(key)
    throw error
  })
  if (key) options.onKey(key)

  const store = remoteStore(account, await namespaceOf(account, project))
  const models: Published[] = []
  for (const name of names) models.push(await publish(store, name, { ...options, keepRollback: true }))
  // KV may have hidden each of these writes from the publish that followed it.
  await updateIndex(store, { added: names })
  return { targets, key, models }
}
