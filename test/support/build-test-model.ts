import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { shardPath } from '../../build/artifacts/read.ts'
import { buildModel } from '../../build/pipeline.ts'
import { loadRecipe } from '../../build/sources/recipe.ts'

/** Builds the small `en` model once. Node tests get its folder; tests inside workerd, which has no disk, its bytes. */
export default async function setup(project) {
  const scratch = await mkdtemp(join(tmpdir(), 'nearword-test-'))
  const artifacts = join(scratch, 'artifacts')
  const manifest = await buildModel(await loadRecipe('test/fixtures/model/recipe.json'), { artifacts })
  const shards = {}
  for (const { hash } of Object.values(manifest.shards))
    shards[hash] = await readFile(shardPath(artifacts, hash), 'base64')
  project.provide('scratch', scratch)
  project.provide('artifacts', artifacts)
  project.provide('testModel', { manifest, shards })
  return () => rm(scratch, { recursive: true })
}
