/** A GET is a word lookup. Its reply depends only on the release, the code and the request, so caches may keep it. */
import type { Context } from 'hono'
import { MAX_CACHE_SECONDS } from '../engine/artifact/pointer.ts'
import type { Model } from '../engine/model.ts'
import { answer } from '../operations/answer.ts'
import type { OperationName } from '../operations/api.ts'
import type { Operation } from '../operations/operation.ts'
import { operations } from '../operations/table/index.ts'
import { validateRequest } from '../operations/validate.ts'
import { AUTO, type Models, withModel } from '../store/models.ts'
import { bindingsOf } from './bindings.ts'
import { throughEdgeCache } from './edge-cache.ts'
import { jsonReply, replyHeaders } from './reply.ts'

/** About as long as KV takes to spread a release, so callers' caches add little to that delay. */
const LATEST = 'max-age=60'
const PINNED = `max-age=${MAX_CACHE_SECONDS}, immutable`

function entityTag(c: Context, { manifest }: Model): string {
  const deployment = bindingsOf(c).DEPLOYMENT?.id.slice(0, 8)
  return `"${manifest.version}${deployment ? `-${deployment}` : ''}"`
}

/** Compares weakly, as RFC 9110 asks: Cloudflare puts W/ before the tag of a reply that it compresses. */
const matchesTag = (ifNoneMatch: string | undefined, tag: string) => ifNoneMatch === '*' || ifNoneMatch?.includes(tag)

export async function lookUp(c: Context, models: Models, name: OperationName, isPublic: boolean): Promise<Response> {
  const operation: Operation = operations[name]
  const fields = { ...c.req.query(), ...c.req.param() }
  const { choice, request } = validateRequest(operation.request, fields)
  // `private` keeps a keyed reply out of every shared cache, the one in front of the Worker included.
  const cacheControl = `${isPublic ? 'public' : 'private'}, ${choice.version === undefined ? LATEST : PINNED}`

  if (choice.model === AUTO && operation.route) {
    // The reply depends on which models are published too, so no release's tag stands for it.
    const { reply, manifest } = await answer(models, operation, fields)
    const response = jsonReply(reply, manifest)
    response.headers.set('Cache-Control', cacheControl)
    return response
  }

  return withModel(models, choice, async (model) => {
    const tag = entityTag(c, model)
    const headers = { ...replyHeaders(model.manifest), 'Cache-Control': cacheControl, ETag: tag }
    if (matchesTag(c.req.header('If-None-Match'), tag)) return new Response(null, { status: 304, headers })
    // The validated request has its defaults filled in, its fields in one order, and no others.
    const key = JSON.stringify([name, model.manifest.name, tag, request])
    const body = await throughEdgeCache(c, key, async () =>
      JSON.stringify(await operation.answer(model, request, models.detector)),
    )
    return new Response(body, { headers })
  })
}
