/** What the benchmarks of the Worker share. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startWorker } from '../../build/release/local-worker.ts'
import { publish } from '../../build/release/publish.ts'

process.loadEnvFile()

export const scratch = mkdtempSync(join(tmpdir(), 'nearword-bench-'))
process.on('exit', () => rmSync(scratch, { recursive: true }))

/** A fresh isolate on workerd's own socket, with `en` in its KV. */
export async function startPublished(options) {
  const worker = await startWorker({ open: true, state: join(scratch, 'kv'), ...options })
  await publish(worker.store, 'en')
  return worker
}
