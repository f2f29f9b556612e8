import { closeSync, fstatSync, openSync, readSync } from 'node:fs'

/** By path, so that a program that opens a model many times uses one descriptor for each shard. */
const heldFiles = new Map<string, WeakRef<HeldFile>>()

const closer = new FinalizationRegistry<{ path: string; descriptor: number }>(({ path, descriptor }) => {
  closeSync(descriptor)
  if (!heldFiles.get(path)?.deref()) heldFiles.delete(path)
})

/** A file that is kept open, so that it can still be read after it has been removed. It closes when nothing refers to it. */
export class HeldFile {
  readonly #descriptor: number

  private constructor(path: string) {
    this.#descriptor = openSync(path, 'r')
    heldFiles.set(path, new WeakRef(this))
    closer.register(this, { path, descriptor: this.#descriptor })
  }

  /** Undefined if it cannot be opened. Whoever needs the file's contents reports that. */
  static open(path: string): HeldFile | undefined {
    try {
      return heldFiles.get(path)?.deref() ?? new HeldFile(path)
    } catch {
      return undefined
    }
  }

  read(): Uint8Array {
    const bytes = new Uint8Array(fstatSync(this.#descriptor).size)
    return bytes.subarray(0, readSync(this.#descriptor, bytes, { position: 0 }))
  }
}
