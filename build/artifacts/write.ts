import { describeShard, MANIFEST_FORMAT, type Manifest, sha256 } from '../../functions/engine/artifact/manifest.ts'
import type { BuildContext, Shards } from '../support/context.ts'
import { checkBudget } from './budget.ts'
import { installModel } from './install.ts'
import { creditsOf, gatherLicences } from './licences.ts'
import { shardsOf } from './read.ts'

export const versionOf = async (shards: Manifest['shards']) =>
  (await sha256(Buffer.from(JSON.stringify(shards)))).slice(0, 16)

async function describe({ recipe, base }: BuildContext, made: Shards): Promise<Manifest> {
  const inherited = Object.entries(base?.manifest.shards ?? {})
  // A recipe's own WordNet may have fewer shards than its base's, and none of those may stay.
  const shards = Object.fromEntries(inherited.filter(([name]) => !(recipe.wordnet && name.startsWith('wordnet/'))))
  for (const [name, bytes] of Object.entries(made)) shards[name] = await describeShard(bytes)
  return {
    format: MANIFEST_FORMAT,
    name: recipe.name,
    version: await versionOf(shards),
    language: recipe.language ?? base?.manifest.language ?? 'und',
    extends: base && { name: base.manifest.name, version: base.manifest.version },
    shards,
    sources: [...(base?.manifest.sources ?? []), ...creditsOf(recipe)],
  }
}

/** The folder gets the base's shards too, so the model outlives an upgrade of the package that its base came in. */
export async function packModel(context: BuildContext, made: Shards, folder: string): Promise<Manifest> {
  const manifest = await describe(context, made)
  checkBudget(manifest)
  const inherited = Object.keys(manifest.shards).filter((name) => !Object.hasOwn(made, name))
  const shards = { ...(context.base && (await shardsOf(context.base, inherited))), ...made }
  await installModel({ manifest, shards, licences: await gatherLicences(context, folder) }, folder)
  return manifest
}
