import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

/**
 * With memory to spare, V8 lets garbage grow to three times what is in use, and keeps it long after. That takes a build
 * of `en`, and the server that follows it, past 1 GB.
 */
export async function inLittleMemory<Result>(work: () => Promise<Result>): Promise<Result> {
  setFlagsFromString('--heap-growing-percent=30')
  const result = await work()
  setFlagsFromString('--expose-gc')
  runInNewContext('gc')({ type: 'major', flavor: 'last-resort' })
  return result
}
