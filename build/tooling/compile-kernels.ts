/**
 * Fills `dist/kernels` with the binary modules that a Worker imports, unless they are up to date: each target of each
 * `asconfig.json` as `TARGET.wasm`, and the language detector. The Worker's kernels declare a page of `initialMemory`,
 * or else workerd would check each load's offset against the memory's size as well as its address.
 */
import { cpSync, readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { globSync } from 'tinyglobby'
import { kernelPath, packagePath } from '../support/paths.ts'

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

for (const config of globSync('{functions,build}/**/asconfig.json', { cwd: packagePath(), absolute: true })) {
  const inputs = [config, ...globSync('*.kernel.ts', { cwd: dirname(config), absolute: true })]
  for (const target of Object.keys(JSON.parse(readFileSync(config, 'utf8')).targets)) {
    if (inputs.every((input) => modified(input) < modified(kernelPath(target)))) continue
    const { default: asc } = await import('assemblyscript/asc')
    const options = ['--config', config, '--target', target, '--outFile', kernelPath(target)]
    const { error } = await asc.main(options, { stdout: process.stderr, stderr: process.stderr })
    if (error) throw error
  }
}

const detector = packagePath('build', 'recipes', 'detector', 'detector.bin')
const copy = packagePath('dist', 'kernels', 'detector.bin')
if (modified(detector) >= modified(copy)) cpSync(detector, copy)
