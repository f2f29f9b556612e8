import type { Context } from 'hono'
import { contentSecurityPolicy, html } from '../../dist/playground.js'

/** One page that holds its own script and styles, so it works under any path that the app is mounted on. */
export const playground = (c: Context) =>
  c.html(html, 200, {
    'Content-Security-Policy': contentSecurityPolicy,
    'Cache-Control': 'public, max-age=300',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  })
