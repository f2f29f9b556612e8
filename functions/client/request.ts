import type { OperationName } from '../operations/api.ts'
import { endpoints } from './endpoints.ts'
import { ClientError } from './error.ts'

export interface HttpRequest {
  method: 'GET' | 'POST'
  url: string
  body?: string
}

/** A URL drops the segments "." and "..", however they are escaped. A space, which lookups ignore, keeps them. */
const pathSegment = (value: string) => encodeURIComponent(/^\.{0,2}$/.test(value) ? `${value} ` : value)

/** How one call travels: a POST's fields as JSON, a GET's in its path and query. */
export function toHttpRequest(base: string, operation: OperationName, fields: object): HttpRequest {
  const [method, route] = endpoints[operation]
  if (method === 'POST') return { method, url: base + route, body: JSON.stringify(fields) }

  const query = new URLSearchParams()
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) query.set(name, String(value))
  const path = route.replace(/:(\w+)/g, (_, name: string) => {
    const value = query.get(name)
    if (value === null) throw new ClientError('invalid_request', `"${name}" is required.`)
    query.delete(name)
    return pathSegment(value)
  })
  return { method, url: base + path + (query.size > 0 ? `?${query}` : '') }
}
