import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import picomatch from 'picomatch'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'

const IMPORT = /(?:^(?:import|export)\b[^'"=(]*?\bfrom |^import |\bimport\()'([^']+)'/gm

/** Every import of the source, of types too. What is imported is a path from the project's root, or a package. */
const imports = globSync('{functions,build}/**/*.ts').flatMap((file) =>
  Array.from(readFileSync(file, 'utf8').matchAll(IMPORT), ([, path]) => ({
    file,
    path: path.startsWith('.') ? posix.join(posix.dirname(file), path) : path,
  })),
)

function importsOf(folder) {
  const isInside = picomatch(`${folder}/**`)
  const found = imports.filter(({ file }) => isInside(file)).map(({ path }) => path)
  expect(found.length).toBeGreaterThan(0)
  return [...new Set(found)]
}

test.each([
  ['functions/engine', /^(functions\/engine\/|msgpackr$|valibot$)/],
  ['functions/store', /^(functions\/(engine|store)\/|valibot$)/],
  ['build/recipes', /^(functions\/engine\/|build\/recipes\/|valibot$)/],
])('%s imports only %s', (folder, allowed) => {
  expect(importsOf(folder).filter((path) => !allowed.test(path))).toEqual([])
})

test.each([
  ['functions', /^(build\/|test\/|node:)/],
  ['functions/operations', /^(functions\/http\/|hono)/],
  ['functions/http', /^cloudflare:/],
  ['build/{sources,counts,models,recipes}', /^(functions\/(?!engine\/)|build\/cli\/)/],
  ['build', /^test\//],
])('%s never imports %s', (folder, forbidden) => {
  expect(importsOf(folder).filter((path) => forbidden.test(path))).toEqual([])
})

test('no folders side by side import each other, even by way of a third', () => {
  const importedBy = new Map()
  for (const { file, path } of imports) {
    const [from, to] = [file.split('/'), path.split('/')]
    const depth = from.findIndex((part, at) => part !== to[at])
    if (depth < 1 || depth === from.length - 1 || depth === to.length - 1) continue
    const [folder, sibling] = [from, to].map((parts) => parts.slice(0, depth + 1).join('/'))
    importedBy.set(folder, (importedBy.get(folder) ?? new Set()).add(sibling))
  }
  expect(importedBy.get('functions/http')).toContain('functions/operations')

  const cycles = []
  const walk = (trail) => {
    for (const next of importedBy.get(trail.at(-1)) ?? []) {
      if (next === trail[0]) cycles.push([...trail, next].join(' → '))
      else if (next > trail[0] && !trail.includes(next)) walk([...trail, next])
    }
  }
  for (const folder of importedBy.keys()) walk([folder])
  expect(cycles).toEqual([])
})
