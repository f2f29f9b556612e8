/** A clone's first `npm start`, after its install: with no model, no downloads and no local KV. It needs the registry. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { globSync } from 'tinyglobby'
import { REQUESTS, send } from '../support/requests.ts'
import { report, skipUnless } from './measure.ts'
import { scratch } from './workers.ts'

skipUnless(process.platform === 'linux', "it reads Linux's /proc.")

const SAMPLE_MS = 100
const TICKS_PER_SECOND = 100

/** Empty for a process that has ended. */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8')
  } catch {
    return ''
  }
}

const treeOf = (pid) => [pid, ...(readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []).flatMap(treeOf)]
const sumOver = (pid, measure) => treeOf(pid).reduce((sum, each) => sum + measure(each), 0)
const residentBytes = (pid) => 1024 * Number(readProc(`${pid}/status`).match(/VmRSS:\s*(\d+)/)?.[1] ?? 0)
/** Its own, and those of its children that have ended. */
const ticks = (pid) =>
  readProc(`${pid}/stat`)
    .split(' ')
    .slice(13, 17)
    .reduce((sum, field) => sum + Number(field), 0)

const settings = readFileSync('wrangler.toml', 'utf8').replace(
  /^main = .*$/m,
  `main = "${resolve('functions/index.ts')}"`,
)
writeFileSync(join(scratch, 'wrangler.toml'), settings)
const [NEARWORD_ARTIFACTS, NEARWORD_CACHE, npmCache] = ['artifacts', 'cache', 'npm'].map((name) => join(scratch, name))
const env = { ...process.env, NEARWORD_ARTIFACTS, NEARWORD_CACHE, npm_config_cache: npmCache }

const started = performance.now()
const server = spawn(process.execPath, [resolve('build/cli/main.ts'), 'dev', '--port', '0'], {
  cwd: scratch,
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
})
server.on('exit', (code) => code && process.exit(code))
let peak = 0
const sampler = setInterval(() => {
  peak = Math.max(peak, sumOver(server.pid, residentBytes))
}, SAMPLE_MS)
try {
  const [announcement] = await once(server.stdout.setEncoding('utf8'), 'data')
  await send({ url: announcement.match(/http:\S+/)[0] }, REQUESTS.correct)
  report('From npm start to the first correction', (performance.now() - started) / 1000, 's')
  report('  CPU, of all its processes', sumOver(server.pid, ticks) / TICKS_PER_SECOND, 's')
  report('  peak memory, of all its processes', peak / 1e6, 'MB')
  const downloads = globSync('_cacache/content-*/**', { cwd: npmCache, absolute: true })
  report('  downloaded', downloads.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6, 'MB')
} finally {
  clearInterval(sampler)
  server.kill()
}
