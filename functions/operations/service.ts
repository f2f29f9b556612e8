/** What the service says about itself. */
import * as v from 'valibot'
import { credit, featureOf, type Manifest, totalBytes } from '../engine/artifact/manifest.ts'
import { hasCode, NearwordError } from '../engine/error.ts'
import type { Models } from '../store/models.ts'
import { answer } from './answer.ts'
import type { Answer } from './operation.ts'
import { operations } from './table/index.ts'

export const healthReply = v.object({
  status: v.picklist(['ok', 'degraded']),
  fallback: v.optional(
    v.pipe(
      v.object({ version: v.string(), live: v.optional(v.string()), code: v.string(), detail: v.string() }),
      v.description('When degraded: the last good release, which is answering, and the fault that it stands in for.'),
    ),
  ),
})

const modelSummary = v.object({
  name: v.string(),
  version: v.string(),
  language: v.string(),
  extends: v.optional(v.object({ name: v.string(), version: v.string() })),
  /** Such as `spelling`, `vectors` and `wordnet`. */
  features: v.array(v.string()),
  bytes: v.number(),
  sources: v.array(credit),
})
export const modelsReply = v.object({ models: v.array(modelSummary) })

function summarise(manifest: Manifest) {
  const { name, version, language, extends: base, shards, sources } = manifest
  const features = Array.from(new Set(Object.keys(shards).map(featureOf)))
  return { name, version, language, extends: base, features, bytes: totalBytes(manifest), sources }
}

/** The models that can be opened. One that cannot does not hide the others, and says why when it is asked for. */
export async function listModels(models: Models): Promise<v.InferOutput<typeof modelsReply>> {
  const opened = await Promise.allSettled((await models.names()).map((name) => models.open(name)))
  const summaries = opened.flatMap((result) =>
    result.status === 'fulfilled' ? [summarise(result.value.manifest)] : [],
  )
  // The index names a model a little before it is published, and a little after it is unpublished.
  const faults = opened.flatMap((result) =>
    result.status === 'rejected' && !hasCode(result.reason, 'model_not_found') ? [result.reason] : [],
  )
  if (summaries.length === 0 && faults.length > 0) throw faults[0]
  return { models: summaries }
}

/** Makes a real correction, so a healthy isolate is a warm one too. */
export async function checkHealth(models: Models, model?: string): Promise<Answer<v.InferOutput<typeof healthReply>>> {
  try {
    const { manifest } = await answer(models, operations.correct, { model, text: 'ok' })
    const fallback = manifest && models.fallbackOf?.(manifest)
    if (!fallback) return { reply: { status: 'ok' }, manifest }
    const { live, fault } = fallback
    const described = { version: manifest.version, live, code: fault.code, detail: fault.message }
    return { reply: { status: 'degraded', fallback: described }, manifest }
  } catch (error) {
    throw hasCode(error, 'model_not_found', 'not_in_model') ? new NearwordError('unhealthy', error.message) : error
  }
}
