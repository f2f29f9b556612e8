import * as v from 'valibot'
import type { Model } from '../engine/model.ts'

/**
 * One operation of the API, as data. Hono's handlers, the OpenAPI document, the RPC methods and the client's types
 * are all made from the same table of these.
 */
export interface Route<
  Request extends v.GenericSchema = v.GenericSchema,
  Reply extends v.GenericSchema = v.GenericSchema,
> {
  /** A GET is a word lookup that caches may keep. A POST carries users' text, which nothing keeps. */
  method: 'GET' | 'POST'
  /** In Hono's syntax. Path parameters join the query's fields in the request. */
  path: string
  summary: string
  /** Without `model` and `version`, which every route takes. */
  request: Request
  reply: Reply
  answer(model: Model, request: v.InferOutput<Request>): Promise<v.InferOutput<Reply>>
}

export const defineRoute = <Request extends v.GenericSchema, Reply extends v.GenericSchema>(
  route: Route<Request, Reply>,
) => route

/** An optional field, with its description for the OpenAPI document. */
export const described = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)))

/** A whole number, which a query string gives as digits. */
export const integerField = (min: number, max: number) =>
  v.pipe(
    v.union([v.number(), v.pipe(v.string(), v.digits(), v.transform(Number))], 'must be a whole number'),
    v.integer('must be a whole number'),
    v.minValue(min, `must be at least ${min}`),
    v.maxValue(max, `must be at most ${max}`),
  )
