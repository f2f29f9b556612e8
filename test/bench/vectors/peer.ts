import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readStartVectors } from '../../../build/models/word2vec/build.ts'
import { createContext } from '../../../build/pipeline.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { packagePath } from '../../../build/support/paths.ts'
import { runPython } from '../measure.ts'

/** GloVe as it is published, from the sources of `en`'s vectors. */
export async function readGlove() {
  const { sources, words } = JSON.parse(readFileSync(packagePath('build/recipes/en/vectors/plan.json'), 'utf8'))
  const recipe = parseRecipe(
    { name: 'glove', sources: { glove: sources.glove }, training: { start: words.start } },
    'GloVe',
  )
  return readStartVectors(await createContext({ recipe, folder: '.' }))
}

/** Runs a script of `peers/` on these vectors and questions. */
export function askPeer(script, { words, values }, questions) {
  const folder = mkdtempSync(join(tmpdir(), 'nearword-bench-'))
  try {
    writeFileSync(join(folder, 'words.json'), JSON.stringify(words))
    writeFileSync(join(folder, 'values.f32'), values)
    writeFileSync(join(folder, 'questions.json'), JSON.stringify(questions))
    return runPython(script, folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

export const firstRows = ({ words, dimensions, values }, count) => ({
  words: words.slice(0, count),
  dimensions,
  values: values.subarray(0, count * dimensions),
})
