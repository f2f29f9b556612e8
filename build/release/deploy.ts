import { randomBytes } from 'node:crypto'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as v from 'valibot'
import { checkBudget } from '../artifacts/budget.ts'
import { readManifest } from '../artifacts/read.ts'
import { type Api, getJson, openAccount } from './cloudflare.ts'
import { preloadHint } from './preload.ts'
import { type Project, type ProjectOptions, readProject } from './project.ts'
import { type Published, type PublishOptions, publish } from './publish.ts'
import { namespaceOf, remoteStore } from './remote-store.ts'
import { runWrangler } from './wrangler-cli.ts'

const KEYS_SECRET = 'NEARWORD_API_KEYS'
const KEY_BYTES = 24

export interface DeployOptions extends ProjectOptions, PublishOptions {
  /** Told a new key before it is sent: it cannot be read back, and a deployment may fail after it is in force. */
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
const deployRecord = v.object({ type: v.literal('deploy'), targets: v.array(v.string()) })

async function needsKey(account: Api, { config }: Project): Promise<boolean> {
  if (String(config.vars.NEARWORD_PUBLIC) === 'true' || config.vars[KEYS_SECRET]) return false
  const secrets = await getJson(account, `/workers/scripts/${config.name}/secrets`, secretList)
  return !secrets?.result.some(({ name }) => name === KEYS_SECRET)
}

async function deployWorker(project: Project, hint: string, key?: string): Promise<string[]> {
  // Only its owner can open this folder.
  const folder = await mkdtemp(join(tmpdir(), 'nearword-'))
  const [secrets, output] = [join(folder, 'secrets.json'), join(folder, 'output.jsonl')]
  try {
    if (key) await writeFile(secrets, JSON.stringify({ [KEYS_SECRET]: key }))
    const variables = { WRANGLER_OUTPUT_FILE_PATH: output }
    await runWrangler(
      project,
      ['deploy', '--var', `NEARWORD_PRELOAD:${hint}`, ...(key ? ['--secrets-file', secrets] : [])],
      { variables },
    )
    const records: unknown[] = (await readFile(output, 'utf8'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    return records.flatMap((record) => (v.is(deployRecord, record) ? record.targets : []))
  } finally {
    await rm(folder, { recursive: true })
  }
}

/** From built models to a live URL. The Worker goes first: new code reads old models, and old code may not read new ones. */
export async function deploy(names: string[], options: DeployOptions): Promise<Deployed> {
  const manifests = await Promise.all(names.map((name) => readManifest(name, options.artifacts)))
  manifests.forEach(checkBudget)
  const project = await readProject(options)
  const account = await openAccount(project)

  const key = (await needsKey(account, project)) ? `nw_${randomBytes(KEY_BYTES).toString('base64url')}` : undefined
  if (key) options.onKey(key)
  const targets = await deployWorker(project, preloadHint(manifests), key)

  const store = remoteStore(account, await namespaceOf(account, project))
  const models: Published[] = []
  for (const name of names) models.push(await publish(store, name, options))
  return { targets, key, models }
}
