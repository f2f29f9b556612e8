import { type Context, type Handler, Hono } from 'hono'
import { routePath } from 'hono/route'
import { PatternRouter } from 'hono/router/pattern-router'
import { endpoints } from '../client/endpoints.ts'
import { answer } from '../operations/answer.ts'
import type { OperationName } from '../operations/api.ts'
import { reportFailure } from '../operations/failure.ts'
import type { Operation } from '../operations/operation.ts'
import { checkHealth, listModels } from '../operations/service.ts'
import { operations } from '../operations/table/index.ts'
import { modelChoice, refuseMisspeltFields } from '../operations/validate.ts'
import { playground } from '../playground/route.ts'
import type { Models } from '../store/models.ts'
import { type Access, accessByBindings, accessByHost } from './access.ts'
import { readFields } from './body.ts'
import { languageToolRoutes } from './languagetool/routes.ts'
import { lookUp } from './lookup.ts'
import { openApiReply } from './openapi.ts'
import { foreignCallerFault } from './origins.ts'
import { problemReply } from './problem.ts'
import { jsonReply, preflight } from './reply.ts'

export interface AppOptions {
  /**
   * `bindings`, the default, takes keys and the rate limiter from the environment, and refuses everyone if it has no keys
   * and is not public. `open` checks nothing: for loopback, or inside an app that checks its callers itself.
   */
  access?: 'bindings' | 'open'
}

function handlerFor(name: OperationName, models: Models, access: Access) {
  const operation: Operation = operations[name]
  const [method] = endpoints[name]
  return async (c: Context) => {
    await access.admit(c)
    if (method === 'GET') return lookUp(c, models, name, access.isPublic(c))
    const { reply, manifest } = await answer(models, operation, await readFields(c, operation.request))
    return jsonReply(reply, manifest)
  }
}

function refuseUnknown(app: Hono, c: Context): Response {
  const allowed = ['GET', 'POST'].filter((method) => app.router.match(method, c.req.path)[0].length > 0).join(', ')
  if (!allowed) return problemReply('route_not_found', 'There is no such route. /openapi.json lists them all.')
  const response = problemReply('method_not_allowed', `This route takes ${allowed}, not ${c.req.method}.`)
  response.headers.set('Allow', allowed)
  return response
}

/**
 * The HTTP API, to serve or to mount under any path of another Hono app. It uses no middleware: that would reach the
 * host's routes too, and Hono is fastest when a request matches one handler.
 */
export function createApp(models: Models, options: AppOptions = {}): Hono {
  const access = options.access === 'open' ? accessByHost : accessByBindings()
  // The default router takes 3 ms of a cold start to build, and with so few routes this one is as fast.
  const app = new Hono({ router: new PatternRouter() })
  const route = (method: string, path: string, handler: Handler) =>
    app.on(method, path, (c, next) => {
      const fault = foreignCallerFault(c)
      return fault ? problemReply('forbidden', fault) : handler(c, next)
    })

  for (const [name, [method, path]] of Object.entries(endpoints)) {
    route(method, path, handlerFor(name as OperationName, models, access))
  }

  route('GET', '/v1/models', async (c) => {
    await access.admit(c)
    return jsonReply(await listModels(models))
  })
  // Monitors need no key, but without one they learn nothing of other models.
  route('GET', '/health', async (c) => {
    const model = c.req.query('model')
    await (model === undefined ? access.admitAnyone(c) : access.admit(c))
    refuseMisspeltFields(modelChoice, c.req.query())
    const { reply, manifest } = await checkHealth(models, model)
    return jsonReply(reply, manifest)
  })
  for (const [method, path, handler] of languageToolRoutes(models, access)) route(method, path, handler)
  route('GET', '/openapi.json', openApiReply)
  route('GET', '/', playground)

  for (const path of new Set(app.routes.map(({ path }) => path))) route('OPTIONS', path, preflight)
  app.notFound((c) => refuseUnknown(app, c))
  return app.onError((error, c) => {
    const { code, message } = reportFailure(error, routePath(c))
    return problemReply(code, message)
  })
}
