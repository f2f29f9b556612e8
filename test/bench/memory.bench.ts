/** What the isolate holds, WebAssembly included: with every route warm, through a release, and with several models. */
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { readManifest, shardPath } from '../../build/artifacts/read.ts'
import { writePointer } from '../../build/release/pointers.ts'
import { artifactsFolder } from '../../build/support/paths.ts'
import { describeShard } from '../../functions/engine/artifact/manifest.ts'
import { PROBED, probe, REQUESTS, send } from '../support/requests.ts'
import { report } from './measure.ts'
import { startPublished } from './workers.ts'

process.env.MINIFLARE_WORKERD_V8_FLAGS = '--expose-gc'
const worker = await startPublished({ ...PROBED, inspector: true, vars: { KV_DELAY_MS: '20' } })
const inspector = new WebSocket(new URL('/core:user:nearword', await worker.miniflare.getInspectorURL()))
await once(inspector, 'open')

const shardsRead = new Set()

/** After a collection, so without garbage. */
async function heldMegabytes() {
  for (const { key } of (await probe(worker)).reads) if (key.startsWith('shard/')) shardsRead.add(key)
  const { wasmBytes } = await probe(worker)
  inspector.send(JSON.stringify({ id: 1, method: 'Runtime.getHeapUsage' }))
  const { result } = JSON.parse((await once(inspector, 'message'))[0].data)
  return (result.usedSize + result.backingStorageSize + wasmBytes) / 1e6
}

async function askEveryRoute(model) {
  for (const [path, body] of Object.values(REQUESTS)) {
    await send(worker, [`${path}${path.includes('?') ? '&' : '?'}model=${model}`, body])
  }
  // Enough different words to bring in WordNet's shards, and to fill what it keeps beside them.
  for (const word of neighbours) await send(worker, [`/v1/wordnet/words/${word}?model=${model}`])
}

/** The model with every shard's hash changed, so that none is shared: the padding after a header is free to change. */
async function uploadTwin(manifest, name, mark) {
  const shards = {}
  for (const [shard, { hash }] of Object.entries(manifest.shards)) {
    const bytes = readFileSync(shardPath(artifactsFolder(), hash))
    const headerEnd = 8 + bytes.readUInt32LE(4)
    if (headerEnd % 16 !== 0 && headerEnd < bytes.length) bytes[headerEnd] = mark
    shards[shard] = await describeShard(bytes)
    await worker.store.put(`shard/${shards[shard].hash}`, new Uint8Array(bytes))
  }
  return { ...manifest, name, version: `twin-${mark}`, shards }
}

report('Before any request', await heldMegabytes(), 'MB')
await send(worker, REQUESTS.correct)
report('Correction warm', await heldMegabytes(), 'MB')

const neighbours = []
for (const seed of 'house quickly run green sparrow oak disease money think town poet acid'.split(' ')) {
  const { neighbors } = JSON.parse((await send(worker, [`/v1/neighbors?word=${seed}&limit=100`])).text)
  neighbours.push(...neighbors.map(({ word }) => encodeURIComponent(word)))
}
await askEveryRoute('en')
const warm = await heldMegabytes()
const en = await readManifest('en')
report(`Every route warm, ${shardsRead.size} of ${Object.keys(en.shards).length} shards (at most 70)`, warm, 'MB')

const live = await uploadTwin(en, 'en', 1)
await writePointer(worker.store, { live, previous: en })
let peak = 0
// The release takes over within a refresh, and may go on loading for a little after that.
for (let samplesAfter = 0; samplesAfter < 40; await sleep(25)) {
  if ((await send(worker, REQUESTS.correct)).version === live.version) samplesAfter++
  peak = Math.max(peak, await heldMegabytes())
}
report('Peak while a wholly new release takes over (at most 110)', peak, 'MB')
await askEveryRoute('en')
report('Every route warm again', await heldMegabytes(), 'MB')

await writePointer(worker.store, { live: { ...en, name: 'other' } })
await askEveryRoute('other')
report('Every route of a second model of that size', await heldMegabytes(), 'MB')

inspector.close()
await worker.stop()
