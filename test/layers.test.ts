import { join, relative } from 'node:path'
import { build } from 'esbuild'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'

/** What the files under `folder` import at run time: paths from the project's root, and package names. */
async function importsOf(folder) {
  const found = new Set()
  const record = ({ kind, path, resolveDir }) => {
    if (kind === 'entry-point') return
    found.add(path.startsWith('.') ? relative('.', join(resolveDir, path)).replaceAll('\\', '/') : path)
    return { external: true }
  }
  await build({
    entryPoints: globSync(`${folder}/**/*.ts`, { ignore: ['**/*.kernel.ts', '**/*.d.ts'] }).map((file) => `./${file}`),
    bundle: true,
    format: 'esm',
    write: false,
    outdir: 'unused',
    plugins: [{ name: 'record', setup: (bundler) => bundler.onResolve({ filter: /./ }, record) }],
  })
  expect(found.size).toBeGreaterThan(0)
  return [...found]
}

test.each([
  ['functions/engine', /^(functions\/engine\/|msgpackr$|valibot$)/],
  ['functions/store', /^(functions\/(engine|store)\/|valibot$)/],
])('%s imports only %s', async (folder, allowed) => {
  expect((await importsOf(folder)).filter((path) => !allowed.test(path))).toEqual([])
})

test.each([
  ['functions', /^(build\/|test\/|node:)/],
  ['functions/http', /^cloudflare:/],
  ['build/{sources,counts,models,recipes}', /^(functions\/(?!engine\/)|build\/cli\/)/],
  ['build', /^test\//],
])('%s never imports %s', async (folder, forbidden) => {
  expect((await importsOf(folder)).filter((path) => forbidden.test(path))).toEqual([])
})
