/**
 * The same requests through each interface. The engine's floor is the operation's work without validation. That of HTTP and
 * RPC is the same work, plus carrying the request and a ready-made reply. The hook's is a handler that calls the engine.
 */

import { Hono } from 'hono'
import * as v from 'valibot'
import { loadDetector } from '../../build/runtime/detector.ts'
import { loadEngine, modelsIn } from '../../build/runtime/node.ts'
import { artifactsFolder } from '../../build/support/paths.ts'
import { correctWebhook } from '../../functions/client/hook.ts'
import { createClient } from '../../functions/client/index.ts'
import { operations } from '../../functions/operations/table/index.ts'
import { startBoundWorker } from '../support/bound-worker.ts'
import { evalLines, median, needEvalSets, report } from './measure.ts'

const WARM_UP_ROUNDS = 3
const ROUNDS = 5
const ROUND_MS = 50

needEvalSets()
const lines = evalLines('clean.txt').slice(0, 100)
const small = { text: 'I wnt to cancel my subscripton' }
const large = { text: lines.join('\n') }
const pairs = lines.map((line) => [line.split(' ').at(0), line.split(' ').at(-1)])

const workloads = [
  ['correct', 'a message', small],
  ['correct', '100 messages', large],
  [
    'correct',
    'a message, with own words',
    { ...small, rewrites: { acct: 'account' }, vocabulary: ['BrewMate', 'Orvia 220'] },
  ],
  ['didYouMean', 'a query', { text: 'cast iron skilet' }],
  ['complete', 'a query', { text: 'cancel my subs' }],
  ['suggest', 'a word', { word: 'subscripton' }],
  ['similarity', 'a pair', { a: 'cat', b: 'dog' }],
  ['similarities', '100 pairs', { pairs }],
  ['neighbors', '10 words', { word: 'bicycle' }],
  ['neighbors', '100 words', { word: 'bicycle', limit: 100 }],
  ['synonyms', 'a word', { word: 'bicycle' }],
  ['vectorInContext', '100 messages', { texts: lines }],
  ['rank', '10 candidates', { query: small.text, candidates: lines.slice(0, 10) }],
  ['rank', '100 candidates', { query: small.text, candidates: lines }],
  ['synsetsOf', '1 sense', { word: 'unicorn' }],
  ['synsetsOf', '75 senses', { word: 'break' }],
  ['keywords', 'a message', small],
  ['keywords', '100 messages', large],
]

const engine = await loadEngine()
const model = await modelsIn().open('en')
const worker = await startBoundWorker('test/bench/interfaces/caller.ts', {
  artifacts: artifactsFolder(),
  vars: { NEARWORD_API_KEYS: 'bench' },
})
const client = createClient({ url: worker.nearwordUrl, apiKey: 'bench' })
const cannedClient = createClient({ url: worker.url, apiKey: 'bench' })

/** Microseconds per call, over as many calls as fill a round. */
async function round(work) {
  const started = performance.now()
  let calls = 0
  for (; performance.now() - started < ROUND_MS; calls++) await work()
  return ((performance.now() - started) * 1000) / calls
}

/** Takes turns at an interface and its floor, so that warming up and noise fall on both alike. */
async function compare(label, measure, measureFloor) {
  const [own, floor] = [[], []]
  for (let turn = 0; turn < WARM_UP_ROUNDS + ROUNDS; turn++) {
    own.push(await measure())
    floor.push(await measureFloor())
  }
  const [ownMicros, floorMicros] = [own, floor].map((rounds) => median(rounds.slice(WARM_UP_ROUNDS)))
  report(label, ownMicros, 'µs', { name: 'floor', value: floorMicros })
  return floorMicros
}

const roundOfRpc = async (order) => (await fetch(worker.url, { method: 'PUT', body: JSON.stringify(order) })).json()

async function compareTransports(operation, size, request) {
  const validated = v.parse(operations[operation].request, request)
  const order = { operation, request, reply: await engine[operation](request), roundMs: ROUND_MS }
  const work = await compare(
    `${operation}, ${size}: engine`,
    () => round(() => engine[operation](request)),
    () => round(() => operations[operation].answer(model, validated, loadDetector())),
  )
  await compare(
    `${operation}, ${size}: RPC`,
    () => roundOfRpc(order),
    async () => work + (await roundOfRpc({ ...order, floor: true })),
  )
  await compare(
    `${operation}, ${size}: HTTP`,
    () => round(() => client[operation](request)),
    async () => work + (await round(() => cannedClient[operation](request))),
  )
}

const bot = new Hono()
  .post('/hooked', correctWebhook({ nearword: engine, path: 'text' }), (c) => c.text(c.var.message.corrected))
  .post('/plain', async (c) => c.text((await engine.correct(await c.req.json())).corrected))

async function compareHook(size, request) {
  const deliver = (path) => () =>
    round(async () => bot.request(path, { method: 'POST', body: JSON.stringify(request) }))
  await compare(`correct, ${size}: hook`, deliver('/hooked'), deliver('/plain'))
}

try {
  for (const [operation, size, request] of workloads) {
    await compareTransports(operation, size, request)
    if (operation === 'correct') await compareHook(size, request)
  }
} finally {
  await worker.stop()
}
