import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { get } from 'node:http'
import { resolve } from 'node:path'
import { expect, inject, onTestFinished, test } from 'vitest'
import { folderWith } from '../../support/folder.ts'

const PROJECT = {
  'wrangler.toml': `name = "local"
main = "worker.ts"
compatibility_date = "2026-12-08"
send_metrics = false
kv_namespaces = [{ binding = "MODELS" }]`,
  'worker.ts': `export { default } from ${JSON.stringify(resolve('functions/index.ts'))}`,
}

async function start(args) {
  const env = { ...process.env, NEARWORD_ARTIFACTS: inject('artifacts') }
  const child = spawn(process.execPath, [resolve('build/cli/main.ts'), ...args], { env, cwd: folderWith(PROJECT) })
  onTestFinished(() => void child.kill())
  const [announcement] = await once(child.stdout.setEncoding('utf8'), 'data')
  return announcement.match(/http:\S+/)[0]
}

test.each(['serve', 'dev'])('%s answers only local callers and those that its flags allow', async (command) => {
  const url = await start([
    command,
    '--port',
    '0',
    '--allow-origin',
    'https://shop.test/',
    '--allow-host',
    'spell.test',
  ])
  // `fetch` does not let a caller set Host.
  const statusWith = async (headers) =>
    (await once(get(`${url}/v1/models`, { headers }), 'response'))[0].resume().statusCode
  for (const headers of [{}, { Origin: url }, { Origin: 'https://shop.test' }, { Host: 'spell.test' }]) {
    expect(await statusWith(headers)).toBe(200)
  }
  for (const headers of [{ Origin: 'https://other.test' }, { Host: 'other.test' }]) {
    expect(await statusWith(headers)).toBe(403)
  }
})
