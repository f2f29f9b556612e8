import * as v from 'valibot'
import type { Manifest } from '../engine/artifact/manifest.ts'
import type { Detector } from '../engine/language/detector.ts'
import type { Model } from '../engine/model.ts'
import type { Models } from '../store/models.ts'

export interface Answer<Reply> {
  reply: Reply
  /** Of the release that answered. With "auto", none or several may have, and then there is none. */
  manifest?: Manifest
}

/** An object's schema, with or without further checks. */
export type RequestSchema = v.GenericSchema & { entries: v.ObjectEntries }

/**
 * One thing that can be asked of a model. The in-process engine, RPC, the HTTP operations, the OpenAPI document and the
 * client's types are all made from one table of these.
 */
export interface Operation<
  Request extends RequestSchema = RequestSchema,
  Reply extends v.GenericSchema = v.GenericSchema,
> {
  summary: string
  /** Without `model` and `version`, which every operation takes. */
  request: Request
  reply: Reply
  answer(model: Model, request: v.InferOutput<Request>, detector: Detector): Promise<v.InferOutput<Reply>>
  /** Answers `model: "auto"`. An operation without it needs a model's name. */
  route?(models: Models, request: v.InferOutput<Request>): Promise<Answer<v.InferOutput<Reply>>>
}

export const defineOperation = <Request extends RequestSchema, Reply extends v.GenericSchema>(
  operation: Operation<Request, Reply>,
) => operation

/** An optional field, with its description for the OpenAPI document. */
export const described = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)))

/** A whole number, which may also be given as a string of digits. */
export const integerField = (min: number, max: number) =>
  v.pipe(
    v.union([v.number(), v.pipe(v.string(), v.digits(), v.transform(Number))], 'must be a whole number'),
    v.integer('must be a whole number'),
    v.minValue(min, `must be at least ${min}`),
    v.maxValue(max, `must be at most ${max}`),
  )
