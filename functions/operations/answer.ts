import type * as v from 'valibot'
import type { Manifest } from '../engine/artifact/manifest.ts'
import { DEFAULT_MODEL, type Models, withModel } from '../store/models.ts'
import type { Operation, RequestSchema } from './operation.ts'
import { operations } from './table/index.ts'
import { validateRequest } from './validate.ts'

export interface Answer<Reply> {
  reply: Reply
  /** Of the release that answered. */
  manifest: Manifest
}

/** Validates a request and answers it from one release. Whatever the caller got wrong is thrown as a NearwordError. */
export async function answer<Request extends RequestSchema, Reply extends v.GenericSchema>(
  models: Models,
  operation: Operation<Request, Reply>,
  fields: object,
): Promise<Answer<v.InferOutput<Reply>>> {
  const { choice, request } = validateRequest(operation.request, fields)
  if (Object.is(operation, operations.correct)) models.preload?.(choice.model ?? DEFAULT_MODEL)
  return withModel(models, choice, async (model) => ({
    reply: await operation.answer(model, request),
    manifest: model.manifest,
  }))
}
