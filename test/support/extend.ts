import { cpSync } from 'node:fs'
import { inject } from 'vitest'
import { buildModel } from '../../build/pipeline.ts'
import { loadEngine } from '../../build/runtime/node.ts'
import { parseRecipe } from '../../build/sources/recipe.ts'
import { folderWith } from './folder.ts'

export const artifacts = folderWith()
cpSync(inject('artifacts'), artifacts, { recursive: true })

/** The engine of a new model, which extends the small `en` unless `fields` say otherwise. */
export async function extend(name, files, fields) {
  const recipe = parseRecipe({ name, extends: 'en', ...fields }, 'recipe')
  await buildModel({ recipe, folder: folderWith(files) }, { artifacts })
  return loadEngine({ artifacts, model: name })
}
