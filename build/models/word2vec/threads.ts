import { readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { kernelPath } from '../../support/paths.ts'
import type { TrainingMemory } from './memory.ts'
import type { Job, WorkerData } from './worker.ts'

/** `worker.ts` beside this file; in the package, `worker.js` beside the bundle. */
const WORKER = new URL(`worker${extname(import.meta.url)}`, import.meta.url)
/** Jobs that wait at each thread, so that it never stands idle while the next is read. */
const JOBS_AHEAD = 8

/** Node 20 lacks relaxed SIMD, and with it fused multiply-add. */
function compileKernel(): WebAssembly.Module {
  const relaxed = readFileSync(kernelPath('word2vec'))
  return new WebAssembly.Module(WebAssembly.validate(relaxed) ? relaxed : readFileSync(kernelPath('word2vec-plain')))
}

/** Sends `worker` jobs until there are no more. Resolves when it has done them all. */
const feed = (worker: Worker, jobs: Iterator<Job>) =>
  new Promise<void>((resolve, reject) => {
    let waiting = 0
    const send = () => {
      try {
        while (waiting < JOBS_AHEAD) {
          const { value, done } = jobs.next()
          if (done) break
          worker.postMessage(value, [value.ids.buffer])
          waiting++
        }
        if (waiting === 0) resolve()
      } catch (error) {
        reject(error)
      }
    }
    worker.on('error', reject).on('message', () => {
      waiting--
      send()
    })
    send()
  })

/** Shares out `jobs` among threads. One thread does them in order, so its result depends on the seed alone. */
export async function runJobs({ memory, imports }: TrainingMemory, jobs: Iterator<Job>, seed: number): Promise<void> {
  const kernel = compileKernel()
  const workers = imports.map((own, thread) => {
    const workerData: WorkerData = { kernel, memory, imports: own, seed: seed * imports.length + thread }
    return new Worker(WORKER, { workerData, execArgv: [] })
  })
  try {
    await Promise.all(workers.map((worker) => feed(worker, jobs)))
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()))
  }
}
