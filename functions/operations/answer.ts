import type * as v from 'valibot'
import type { Manifest } from '../engine/artifact/manifest.ts'
import { DEFAULT_MODEL, type Models, withModel } from '../store/models.ts'
import type { Route } from './operation.ts'
import { routes } from './table/index.ts'
import { modelChoice, validate } from './validate.ts'

export interface Answer<Reply> {
  reply: Reply
  /** Of the release that answered. */
  manifest: Manifest
}

/**
 * Validates a request, its `model` and `version` included, and answers it from one release.
 * HTTP, RPC and in-process callers all come through here. Whatever they got wrong is thrown as a NearwordError.
 */
export async function answer<Request extends v.GenericSchema, Reply extends v.GenericSchema>(
  models: Models,
  route: Route<Request, Reply>,
  fields: unknown,
): Promise<Answer<v.InferOutput<Reply>>> {
  const choice = validate(modelChoice, fields)
  if (route.path === routes.correct.path) models.preload?.(choice.model ?? DEFAULT_MODEL)
  const request = validate(route.request, fields)
  return withModel(models, choice, async (model) => ({
    reply: await route.answer(model, request),
    manifest: model.manifest,
  }))
}
