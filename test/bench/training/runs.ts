/** Whole commands, from a text file to a file of vectors. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readVectors } from '../../../build/sources/vectors/file.ts'
import { packagePath } from '../../../build/support/paths.ts'
import { runPython, skipUnless } from '../measure.ts'
import { similarityScore } from './similarity.ts'

const DICTIONARY = process.env.NEARWORD_GCIDE ?? '/usr/share/dictd/gcide.dict.dz'

const folder = mkdtempSync(join(tmpdir(), 'nearword-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true }))

export const scratchFile = (name) => join(folder, name)
const OUTPUT = scratchFile('vectors.bin')

/** It is written by a process of its own, because on Linux a child's peak memory starts from its parent's. */
export function dictionaryCorpus(tokens = 0) {
  skipUnless(existsSync(DICTIONARY), "install Debian's dict-gcide, or set NEARWORD_GCIDE to its gcide.dict.dz.")
  const path = scratchFile('dictionary.txt')
  execFileSync(process.execPath, [join(import.meta.dirname, 'write-corpus.ts'), DICTIONARY, path, String(tokens)])
  return path
}

/** gensim's defaults. Both trainers are given all of them. */
export const SHARED_SETTINGS = {
  dimensions: 100,
  window: 5,
  negative: 5,
  epochs: 5,
  learningRate: 0.025,
  subsample: 0.001,
  minCount: 5,
  seed: 1,
}

function timed(run) {
  const started = performance.now()
  return { ...run(), seconds: (performance.now() - started) / 1000 }
}

const flagsOf = (settings) =>
  Object.entries(settings).map(([name, value]) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}=${value}`)

export function runNearword(corpus, settings) {
  const command = [packagePath('dist', 'cli.js'), 'train', '--json', ...flagsOf({ corpus, out: OUTPUT, ...settings })]
  return timed(() => JSON.parse(execFileSync(process.execPath, command, { stdio: 'pipe' })))
}

export const runGensim = (corpus, settings) =>
  timed(() => runPython('gensim_train.py', corpus, OUTPUT, JSON.stringify(settings)))

/** Of the vectors that the last run wrote. */
export async function scoreLastRun() {
  const vectors = await readVectors(OUTPUT)
  return { 'WordSim-353': similarityScore(vectors, 'wordsim353'), 'SimLex-999': similarityScore(vectors, 'simlex999') }
}

export const formatScores = (scores) =>
  Object.entries(scores)
    .map(([set, score]) => `${set} ${score.toFixed(3)}`)
    .join(', ')
