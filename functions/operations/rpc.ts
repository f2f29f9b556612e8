import { WorkerEntrypoint } from 'cloudflare:workers'
import { methodsFrom } from '../client/endpoints.ts'
import { NearwordError } from '../engine/error.ts'
import { problemOf } from '../http/problem.ts'
import type { Models } from '../store/models.ts'
import { createEngine } from './in-process.ts'

/**
 * A `WorkerEntrypoint` with the client's methods, for other Workers to call through a service binding.
 * It asks for no key: only a Worker in the same account can be bound to it.
 */
export function createEntrypoint(models: Models): typeof WorkerEntrypoint {
  const engine = createEngine(models)
  class Entrypoint extends WorkerEntrypoint {}
  // RPC exposes only what is on the prototype.
  Object.assign(
    Entrypoint.prototype,
    methodsFrom((operation, request) =>
      engine[operation](request as never).catch((error) => {
        const { code, detail } = problemOf(error, operation)
        throw new NearwordError(code, detail)
      }),
    ),
  )
  return Entrypoint as typeof WorkerEntrypoint
}
