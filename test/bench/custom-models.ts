/** Builds models with the real command, in a copy of the artifacts that goes when the process ends. */
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { builtNames } from '../../build/artifacts/read.ts'
import { artifactsFolder, packagePath } from '../../build/support/paths.ts'
import { needEvalSets, skipUnless } from './measure.ts'

needEvalSets()
skipUnless((await builtNames()).includes('en'), 'build the English model first.')

export const artifacts = mkdtempSync(join(tmpdir(), 'nearword-bench-'))
process.on('exit', () => rmSync(artifacts, { recursive: true }))
cpSync(artifactsFolder(), artifacts, { recursive: true })

export const build = (name, corpus, ...flags) => buildWith('--name', name, '--corpus', corpus, ...flags)

export function buildWith(...flags) {
  const command = [packagePath('build', 'cli', 'main.ts'), 'build', '--json', ...flags]
  const started = performance.now()
  const env = { ...process.env, NEARWORD_ARTIFACTS: artifacts }
  const manifest = JSON.parse(execFileSync(process.execPath, command, { env, stdio: 'pipe' }))
  return { manifest, seconds: (performance.now() - started) / 1000 }
}
