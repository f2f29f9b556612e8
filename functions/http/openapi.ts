/** The OpenAPI 3.1 document, made from the schemas that validate requests and type replies. */
import { type ConversionConfig, type JsonSchema, toJsonSchema } from '@valibot/to-json-schema'
import type { Context } from 'hono'
import * as v from 'valibot'
import { endpoints } from '../client/endpoints.ts'
import type { OperationName } from '../operations/api.ts'
import { healthReply, modelsReply } from '../operations/service.ts'
import { operations } from '../operations/table/index.ts'
import { modelChoice } from '../operations/validate.ts'
import { DEFAULT_MODEL } from '../store/models.ts'
import { checkReply, checkRequest, configReply, languagesReply } from './languagetool/schemas.ts'
import { problemSchema, STATUS_OF } from './problem.ts'
import { replyHeaders, VERSION_HEADER } from './reply.ts'

interface Route {
  method: 'GET' | 'POST'
  path: string
  summary: string
  reply: v.GenericSchema
  request?: v.GenericSchema
  bodyType?: string
  needsNoKey?: boolean
}

const operationRoutes = Object.entries(operations).map(([name, operation]): [string, Route] => {
  const [method, path] = endpoints[name as OperationName]
  return [name, { method, path, ...operation }]
})

const serviceRoutes: Record<string, Route> = {
  models: { method: 'GET', path: '/v1/models', summary: 'The published models', reply: modelsReply },
  health: {
    method: 'GET',
    path: '/health',
    summary: `Whether "${DEFAULT_MODEL}" is readable`,
    reply: healthReply,
    needsNoKey: true,
  },
}

const languageToolRoutes: Record<string, Omit<Route, 'method'>> = {
  languageToolCheck: {
    path: '/v2/check',
    summary: "Spelling mistakes, in LanguageTool's protocol",
    request: checkRequest,
    bodyType: 'application/x-www-form-urlencoded',
    reply: checkReply,
  },
  languageToolLanguages: {
    path: '/v2/languages',
    summary: "The models' languages, in LanguageTool's protocol",
    reply: languagesReply,
    needsNoKey: true,
  },
  languageToolConfig: {
    path: '/v2/configinfo',
    summary: "The rules and limits, in LanguageTool's protocol",
    reply: configReply,
    needsNoKey: true,
  },
  languageToolMaxTextLength: {
    path: '/v2/maxtextlength',
    summary: "The most characters that a check takes, in LanguageTool's protocol",
    reply: v.number(),
    needsNoKey: true,
  },
}

/** Each of LanguageTool's routes takes both methods. The usual one has the plain name. */
const byBothMethods = Object.entries(languageToolRoutes).flatMap(([name, route]): [string, Route][] => [
  [route.request ? `${name}ByGet` : name, { ...route, method: 'GET' }],
  [route.request ? name : `${name}ByPost`, { ...route, method: 'POST' }],
])

// JSON Schema cannot state a check that is a function, such as the total length of a batch. Those are left out.
const conversion: ConversionConfig = { target: 'draft-2020-12', errorMode: 'ignore' }

function jsonSchemaOf(schema: v.GenericSchema, typeMode: 'input' | 'output'): JsonSchema {
  const { $schema: _dialect, ...converted } = toJsonSchema(schema, { ...conversion, typeMode })
  return converted
}

/** Some fields take a number or truth value as a string too, for URLs' sake. The document gives only the plain type. */
function withoutStringForm(field: JsonSchema): JsonSchema {
  const { anyOf = [], ...rest } = field
  const [plain, spelt] = anyOf as JsonSchema[]
  return anyOf.length === 2 && spelt.type === 'string' ? { ...plain, ...rest } : field
}

/** A request's own fields, and those that every request takes. */
function fieldsOf(request: v.GenericSchema): JsonSchema {
  const own = jsonSchemaOf(request, 'input')
  const fields = Object.entries({ ...own.properties, ...jsonSchemaOf(modelChoice, 'input').properties })
  const properties = Object.fromEntries(fields.map(([name, field]) => [name, withoutStringForm(field as JsonSchema)]))
  return { ...own, properties }
}

function parametersOf(path: string, { properties = {}, required = [] }: JsonSchema) {
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...schema } = field as JsonSchema
    const place = path.split('/').includes(`:${name}`) ? 'path' : 'query'
    return { name, in: place, description, required: required.includes(name), schema }
  })
}

function inputOf({ method, path, request, bodyType = 'application/json' }: Route) {
  if (!request) return {}
  if (method === 'GET') return { parameters: parametersOf(path, fieldsOf(request)) }
  return { requestBody: { required: true, content: { [bodyType]: { schema: fieldsOf(request) } } } }
}

const versionHeader = {
  description: 'The release of the model that answered. With "auto", it is sent if exactly one did.',
  schema: { type: 'string' },
}

function describe(operationId: string, route: Route) {
  const { method, summary, request, reply, needsNoKey } = route
  const success = {
    description: summary,
    ...(request && { headers: { [VERSION_HEADER]: versionHeader } }),
    content: { 'application/json': { schema: jsonSchemaOf(reply, 'output') } },
  }
  const responses = {
    200: success,
    ...(operationId in operations &&
      method === 'GET' && { 304: { description: 'The reply named by If-None-Match still holds.' } }),
    default: { $ref: '#/components/responses/Problem' },
  }
  return { operationId, summary, ...inputOf(route), responses, ...(needsNoKey && { security: [] }) }
}

function describePaths() {
  const paths: Record<string, object> = {}
  for (const [name, route] of [...operationRoutes, ...Object.entries(serviceRoutes), ...byBothMethods]) {
    const path = route.path.replace(/:(\w+)/g, '{$1}')
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describe(name, route) }
  }
  return paths
}

/** Converting every schema takes milliseconds, so it waits until it is asked for and is done once. */
let describedPaths: object | undefined

function openApiDocument(serverUrl: string) {
  describedPaths ??= describePaths()
  const statuses = Object.entries(STATUS_OF).map(([code, status]) => `${code} (${status})`)
  return {
    openapi: '3.1.0',
    info: {
      title: 'nearword',
      version: '1',
      description: 'Typo correction and word meaning. Offsets are UTF-16 code units into the text as sent.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: serverUrl }],
    // The empty requirement stands for a server that its owner has declared public.
    security: [{ bearer: [] }, { header: [] }, {}],
    paths: describedPaths,
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        header: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
      },
      responses: {
        Problem: {
          description: `RFC 9457 problem details, with one of these codes: ${statuses.join(', ')}.`,
          content: { 'application/problem+json': { schema: jsonSchemaOf(problemSchema, 'output') } },
        },
      },
    },
  }
}

/** Answers `GET /openapi.json`, naming as the server whatever path the app is mounted under. */
export function openApiReply(c: Context): Response {
  const document = openApiDocument(new URL('.', c.req.url).href.slice(0, -1))
  const headers = { ...replyHeaders(), 'Cache-Control': 'public, max-age=300' }
  return new Response(JSON.stringify(document), { headers })
}
