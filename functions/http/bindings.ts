import type { Context } from 'hono'

/** What the app reads from its environment, on each request, so that a changed secret counts at once. */
export interface Bindings {
  /** A secret: one or more keys, separated by commas or spaces. */
  NEARWORD_API_KEYS?: string
  /** `true` lets anyone call without a key. */
  NEARWORD_PUBLIC?: string | boolean
  /** If set, a request must name the server by one of these or by a loopback name. Separated like the keys. */
  NEARWORD_ALLOWED_HOSTS?: string
  /** If set, a browser may call only from these origins, the server's own and loopback's. Separated like the keys. */
  NEARWORD_ALLOWED_ORIGINS?: string
  RATE_LIMITER?: { limit(options: { key: string }): Promise<{ success: boolean }> }
  /** Cloudflare's version metadata. New code may answer differently, so cached replies are kept apart by it. */
  DEPLOYMENT?: { id: string }
}

export const bindingsOf = (c: Context): Bindings => c.env ?? {}

export const itemsOf = (list = ''): string[] => list.match(/[^\s,]+/g) ?? []
