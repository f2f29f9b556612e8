import { cpSync, readFileSync, rmSync } from 'node:fs'
import { expect, inject, test } from 'vitest'
import { manifestPath, openModel, readManifest, shardPath } from '../../../build/artifacts/read.ts'
import { buildModel } from '../../../build/pipeline.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { loadCorrector } from '../../../functions/engine/spelling/load.ts'
import { folderWith } from '../../support/folder.ts'

const manifest = await readManifest('en', inject('artifacts'))

function copyOfArtifacts(files) {
  const folder = folderWith(files)
  cpSync(inject('artifacts'), folder, { recursive: true, force: false })
  return folder
}

test.each([
  ['artifact_corrupt', '{"format":'],
  ['artifact_corrupt', '{"format":1}'],
  ['artifact_too_new', JSON.stringify({ ...manifest, format: 2 })],
])('a manifest that cannot be used gives %s', async (code, text) => {
  await expect(openModel('en', copyOfArtifacts({ 'en.json': text }))).rejects.toMatchObject({ code })
})

test('a missing shard is named', async () => {
  const folder = copyOfArtifacts()
  rmSync(shardPath(folder, manifest.shards['spelling/words'].hash))
  await expect((await openModel('en', folder)).part(loadCorrector)).rejects.toThrow(/spelling\/words cannot be read/)
})

const recipeOf = (fields) => ({
  recipe: parseRecipe({ corpus: { files: ['corpus.txt'] }, ...fields }, 'test'),
  folder: 'test/fixtures/model',
})

test('a build that stops before its end leaves the last model as it was', async () => {
  const artifacts = copyOfArtifacts()
  const stage = async (title, work) => (title === 'Pack' ? Promise.reject(new Error('stopped')) : work(() => {}))
  await expect(buildModel(recipeOf({ name: 'en' }), { artifacts, stage })).rejects.toThrow('stopped')
  expect(JSON.parse(readFileSync(manifestPath(artifacts, 'en'), 'utf8'))).toEqual(manifest)
})
