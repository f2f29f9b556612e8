import { type Context, Hono } from 'hono'
import { routePath } from 'hono/route'
import { PatternRouter } from 'hono/router/pattern-router'
import { endpoints } from '../client/endpoints.ts'
import { NearwordError } from '../engine/error.ts'
import { answer } from '../operations/answer.ts'
import type { OperationName } from '../operations/api.ts'
import type { Operation } from '../operations/operation.ts'
import { checkHealth, listModels } from '../operations/service.ts'
import { operations } from '../operations/table/index.ts'
import { playground } from '../playground/route.ts'
import type { Models } from '../store/models.ts'
import { type Access, accessByBindings, accessByHost } from './access.ts'
import { readFields } from './body.ts'
import { languageTool } from './languagetool/route.ts'
import { lookUp } from './lookup.ts'
import { openApiReply } from './openapi.ts'
import { problemOf, problemReply } from './problem.ts'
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
    const { reply, manifest } = await answer(models, operation, await readFields(c))
    return jsonReply(reply, manifest)
  }
}

function refuseUnknown(app: Hono, c: Context): Response {
  const allowed = ['GET', 'POST'].filter((method) => app.router.match(method, c.req.path)[0].length > 0).join(', ')
  const error = allowed
    ? new NearwordError('method_not_allowed', `This route takes ${allowed}, not ${c.req.method}.`)
    : new NearwordError('route_not_found', 'There is no such route. /openapi.json lists them all.')
  const response = problemReply(problemOf(error, 'none'))
  if (allowed) response.headers.set('Allow', allowed)
  return response
}

/**
 * The HTTP API, to serve or to mount under any path of another Hono app. It uses no middleware: that would reach the
 * host's routes too, and Hono is fastest when a request matches one handler.
 */
export function createApp(models: Models, options: AppOptions = {}): Hono {
  const access = options.access === 'open' ? accessByHost : accessByBindings
  // The default router takes 3 ms of a cold start to build, and this one matches so few routes as fast.
  const app = new Hono({ router: new PatternRouter() })

  for (const [name, [method, path]] of Object.entries(endpoints)) {
    app.on(method, path, handlerFor(name as OperationName, models, access))
  }

  app.get('/v1/models', async (c) => {
    await access.admit(c)
    return jsonReply(await listModels(models))
  })
  // Monitors need no key, but without one they learn nothing of other models.
  app.get('/health', async (c) => {
    const model = c.req.query('model')
    await (model === undefined ? access.admitAnyone(c) : access.admit(c))
    const { reply, manifest } = await checkHealth(models, model)
    return jsonReply(reply, manifest)
  })
  app.route('/', languageTool(models, access))
  app.get('/openapi.json', openApiReply)
  app.route('/', playground)

  for (const path of new Set(app.routes.map((route) => route.path))) app.options(path, preflight)
  app.notFound((c) => refuseUnknown(app, c))
  return app.onError((error, c) => problemReply(problemOf(error, routePath(c))))
}
