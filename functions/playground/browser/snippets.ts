import type { OperationName } from '../../client/index.ts'
import { toHttpRequest } from '../../client/request.ts'

export interface Call {
  url: string
  keyed: boolean
  operation: OperationName
  request: object
}

const shellQuoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`

function asCurl(call: Call): string {
  const { url, body } = toHttpRequest(call.url, call.operation, call.request)
  const parts = [`curl ${shellQuoted(url)}`]
  if (call.keyed) parts.push('-H "Authorization: Bearer $NEARWORD_API_KEY"')
  if (body) parts.push("-H 'Content-Type: application/json'", `-d ${shellQuoted(body)}`)
  return parts.join(' \\\n  ')
}

function asTypeScript({ url, keyed, operation, request }: Call): string {
  const fields = Object.entries(request).flatMap(([name, value]) =>
    value === undefined ? [] : [`  ${name}: ${JSON.stringify(value)},`],
  )
  return [
    'import { createClient } from "nearword/client"',
    '',
    `const nearword = createClient({ url: ${JSON.stringify(url)}${keyed ? ', apiKey: process.env.NEARWORD_API_KEY' : ''} })`,
    `const reply = await nearword.${operation}({`,
    ...fields,
    '})',
  ].join('\n')
}

export const snippetWriters = { curl: asCurl, TypeScript: asTypeScript }
