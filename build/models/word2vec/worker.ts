/** The entry of a training thread: it runs the kernel on each block that it is sent, and says when it has. */
import { parentPort, workerData } from 'node:worker_threads'
import type { KernelImports } from './memory.ts'

export interface WorkerData {
  kernel: WebAssembly.Module
  memory: WebAssembly.Memory
  imports: KernelImports
  seed: number
}

export interface Job {
  /** Its buffer is handed over to the thread. */
  ids: Int32Array<ArrayBuffer>
  rate: number
}

type KernelExports = {
  seed(value: number): void
  mergeCopies(): void
  trainBlock(length: number, rate: number): void
}

const { kernel, memory, imports, seed }: WorkerData = workerData
const exports = new WebAssembly.Instance(kernel, {
  env: { memory },
  'word2vec.kernel': imports,
  'copies.kernel': imports,
  'rows.kernel': imports,
}).exports as KernelExports
const block = new Int32Array(memory.buffer, imports.block)

exports.seed(seed)
exports.mergeCopies()
parentPort?.on('message', ({ ids, rate }: Job) => {
  block.set(ids)
  exports.trainBlock(ids.length, rate)
  parentPort?.postMessage(null)
})
