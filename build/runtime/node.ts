/**
 * `nearword`: built models in a plain Node process, with no server.
 *
 * @example
 * const nearword = await loadEngine()
 * const { corrected } = await nearword.correct({ text: 'I wnt to cancel' })
 */

import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { NearwordError } from '../../functions/engine/error.ts'
import type { Model } from '../../functions/engine/model.ts'
import type { Nearword } from '../../functions/operations/api.ts'
import { createEngine } from '../../functions/operations/in-process.ts'
import { findMisspeltField } from '../../functions/operations/misspelt-fields.ts'
import { AUTO, DEFAULT_MODEL, type Models } from '../../functions/store/models.ts'
import { builtNames, openModel, readManifest } from '../artifacts/read.ts'
import { artifactsFolder } from '../support/paths.ts'
import { loadDetector } from './detector.ts'

export { NearwordError } from '../../functions/engine/error.ts'
export { type AppOptions, createApp } from '../../functions/http/app.ts'
export type * from '../../functions/operations/api.ts'

/**
 * The models in an artifacts folder and in the package, for `createApp`. Each stays at the version that it had when first
 * used, even if it is built again meanwhile.
 */
export function modelsIn(artifacts = artifactsFolder()): Models {
  const opened = new Map<string, Model>()
  const names = () => builtNames(artifacts)

  async function open(name: string): Promise<Model> {
    // This message may reach a remote caller, so it leaves the folder out.
    if (!(await names()).includes(name))
      throw new NearwordError('model_not_found', `No model named "${name}" is built.`)
    const model = await openModel(name, artifacts)
    if (!opened.has(name)) opened.set(name, model)
    return opened.get(name) as Model
  }

  return { detector: loadDetector(), names, open: async (name) => opened.get(name) ?? open(name) }
}

export interface EngineOptions {
  /** Where models are looked for before the package: NEARWORD_ARTIFACTS, or else `./artifacts`, unless set. */
  artifacts?: string
  /** For requests that name no model. With "auto", each text goes to the built model of its language. */
  model?: string
}

/** Fails at once if the model is not built. Its shards are read when a request first needs them. */
export async function loadEngine(options: EngineOptions = {}): Promise<Nearword> {
  const misspelt = findMisspeltField(options, ['artifacts', 'model'])
  if (misspelt) throw new NearwordError('invalid_request', misspelt)
  const { artifacts, model = DEFAULT_MODEL } = options
  // With a mistyped path, the package's model would quietly answer in place of the caller's own.
  if (artifacts !== undefined && !existsSync(artifacts))
    throw new NearwordError('model_not_found', `There is no folder ${resolve(artifacts)} to find models in.`)
  const needed = model === AUTO ? ((await builtNames(artifacts))[0] ?? DEFAULT_MODEL) : model
  await readManifest(needed, artifacts)
  return createEngine(modelsIn(artifacts), model)
}
