/** Trains a context network. The main thread makes batches, and each other thread learns from them at its own pace. */
import { availableParallelism } from 'node:os'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { NetworkData, Sizes } from '../../../functions/engine/network/format.ts'
import { FIRST_PREDICTED, FIRST_WORD } from '../../../functions/engine/network/symbols.ts'
import type { Embeddings } from '../../sources/vectors/embeddings.ts'
import { sum } from '../../support/arithmetic.ts'
import { InputError } from '../../support/error.ts'
import type { Advance } from '../../support/progress.ts'
import { compileKernel, shareJobs } from '../../support/threads.ts'
import { Batches, heldOutSample, type Slice } from './batches.ts'
import { fingerprintOf, readCheckpoint, writeCheckpoint } from './checkpoint.ts'
import { Learner, type Rates } from './learner.ts'
import { allocateParameters, createMemory } from './memory.ts'
import type { Job, WorkerData } from './network-worker.ts'
import type { TrainingText } from './text.ts'
import { Weights } from './weights.ts'
import { allocateWorkspace } from './workspace.ts'

/** `network-worker.ts` beside this file; in the package, `network-worker.js` beside the bundle. */
const WORKER = new URL(`network-worker${extname(import.meta.url)}`, import.meta.url)
/** More threads than this overtake each other so often that each step teaches less. */
export const MOST_THREADS = 8

const DEFAULT_SIZES: Sizes = { embeddingSize: 64, stateSize: 128, hiddenSize: 256 }
const DEFAULT_EPOCHS = 3
/** The layers' learning rate, from nothing and from a trained network. */
const DEFAULT_RATE = 0.004
const DEFAULT_RATE_FROM_START = 0.001
/** Adagrad's rates, as multiples of the layers' rate. */
const ROW_RATES = { embeddings: 70, outputs: 40 }
/** Batches grow as training goes on: early on many steps count for more, and later exact ones. */
const FIRST_BATCH_SYMBOLS = 600
const LAST_BATCH_SYMBOLS = 4096
const WORDS_PER_ADDED_SYMBOL = 4000
/** Scoring every row for this many symbols takes about as long as a hundredth of the time between reports. */
const HELD_OUT_SYMBOLS = 8000
const DEFAULT_REPORT_SECONDS = 60

export interface TrainingSettings extends Partial<Sizes> {
  /** Training ends at whichever of these comes first. */
  epochs?: number
  minutes?: number
  learningRate?: number
  threads?: number
  seed?: number
}

export interface Report {
  network: NetworkData
  /** In nats a word. Absent if no line is held out. */
  heldOutLoss?: number
  /** How much of the training is done, from 0 to 1, and how long that took. */
  share: number
  seconds: number
}

export interface TrainingContext {
  /** A network to go on from. Its sizes hold, and its words must be the text's first. */
  start?: NetworkData
  vectors?: Embeddings
  /** Recorded in the network. */
  command?: string
  /** A file to save the training in at each report, and to resume from if it is there. */
  checkpoint?: string
  reportSeconds?: number
  report?(report: Report): void
  advance?: Advance
}

function ratesOf(rate: number, batchSymbols: number): Rates {
  const layers = rate * Math.sqrt(batchSymbols / LAST_BATCH_SYMBOLS)
  return { layers, embeddings: rate * ROW_RATES.embeddings, outputs: rate * ROW_RATES.outputs }
}

const countWords = (slices: Slice[]) =>
  sum(slices.map(({ targets }) => targets.reduce((words, row) => words + Number(row >= FIRST_PREDICTED), 0)))

export async function trainNetwork(
  text: TrainingText,
  settings: TrainingSettings = {},
  context: TrainingContext = {},
): Promise<Report> {
  const { start, command = '', reportSeconds = DEFAULT_REPORT_SECONDS } = context
  const {
    seed = 1,
    minutes = Number.POSITIVE_INFINITY,
    threads = Math.min(availableParallelism(), MOST_THREADS),
  } = settings
  const { epochs = settings.minutes ? Number.POSITIVE_INFINITY : DEFAULT_EPOCHS } = settings
  const { learningRate = start ? DEFAULT_RATE_FROM_START : DEFAULT_RATE } = settings
  const sizeOf = (name: keyof Sizes) => start?.[name] ?? settings[name] ?? DEFAULT_SIZES[name]
  const shape = {
    rowCount: text.words.length,
    embeddingSize: sizeOf('embeddingSize'),
    stateSize: sizeOf('stateSize'),
    hiddenSize: sizeOf('hiddenSize'),
  }
  const wordsToSee = epochs * sum(text.counts)
  if (sum(text.counts.subarray(FIRST_WORD)) === 0) {
    throw new InputError('The corpus has no word often enough to learn it. Add text, or lower the minimum count.')
  }

  // Threads race each other, so only a single one can give the same weights everywhere.
  const kernel = compileKernel('network-training', { reproducible: threads === 1 })
  const memory = createMemory()
  const parameters = allocateParameters(memory, shape)
  const [ownWorkspace, ...workspaces] = Array.from({ length: threads + 1 }, () => allocateWorkspace(memory, parameters))
  const parameterBytes = new Uint8Array(memory.buffer, 0, parameters.bytes)
  const weights = new Weights(memory, parameters)
  const fingerprint = context.checkpoint ? fingerprintOf(text, shape, seed) : ''
  const resumed = context.checkpoint ? readCheckpoint(context.checkpoint, fingerprint) : undefined
  if (resumed) parameterBytes.set(resumed.parameters)
  else if (start) weights.load(start, text.counts)
  else weights.initialise(text, seed, context.vectors)

  const batches = new Batches(text, seed, resumed && { epoch: resumed.epoch, passage: resumed.passage })
  const heldOut = heldOutSample(text, HELD_OUT_SYMBOLS)
  const evaluator = new Learner(kernel, memory, parameters, ownWorkspace)
  const began = performance.now() / 1000 - (resumed?.seconds ?? 0)
  let wordsSeen = resumed?.wordsSeen ?? 0
  const seconds = () => performance.now() / 1000 - began
  const share = () => Math.min(1, Math.max(wordsSeen / wordsToSee, seconds() / 60 / minutes))
  const takeStock = (): Report => ({
    share: share(),
    seconds: seconds(),
    heldOutLoss: evaluator.evaluate(heldOut) || undefined,
    network: weights.quantise(text.words, { command, wordsSeen }),
  })

  function* jobs(): Generator<Job> {
    for (let reported = seconds(); share() < 1; ) {
      const size = Math.min(FIRST_BATCH_SYMBOLS + wordsSeen / WORDS_PER_ADDED_SYMBOL, LAST_BATCH_SYMBOLS)
      const job = { slices: batches.next(size), rates: ratesOf(learningRate * (1 - share()), size) }
      wordsSeen += countWords(job.slices)
      context.advance?.(share())
      yield job
      if (seconds() - reported < reportSeconds || !(context.checkpoint || context.report)) continue
      const report = takeStock()
      if (context.checkpoint) {
        writeCheckpoint(context.checkpoint, {
          fingerprint,
          ...batches.position,
          wordsSeen,
          seconds: seconds(),
          parameters: parameterBytes,
        })
      }
      context.report?.(report)
      reported = seconds()
    }
  }

  const workers = workspaces.map((workspace) => {
    const workerData: WorkerData = [kernel, memory, parameters, workspace]
    return new Worker(WORKER, { workerData, execArgv: [] })
  })
  await shareJobs(workers, jobs(), { ahead: 3 })
  return takeStock()
}
