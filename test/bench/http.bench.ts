/** Warm requests on workerd's own socket, beside a hello-world Hono route. It needs wrk. */
import { execFile, spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { startWorker } from '../../build/release/local-worker.ts'
import { REQUESTS, send } from '../support/requests.ts'
import { median, skipUnless } from './measure.ts'
import { scratch, startPublished } from './workers.ts'

skipUnless(!spawnSync('wrk', ['--version']).error, 'install wrk, the HTTP benchmarking tool.')

const WARMING_ROUNDS = 2
const ROUNDS = 3
const CONNECTIONS = 16
const KEY = 'a-key-of-the-usual-length-0123456789'

async function load({ url }, [path, body], connections, key) {
  const script = join(scratch, 'request.lua')
  writeFileSync(
    script,
    `${body ? `wrk.method = 'POST'; wrk.body = [=[${JSON.stringify(body)}]=]; wrk.headers['Content-Type'] = 'application/json'` : ''}
    ${key ? `wrk.headers['Authorization'] = 'Bearer ${key}'` : ''}
    function done(run, latency)
      print(run.requests / run.duration * 1e6, latency:percentile(50), latency:percentile(99), run.errors.status)
    end`,
  )
  const { stdout } = await promisify(execFile)('wrk', ['-t1', `-c${connections}`, '-d1s', '-s', script, url + path])
  const [rate, p50, p99, failures] = stdout.trim().split('\n').at(-1).split('\t').map(Number)
  if (failures > 0) throw new Error(`${failures} requests to ${path} failed`)
  return { rate, p50, p99 }
}

const row = (label, ...cells) => console.log(label.padEnd(48) + cells.map((cell) => String(cell).padStart(12)).join(''))

const hello = await startWorker({ main: join(import.meta.dirname, 'hello.worker.ts'), state: false })
const nearword = await startPublished()
const keyed = await startPublished({ vars: { NEARWORD_PUBLIC: 'false', NEARWORD_API_KEYS: `${KEY}-old ${KEY}` } })

const correct = (text) => ['/v1/correct', { text }]
const contenders = {
  'Hello-world Hono: GET, plain text': () => load(hello, ['/'], CONNECTIONS),
  'Hello-world Hono: POST, JSON in and out': () => load(hello, ['/', REQUESTS.correct[1]], CONNECTIONS),
  '/v1/correct, no typo': () => load(nearword, correct('I want to cancel my subscription'), CONNECTIONS),
  '  with a key': () => load(keyed, correct('I want to cancel my subscription'), CONNECTIONS, KEY),
  '/v1/correct, one typo': () => load(nearword, correct('I want to cancel my subscripton'), CONNECTIONS),
  '/v1/correct, two typos': () => load(nearword, correct('I wnt to cancel my subscripton'), CONNECTIONS),
}
const rates = Object.keys(contenders).map(() => [])
// They take turns, so that a busy moment falls on all alike.
for (let round = 0; round < WARMING_ROUNDS + ROUNDS; round++) {
  for (const [at, run] of Object.values(contenders).entries()) rates[at].push((await run()).rate)
}
const medians = rates.map((rounds) => median(rounds.slice(WARMING_ROUNDS)))
row(`${CONNECTIONS} connections`, 'requests/s', 'of GET', 'of POST')
for (const [at, label] of Object.keys(contenders).entries()) {
  row(label, Math.round(medians[at]), (medians[at] / medians[0]).toFixed(2), (medians[at] / medians[1]).toFixed(2))
}

// wrk counts the requests that a pause kept from being sent, so p99 is in effect the longest pause.
async function reportLatency(label, worker, request) {
  for (let warming = 0; warming < 200; warming++) await send(worker, request)
  const { rate, p50, p99 } = await load(worker, request, 1)
  row(label, Math.round(rate), p50, p99)
}
console.log()
row('One connection, no edge cache', 'requests/s', 'p50 µs', 'p99 µs')
await reportLatency('Hello-world Hono: GET', hello, ['/'])
await reportLatency('Hello-world Hono: POST', hello, ['/', REQUESTS.correct[1]])
for (const [label, request] of Object.entries(REQUESTS)) await reportLatency(label, nearword, request)
await Promise.all([hello, nearword, keyed].map((worker) => worker.stop()))
