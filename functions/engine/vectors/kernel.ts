/** The one WebAssembly module of `scan.kernel.ts` and `encoder.kernel.ts`. Each instance has a memory of its own. */

export interface Kernel {
  packSigns(rows: number): void
  measureDistances(rows: number, count: number, doubled: number): void
  scoreBand(rows: number, furthest: number, floor: number): void
  scoreAll(rows: number): void
  readStates(states: number, steps: number, count: number): void
  addSteps(sum: number, states: number, gates: number, steps: number, count: number): void
}

const PAGE_BYTES = 1 << 16
const ALIGNMENT = 16

/** What only a search uses. */
const SEARCH_IMPORTS = {
  batchRows: 0,
  signs: 0,
  comparisons: 0,
  distances: 0,
  pending: 0,
  selected: 0,
  query: 0,
  offer: (_row: number, score: number) => score,
}
type Imports = Record<'dimensions' | 'codes' | 'scales', number> & Partial<typeof SEARCH_IMPORTS>

export const roundUp = (value: number, step: number) => Math.ceil(value / step) * step

/** Hands out aligned addresses, one after another. */
export class Addresses {
  end = 0

  take(bytes: number): number {
    const at = this.end
    this.end += roundUp(bytes, ALIGNMENT)
    return at
  }
}

export function instantiate(module: WebAssembly.Module, bytes: number, imports: Imports) {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) })
  const values = { ...SEARCH_IMPORTS, ...imports }
  const instance = new WebAssembly.Instance(module, { env: { memory }, 'scan.kernel': values, 'signs.kernel': values })
  return { kernel: instance.exports as unknown as Kernel, buffer: memory.buffer }
}
