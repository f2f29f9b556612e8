import { readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { kernelPath } from '../../support/paths.ts'
import { shareJobs } from '../../support/threads.ts'
import type { TrainingMemory } from './memory.ts'
import type { Job, WorkerData } from './worker.ts'

/** `worker.ts` beside this file; in the package, `worker.js` beside the bundle. */
const WORKER = new URL(`worker${extname(import.meta.url)}`, import.meta.url)
const JOBS_AHEAD = 8

/** Shares out `jobs` among threads. One thread does them in order, so its result depends on the seed alone. */
export async function runJobs({ memory, imports }: TrainingMemory, jobs: Iterator<Job>, seed: number): Promise<void> {
  const kernel = new WebAssembly.Module(readFileSync(kernelPath('word2vec')))
  const workers = imports.map((own, thread) => {
    const workerData: WorkerData = { kernel, memory, imports: own, seed: seed * imports.length + thread }
    return new Worker(WORKER, { workerData, execArgv: [] })
  })
  await shareJobs(workers, jobs, { ahead: JOBS_AHEAD, buffersOf: ({ ids }) => [ids.buffer] })
}
