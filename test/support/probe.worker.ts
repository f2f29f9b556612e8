/** The real Worker, with instruments: it delays and records KV reads, and tells them and its WebAssembly memory at /probe. */
import { env } from 'cloudflare:workers'
import app from '../../functions/index.ts'

let reads = []
const memories = []
/** Values that were read ahead at /hold, so that a request's CPU time has none of local KV's in it. */
const held = new Map()

const namespace = Object.getPrototypeOf(env.MODELS)
const { get } = namespace
namespace.get = async function (key, options) {
  // A read's round is one more than that of the latest read that had ended when it began.
  const read = { key, round: 1 + Math.max(0, ...reads.filter(({ ended }) => ended).map(({ round }) => round)) }
  reads.push(read)
  if (env.KV_DELAY_MS) await scheduler.wait(Number(env.KV_DELAY_MS))
  const value = held.get(key) ?? (await get.call(this, key, options))
  Object.assign(read, { ended: true, bytes: value?.byteLength ?? value?.length ?? 0 })
  return value
}

WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, args) {
    const memory = new Memory(...args)
    memories.push(new WeakRef(memory))
    return memory
  },
})

function report() {
  globalThis.gc?.()
  const wasmBytes = memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0)
  const reply = Response.json({ reads, wasmBytes })
  reads = []
  return reply
}

/** Ends a request as soon as a read of such a key has begun, as a caller that hangs up would. */
async function abandon(prefix) {
  while (!reads.some(({ key, ended }) => key.startsWith(prefix) && !ended)) await scheduler.wait(1)
  return new Response()
}

async function hold(request) {
  for (const key of await request.json())
    held.set(key, await get.call(env.MODELS, key, key.startsWith('shard/') ? 'arrayBuffer' : 'text'))
  return new Response()
}

export default {
  fetch(request, bindings, context) {
    if (request.url.endsWith('/probe')) return report()
    if (request.url.endsWith('/hold')) return hold(request)
    const reply = app.fetch(request, bindings, context)
    return request.headers.has('Abandon-At') ? abandon(request.headers.get('Abandon-At')) : reply
  },
}
