/** What the trainers share: a kernel for this version of Node, and threads that are kept busy. */
import { readFileSync } from 'node:fs'
import type { Worker } from 'node:worker_threads'
import { kernelPath } from './paths.ts'

/** Fused multiply-add is faster, but Node 20 lacks it, and it rounds differently from one processor to the next. */
export function compileKernel(name: string, { reproducible = false } = {}): WebAssembly.Module {
  const relaxed = readFileSync(kernelPath(name))
  const mayFuse = !reproducible && WebAssembly.validate(relaxed)
  return new WebAssembly.Module(mayFuse ? relaxed : readFileSync(kernelPath(`${name}-plain`)))
}

interface Feeding<Job> {
  /** Jobs that wait at each thread, so that it never stands idle while the next is made. */
  ahead: number
  /** The buffers that are handed over with a job rather than copied. */
  buffersOf?(job: Job): ArrayBuffer[]
}

/** Sends `worker` jobs until there are no more. Resolves when it has answered them all. */
const feed = <Job>(worker: Worker, jobs: Iterator<Job>, { ahead, buffersOf }: Feeding<Job>) =>
  new Promise<void>((resolve, reject) => {
    let waiting = 0
    const send = () => {
      try {
        while (waiting < ahead) {
          const { value, done } = jobs.next()
          if (done) break
          worker.postMessage(value, buffersOf?.(value))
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

/** Shares out `jobs` among threads, and then ends the threads. A single thread does the jobs in order. */
export async function shareJobs<Job>(workers: Worker[], jobs: Iterator<Job>, feeding: Feeding<Job>): Promise<void> {
  try {
    await Promise.all(workers.map((worker) => feed(worker, jobs, feeding)))
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()))
  }
}
