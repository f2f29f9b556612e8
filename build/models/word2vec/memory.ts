/** The memory that the training threads share, and what lies where in it. */
import { roundUp } from '../../../functions/engine/vectors/kernel.ts'
import { InputError } from '../../support/error.ts'
import { chooseCopies, VISITS_PER_MERGE } from './copies.ts'
import type { Parts } from './parts.ts'
import { keepChances, noiseTable } from './sampling.ts'
import type { Settings } from './settings.ts'

/** The most ids that the kernel takes at once. The learning rate falls between such blocks. */
export const BLOCK_IDS = 1 << 14
/** Rows of negatives that each thread keeps at hand: few enough for a core's own cache. */
const POOL_SIZE = 256
/** Rows are fetched for this many words at a time. */
const STRETCH = 32
/** Floats in one SIMD register. */
const LANES = 4
const VALUE_BYTES = 4
const CACHE_LINE_BYTES = 64
const PAGE_BYTES = 1 << 16
/** WebAssembly's 4 GB. */
const MOST_PAGES = 1 << 16

/** The constants that one thread's kernel declares. */
export type KernelImports = Record<string, number> & { block: number }

export interface TrainingMemory {
  memory: WebAssembly.Memory
  /** One for each thread. */
  imports: KernelImports[]
  inputRow(row: number): Float32Array
  /** For each word, what its input rows' steps are multiplied by. */
  plasticities: Float32Array
}

export function createTrainingMemory(counts: Float64Array, parts: Parts, settings: Settings): TrainingMemory {
  const { dimensions, window, negative: negatives } = settings
  // Rows are padded to whole cache lines with zeros, which training leaves zero.
  const rowLength = roundUp(dimensions, CACHE_LINE_BYTES / VALUE_BYTES)
  const mostSources = 2 * window * parts.mostOfOneWord
  const mostTargets = 2 * window * (1 + negatives) + LANES
  const mostVisited = STRETCH * (parts.mostOfOneWord + 2)
  const copies = chooseCopies(counts, parts, settings)
  const rowCount = parts.rowCount + counts.length

  let bytes = 0
  const reserve = (values: number) => {
    const address = bytes
    bytes += roundUp(values * VALUE_BYTES, CACHE_LINE_BYTES)
    return address
  }
  const shared = {
    // The vectors: a row for each word and n-gram, and another for each word as something to predict.
    rows: reserve(rowCount * rowLength),
    // Tables that training only reads: see `copies.ts`, `parts.ts` and `sampling.ts`.
    copyNumbers: reserve(rowCount),
    partStarts: reserve(parts.starts.length),
    parts: reserve(parts.rows.length),
    plasticities: reserve(counts.length),
    keepChances: reserve(counts.length),
    noise: reserve(counts.length * 2),
  }
  const imports = Array.from({ length: settings.threads }, () => ({
    isCbow: Number(settings.algorithm === 'cbow'),
    window,
    negatives,
    wordCount: counts.length,
    rowBytes: rowLength * VALUE_BYTES,
    rowCount,
    firstOutput: parts.rowCount,
    stretch: STRETCH,
    poolSize: POOL_SIZE,
    visitsPerMerge: VISITS_PER_MERGE,
    ...shared,
    // A thread's own: the mean of a step's sources and its gradient, then the step's lists of rows and weights.
    hidden: reserve(rowLength),
    gradient: reserve(rowLength),
    sources: reserve(mostSources),
    sourceShares: reserve(mostSources),
    sourceSteps: reserve(mostSources),
    targets: reserve(mostTargets),
    targetSteps: reserve(mostTargets),
    pool: reserve(POOL_SIZE),
    block: reserve(BLOCK_IDS),
    // Its copies, the visits to each since its last merge, and lists of the rows to visit and to merge.
    copies: reserve(copies.count * 2 * rowLength),
    visits: reserve(copies.count + 1),
    visitedRows: reserve(mostVisited),
    dueRows: reserve(mostVisited),
  }))

  const pages = Math.ceil(bytes / PAGE_BYTES)
  if (pages > MOST_PAGES) {
    throw new InputError(
      `Training ${counts.length} words needs ${(bytes / 2 ** 30).toFixed(1)} GB, and WebAssembly can address 4. ` +
        'Raise the minimum count, use fewer dimensions or do without subwords.',
    )
  }
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true })
  const place = (address: number, values: Uint32Array) => new Uint32Array(memory.buffer, address).set(values)
  place(shared.copyNumbers, copies.numbers)
  place(shared.partStarts, parts.starts)
  place(shared.parts, parts.rows)
  place(shared.keepChances, keepChances(counts, settings.subsample))
  place(shared.noise, noiseTable(counts))

  const { buffer } = memory
  return {
    memory,
    imports,
    inputRow: (row) => new Float32Array(buffer, shared.rows + row * rowLength * VALUE_BYTES, dimensions),
    plasticities: new Float32Array(buffer, shared.plasticities, counts.length),
  }
}
