import type * as v from 'valibot'
import { NearwordError } from '../engine/error.ts'
import { Directory } from '../store/directory.ts'
import { AUTO, DEFAULT_MODEL, type Models, withModel } from '../store/models.ts'
import type { Answer, Operation, RequestSchema } from './operation.ts'
import { operations } from './table/index.ts'
import { validateRequest } from './validate.ts'

/** Validates a request and answers it. Whatever the caller got wrong is thrown as a NearwordError. */
export async function answer<Request extends RequestSchema, Reply extends v.GenericSchema>(
  models: Models,
  operation: Operation<Request, Reply>,
  fields: object,
): Promise<Answer<v.InferOutput<Reply>>> {
  const { choice, request } = validateRequest(operation.request, fields)
  // A model that is itself named "auto" keeps its requests.
  if (choice.model === AUTO && operation.route && !(await Directory.of(models)).has(AUTO)) {
    if (choice.version === undefined) return operation.route(models, request)
    throw new NearwordError('invalid_request', `"version" pins one model, so it needs a model's name, not "${AUTO}".`)
  }
  if (Object.is(operation, operations.correct)) models.preload?.(choice.model ?? DEFAULT_MODEL)
  return withModel(models, choice, async (model) => ({
    reply: await operation.answer(model, request, models.detector),
    manifest: model.manifest,
  }))
}
