import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

const ROUNDS = 5

/** The public test sets are not part of the project. */
export const evalFolder = resolve(process.env.NEARWORD_EVAL ?? '../shared/eval')
export const evalLines = (...path) =>
  readFileSync(join(evalFolder, ...path), 'utf8')
    .split('\n')
    .filter(Boolean)

export function skipUnless(condition, reason) {
  if (condition) return
  console.log(`Skipped: ${reason}`)
  process.exit(0)
}
export const needEvalSets = () => skipUnless(existsSync(evalFolder), 'set NEARWORD_EVAL to the folder of test sets.')

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Microseconds per item: the median of several passes, after one to warm up. */
export async function microsPerItem(items, work, rounds = ROUNDS) {
  const passes = []
  for (let round = 0; round <= rounds; round++) {
    const started = performance.now()
    for (const item of items) {
      const result = work(item)
      if (result instanceof Promise) await result
    }
    passes.push(((performance.now() - started) * 1000) / items.length)
  }
  return median(passes.slice(1))
}

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 })

/** Prints one measurement, with the peer's time for the same work in the same run where there is one. */
export function report(work, value, unit, peer) {
  const beside = peer ? `${peer.name} ${figure(peer.value)} ${unit}: ${figure(peer.value / value)}×` : ''
  console.log(`${work.padEnd(58)}${`${figure(value)} ${unit}`.padStart(14)}   ${beside}`)
}

const python = process.env.NEARWORD_PYTHON ?? 'python3'

/** Runs a script of `peers/` that prints JSON. */
export const runPython = (script, ...args) =>
  JSON.parse(
    execFileSync(python, [join(import.meta.dirname, 'peers', script), ...args], {
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    }),
  )

export function needPython(module) {
  try {
    execFileSync(python, ['-c', `import ${module}`], { stdio: 'ignore' })
  } catch {
    skipUnless(false, `set NEARWORD_PYTHON to a Python that has ${module}.`)
  }
}
