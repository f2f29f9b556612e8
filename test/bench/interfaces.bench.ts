/**
 * Every operation through each interface, in µs, with each floor in brackets. The engine's floor is the operation's work
 * without validation. That of the others is the engine's time, plus carrying the request and a ready-made reply. The hook's
 * is a handler that calls the engine. ONLY, a regular expression, picks workloads by their labels.
 */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Hono } from 'hono'
import { loadEngine, modelsIn } from '../../build/runtime/node.ts'
import { packagePath } from '../../build/support/paths.ts'
import { correctWebhook } from '../../functions/client/hook.ts'
import { createClient } from '../../functions/client/index.ts'
import { operations } from '../../functions/operations/table/index.ts'
import { validateRequest } from '../../functions/operations/validate.ts'
import { buildShop, multiply, titlesOf } from '../accuracy/shop.ts'
import { startBoundWorker } from '../support/bound-worker.ts'
import { artifacts, buildWith } from './custom-models.ts'
import { timerOf } from './interfaces/round.ts'
import { drawWorkloads } from './interfaces/workloads.ts'
import { figure, median } from './measure.ts'

const WARM_UP_ROUNDS = 3
const ROUNDS = 5
const KEY = 'bench'

const titles = multiply(titlesOf('department-store'), 100_000)
await buildShop('shop', titles)
buildWith('es')
const engine = await loadEngine({ artifacts })
const models = modelsIn(artifacts)
const workloads = await drawWorkloads(engine, titles)
const untimed = Object.keys(operations).filter((name) => !workloads.some(({ operation }) => operation === name))
if (untimed.length > 0) throw new Error(`There is no workload for ${untimed.join(', ')}.`)

const worker = await startBoundWorker('test/bench/interfaces/caller.ts', {
  artifacts,
  names: ['en', 'es', 'shop'],
  vars: { NEARWORD_API_KEYS: KEY },
})
const server = spawn(process.execPath, [packagePath('build', 'cli', 'main.ts'), 'serve', '--port', '0'], {
  env: { ...process.env, NEARWORD_ARTIFACTS: artifacts },
})
process.on('exit', () => server.kill())
const [serverUrl] = String(await once(server.stdout, 'data')).match(/http:\S+/)
const [inWorker, inServer, canned] = [worker.nearwordUrl, serverUrl, worker.url].map((url) =>
  createClient({ url, apiKey: KEY }),
)
const tell = async (method, body) => (await fetch(worker.url, { method, body: JSON.stringify(body) })).json()

const bot = new Hono()
  .post('/hooked', correctWebhook({ nearword: engine, path: 'text' }), (c) => c.text(c.var.message.corrected))
  .post('/plain', async (c) => c.text((await engine.correct(await c.req.json())).corrected))
const deliverTo = (path) => (request) => bot.request(path, { method: 'POST', body: JSON.stringify(request) })

async function checkAsEditor({ text }) {
  const body = new URLSearchParams({ text, language: 'en', apiKey: KEY })
  const response = await fetch(`${worker.nearwordUrl}/v2/check`, { method: 'POST', body })
  if (!response.ok) throw new Error(await response.text())
  await response.json()
}

async function answerUnchecked(operation, { choice, request }) {
  if (choice.model === 'auto') return operation.route(models, request)
  return operation.answer(await models.open(choice.model ?? 'en'), request, models.detector)
}

/** The timers take turns, so that warming up and noise fall on all alike. */
async function medianTimes(timers) {
  const rounds = Object.values(timers).map(() => [])
  for (let turn = 0; turn < WARM_UP_ROUNDS + ROUNDS; turn++) {
    for (const [at, timer] of Object.values(timers).entries()) rounds[at].push(await timer())
  }
  return Object.fromEntries(Object.keys(timers).map((name, at) => [name, median(rounds[at].slice(WARM_UP_ROUNDS))]))
}

const row = (label, cells) => console.log(label.padEnd(42) + cells.map((cell) => cell.padStart(19)).join(''))

async function compare({ operation, label, requests }) {
  const replies = []
  for (const request of requests) replies.push(await engine[operation](request))
  await tell('PUT', { operation, requests, replies })
  const through = (caller) => timerOf(requests, (request) => caller[operation](request))
  const validated = requests.map((request) => validateRequest(operations[operation].request, request))
  const isMessage = operation === 'correct' && Object.keys(requests[0]).join() === 'text'
  const times = await medianTimes({
    engine: through(engine),
    work: timerOf(validated, (request) => answerUnchecked(operations[operation], request)),
    rpc: () => tell('PATCH', 'own'),
    cannedRpc: () => tell('PATCH', 'canned'),
    http: through(inWorker),
    server: through(inServer),
    cannedHttp: through(canned),
    ...(isMessage && {
      hook: timerOf(requests, deliverTo('/hooked')),
      handler: timerOf(requests, deliverTo('/plain')),
      editor: timerOf(requests, checkAsEditor),
    }),
  })
  const cells = [
    [times.engine, times.work],
    [times.rpc, times.engine + times.cannedRpc],
    [times.http, times.engine + times.cannedHttp],
    [times.server, times.engine + times.cannedHttp],
    [times.hook, times.handler],
    [times.editor, times.engine + times.cannedHttp],
  ]
  row(
    label,
    cells.flatMap(([own, floor]) => (own ? `${figure(own)} (${figure(floor)})` : [])),
  )
}

try {
  row('', ['Engine', 'RPC', 'HTTP, Worker', 'HTTP, serve', 'Hook', '/v2/check'])
  for (const workload of workloads) if (workload.label.match(process.env.ONLY ?? '')) await compare(workload)
} finally {
  server.kill()
  await worker.stop()
}
