import type { Context } from 'hono'
import { sha256 } from '../engine/artifact/manifest.ts'
import { MAX_CACHE_SECONDS } from '../engine/artifact/pointer.ts'
import { bindingsOf } from './bindings.ts'

/** A named cache is apart from the zone's own, so no URL leads to it: only this code reads it, for admitted callers. */
const CACHE_NAME = 'nearword'
const headers = { 'Cache-Control': `max-age=${MAX_CACHE_SECONDS}` }

/**
 * Gives the text that this data centre has cached under `key`, or makes and caches it: a cold isolate then reads no
 * shard. A cache that fails counts as empty. Without the deployment's id nothing is cached, since replies made by old
 * code would then be served after an upgrade.
 */
export async function throughEdgeCache(c: Context, key: string, make: () => Promise<string>): Promise<string> {
  if (!bindingsOf(c).DEPLOYMENT) return make()
  // The key goes in the path, because a zone can be set to ignore queries. Its hash is short and shows no one's words.
  const url = new URL(`/${CACHE_NAME}/${await sha256(new TextEncoder().encode(key))}`, c.req.url)
  const cache = await caches.open(CACHE_NAME)
  const cached = await cache
    .match(url.href)
    .then((hit) => hit?.text())
    .catch(() => undefined)
  if (cached !== undefined) return cached

  const text = await make()
  c.executionCtx.waitUntil(cache.put(url.href, new Response(text, { headers })).catch(() => {}))
  return text
}
