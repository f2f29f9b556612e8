import type { Model } from '../../functions/engine/model.ts'
import type { Recipe } from '../recipes/schema.ts'
import type { Stage } from './progress.ts'

/** Encoded shards by name. A name is `feature/part`, such as `spelling/index`. */
export type Shards = Record<string, Uint8Array>

/** What every step of a build is given. */
export interface BuildContext {
  recipe: Recipe
  /** The model that the recipe extends. Its shards carry over, but for those that the build makes anew. */
  base?: Model
  /** The absolute path of a recipe's reference: `SOURCE:path` in a fetched source, or a path beside the recipe. */
  locate(reference: string): string
  /** The paths beside the recipe that `locate` has given, so that the model can carry those files' notices. */
  located: Set<string>
  stage: Stage
}
