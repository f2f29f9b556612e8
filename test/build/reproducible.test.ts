/** `.ci/check-package` also compares real builds on Node 20 and 24. */
import { cpSync } from 'node:fs'
import { build } from 'esbuild'
import { expect, inject, onTestFinished, test, vi } from 'vitest'
import { readManifest } from '../../build/artifacts/read.ts'
import { buildModel } from '../../build/pipeline.ts'
import { loadRecipe } from '../../build/sources/recipe.ts'
import { folderWith } from '../support/folder.ts'

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 7 }))
vi.mock('tinyglobby', async (original) => {
  const real = await original()
  return { ...real, glob: async (...args) => (await real.glob(...args)).reverse() }
})

/** Maths libraries agree on exact results, and may differ in the last bit of any other. */
function roundDifferently(direction) {
  for (const name of ['log', 'log2', 'log10', 'exp']) {
    const exact = Math[name]
    Math[name] = (value) => {
      const result = exact(value)
      return Number.isInteger(result) ? result : result * (1 + direction * Number.EPSILON)
    }
    onTestFinished(() => void Object.assign(Math, { [name]: exact }))
  }
}

test.each([1, -1])('another machine builds the same model, if it rounds by %i', async (direction) => {
  const folder = folderWith()
  cpSync('test/fixtures/model', folder, { recursive: true })
  const located = await loadRecipe(`${folder}/recipe.json`)
  roundDifferently(direction)
  expect(await buildModel(located, { artifacts: folderWith() })).toEqual(await readManifest('en', inject('artifacts')))
})

test('a build uses ** only for squares and whole powers of two, which every system computes exactly', async () => {
  const options = { bundle: true, write: false, format: 'esm', packages: 'external', minifySyntax: true }
  const { outputFiles } = await build({ entryPoints: ['build/pipeline.ts'], platform: 'node', ...options })
  const exact = /\*\* 2(?![.\d])|\b2 \*\* (\d+(?![.\d])|Math\.floor|\([A-Z_\d *+-]+\))/g
  const lines = outputFiles[0].text.split('\n').filter((line) => / \*\* |Math\.pow/.test(line))
  expect(lines.length).toBeGreaterThan(0)
  expect(lines.filter((line) => / \*\* |Math\.pow/.test(line.replace(exact, '')))).toEqual([])
})
