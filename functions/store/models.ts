import type { Manifest } from '../engine/artifact/manifest.ts'
import { hasCode, isModelFault, NearwordError } from '../engine/error.ts'
import type { Detector } from '../engine/language/detector.ts'
import type { Model } from '../engine/model.ts'

export const DEFAULT_MODEL = 'en'
/** In place of a model's name: each text goes to the model of its language. */
export const AUTO = 'auto'

export type Work<Result> = (model: Model) => Promise<Result>

/** Why a model is answered by its last good release. */
export interface Fallback {
  /** The version that should be answering. Unknown when it is the pointer that cannot be read. */
  live?: string
  fault: NearwordError
}

/** Where the app finds models: KV in a Worker, an artifacts folder in Node. */
export interface Models {
  /** It ships with the code, not with a model, so it serves models of any age and needs no read from the store. */
  readonly detector: Detector
  open(name: string, version?: string): Promise<Model>
  names(): Promise<string[]>
  /** Told that a correction is coming, before the model is opened. */
  preload?(name: string): void
  /** Does the work on another version of a model that could not be read, or throws the fault. */
  recover?<Result>(failed: Model, fault: NearwordError, work: Work<Result>): Promise<Result>
  /** Says why, if this release answered only because of a fault. */
  fallbackOf?(answered: Manifest): Fallback | undefined
}

export interface ModelChoice {
  model?: string
  version?: string
}

/** Runs `work` on one version of a model. If that cannot be read, all of the work is done again on the last good one. */
export async function withModel<Result>(models: Models, choice: ModelChoice, work: Work<Result>): Promise<Result> {
  const opening = models.open(choice.model ?? DEFAULT_MODEL, choice.version)
  const model = await (choice.model === AUTO ? opening.catch(explainAuto) : opening)
  const { name, version } = model.manifest
  if (choice.version !== undefined && choice.version !== version) throw noSuchVersion(name)
  try {
    return await work(model)
  } catch (error) {
    if (choice.version === undefined && models.recover && isModelFault(error)) return models.recover(model, error, work)
    throw error
  }
}

function explainAuto(error: unknown): never {
  if (!hasCode(error, 'model_not_found')) throw error
  throw new NearwordError(
    'model_not_found',
    `"${AUTO}" chooses a model only for corrections. Name one from /v1/models.`,
  )
}

/** Names no version: an older release may hold text that its owner has since taken out. */
export function noSuchVersion(name: string) {
  const message = `"version" is not a release of model ${name}. Leave it out to use the live one.`
  return new NearwordError('version_not_found', message)
}
