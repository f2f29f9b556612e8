/**
 * Builds the `en` that comes inside the package, unless it is up to date.
 *
 * For a git URL npm runs `prepare` and never `prepack`, but it also runs `prepare` after each install in a checkout. So
 * `prepare` passes `--if-dependency`, and the model is then built only when another project is installing nearword.
 */
import { realpathSync } from 'node:fs'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { linkShards } from '../artifacts/links.ts'
import { buildIfMissingOrStale } from '../cli/default-model.ts'
import { PACKAGED_MODELS, packagePath } from '../support/paths.ts'

const installingProject = realpathSync(process.env.npm_config_local_prefix ?? packagePath())
if (!process.argv.includes('--if-dependency') || installingProject !== realpathSync(packagePath())) {
  process.env.NEARWORD_ARTIFACTS = PACKAGED_MODELS
  await buildIfMissingOrStale()
  await linkShards(PACKAGED_MODELS, packagePath('build', 'recipes', DEFAULT_MODEL))
}
