import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { BREAK } from './marks.ts'

/** 256 KB: few reads, and small enough to stay in the processor's cache. */
const BLOCK_IDS = 1 << 16
const OWNER_ONLY = 0o600

const closeWhenCollected = new FinalizationRegistry(closeSync)

/** It has no name once it is open, so however the process ends, nothing of a corpus is left on the disk. */
function openTemporaryFile(): number {
  const path = join(tmpdir(), `nearword-${randomUUID()}`)
  const file = openSync(path, 'wx+', OWNER_ONLY)
  unlinkSync(path)
  return file
}

/** Keeps a long run of ids in a file, as blocks that end where a sentence ends. Only a longer sentence is cut. */
export class IdSpool {
  readonly #file = openTemporaryFile()
  readonly #blockLengths: number[] = []
  readonly #pending = new Int32Array(BLOCK_IDS)
  #length = 0

  constructor() {
    closeWhenCollected.register(this, this.#file)
  }

  push(id: number) {
    if (this.#length === BLOCK_IDS) this.#flush(this.#pending.lastIndexOf(BREAK) + 1 || BLOCK_IDS)
    this.#pending[this.#length++] = id
  }

  #flush(length: number) {
    appendFileSync(this.#file, new Uint8Array(this.#pending.buffer, 0, length * Int32Array.BYTES_PER_ELEMENT))
    this.#blockLengths.push(length)
    this.#pending.copyWithin(0, length)
    this.#length -= length
  }

  /** Each block is the caller's to keep or change. */
  *blocks(): Generator<Int32Array> {
    let position = 0
    for (const length of this.#blockLengths) {
      const block = new Int32Array(length)
      position += readSync(this.#file, block, { position })
      yield block
    }
    if (this.#length > 0) yield this.#pending.slice(0, this.#length)
  }
}
