/** What the trainers share: a kernel for this version of Node, and threads that are kept busy. */
import { readFileSync } from 'node:fs'
import type { Worker } from 'node:worker_threads'
import { kernelPath } from './paths.ts'

/** Node 20 lacks relaxed SIMD, and with it fused multiply-add. */
export function compileKernel(name: string): WebAssembly.Module {
  const relaxed = readFileSync(kernelPath(name))
  return new WebAssembly.Module(WebAssembly.validate(relaxed) ? relaxed : readFileSync(kernelPath(`${name}-plain`)))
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
