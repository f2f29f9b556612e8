/** A Worker that makes the benchmark's RPC calls, and that stands in for nearword with ready-made replies. */
import { exports, WorkerEntrypoint } from 'cloudflare:workers'
import { timerOf } from './round.ts'

let replies = []
let answered = 0
let timers = {}

const nextReply = () => replies[answered++ % replies.length]

export class Canned extends WorkerEntrypoint {
  answer() {
    return nextReply()
  }
}

export default {
  /** PUT sets the workload, and PATCH times a round of it. */
  async fetch(incoming, env) {
    const body = incoming.body && (await incoming.json())
    if (incoming.method === 'PATCH') return Response.json(await timers[body]())
    if (incoming.method !== 'PUT') return Response.json(nextReply())
    replies = body.replies
    timers = {
      own: timerOf(body.requests, (request) => env.NEARWORD[body.operation](request)),
      canned: timerOf(body.requests, (request) => exports.Canned.answer(request)),
    }
    return Response.json(null)
  },
}
