/**
 * A server on loopback has no key, yet any page that its user visits can send requests to it. The page gives itself away
 * by its `Origin`, or by the `Host` if it has pointed a name of its own at 127.0.0.1 (DNS rebinding).
 */
import type { Context } from 'hono'
import { bindingsOf, itemsOf } from './bindings.ts'

/** No page from elsewhere can be served under these names. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|\[::1\]|(?:[\w-]+\.)*localhost)$/

/** A pattern may have one `*`, which stands for any text. */
function matches(pattern: string, value: string): boolean {
  const [start, end] = pattern.toLowerCase().split('*')
  return end === undefined ? value === start : value.startsWith(start) && value.slice(start.length).endsWith(end)
}

const isListed = (list: string, value: string) => itemsOf(list).some((pattern) => matches(pattern, value))

function isLocalPage(origin: string, server: URL): boolean {
  if (!/^https?:/.test(origin) || !URL.canParse(origin)) return false
  const { host, hostname } = new URL(origin)
  return host === server.host || LOOPBACK_HOST.test(hostname)
}

/** A page's `<img>` or `<script>` sends no `Origin`, so it counts as the unknown origin, `null`. A link is harmless. */
function originOf({ req }: Context): string | undefined {
  const isEmbedded = req.header('Sec-Fetch-Site') === 'cross-site' && req.header('Sec-Fetch-Mode') === 'no-cors'
  return req.header('Origin')?.toLowerCase() ?? (isEmbedded ? 'null' : undefined)
}

/** Why the request's host or origin is not allowed, if it is not. */
export function foreignCallerFault(c: Context): string | undefined {
  const { NEARWORD_ALLOWED_HOSTS: hosts, NEARWORD_ALLOWED_ORIGINS: origins } = bindingsOf(c)
  if (hosts === undefined && origins === undefined) return undefined
  const server = new URL(c.req.url)
  if (hosts !== undefined && !LOOPBACK_HOST.test(server.hostname) && !isListed(hosts, server.hostname)) {
    return `This server does not answer as ${server.hostname}. To allow that, start it with --allow-host.`
  }
  const origin = originOf(c)
  if (origins !== undefined && origin !== undefined && !isLocalPage(origin, server) && !isListed(origins, origin)) {
    return `This server does not answer pages from ${origin}. To allow that, start it with --allow-origin.`
  }
}
