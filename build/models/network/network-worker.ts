/** The entry of a training thread: it learns from each batch that it is sent, and says when it has. */
import { parentPort, workerData } from 'node:worker_threads'
import type { Slice } from './batches.ts'
import { Learner, type Rates } from './learner.ts'

export type WorkerData = ConstructorParameters<typeof Learner>

export interface Job {
  slices: Slice[]
  rates: Rates
}

const learner = new Learner(...(workerData as WorkerData))
parentPort?.on('message', ({ slices, rates }: Job) => {
  learner.computeGradients(slices)
  learner.update(rates)
  parentPort?.postMessage(null)
})
