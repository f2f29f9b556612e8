import { WorkerEntrypoint } from 'cloudflare:workers'
import type { Models } from '../store/models.ts'
import { methodsFrom } from './api.ts'
import { reportFailure } from './failure.ts'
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
    methodsFrom(engine, (name, request) =>
      engine[name](request as never).catch((error) => {
        throw reportFailure(error, name)
      }),
    ),
  )
  return Entrypoint as typeof WorkerEntrypoint
}
