/** What `nearword train-network` does: from files of text to a network's file. */
import { accessSync, constants, rmSync, statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import * as v from 'valibot'
import { layerSize, MAX_ROWS, type NetworkData, networkFormat } from '../../functions/engine/network/format.ts'
import { FIRST_WORD } from '../../functions/engine/network/symbols.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { openModel } from '../artifacts/read.ts'
import { replaceFile } from '../models/network/checkpoint.ts'
import { TextCollector } from '../models/network/text.ts'
import { MOST_THREADS, type Report, trainNetwork } from '../models/network/train.ts'
import { corpusSection } from '../recipes/sections/corpus.ts'
import { wholeNumber } from '../recipes/sections/fields.ts'
import { readDocuments } from '../sources/corpus/documents.ts'
import { listFiles } from '../sources/corpus/files.ts'
import { readShardFile } from '../sources/shard-file.ts'
import { STANDARD_INPUT } from '../sources/text-file.ts'
import { readVectors } from '../sources/vectors/file.ts'
import { InputError } from '../support/error.ts'
import { shownStage } from '../support/progress.ts'
import { checkWritable, parseFlags } from './flags.ts'

const MOST_WEIGHT = 100

const positive = v.optional(v.pipe(v.number(), v.finite(), v.gtValue(0)))
const fileWeight = v.pipe(
  v.string(),
  v.regex(/^.+=\d*\.?\d+$/, ({ input }) => `"${input}" is not a part of a file's name, "=" and a number.`),
  v.transform((text) => ({ part: text.slice(0, text.lastIndexOf('=')), weight: Number(text.split('=').at(-1)) })),
  v.check(({ weight }) => weight > 0 && weight <= MOST_WEIGHT, `A weight lies above 0, and up to ${MOST_WEIGHT}.`),
)
const { column, format, minCount } = corpusSection.wrapped.entries
const optionsSchema = v.object({
  corpus: v.array(v.string()),
  out: v.string(),
  column,
  format,
  minCount,
  weights: v.optional(v.array(fileWeight), []),
  model: v.optional(v.string()),
  vocabulary: v.optional(wholeNumber(FIRST_WORD + 1, MAX_ROWS)),
  embeddingSize: v.optional(layerSize),
  stateSize: v.optional(layerSize),
  hiddenSize: v.optional(layerSize),
  epochs: positive,
  minutes: positive,
  learningRate: positive,
  start: v.optional(v.string()),
  vectors: v.optional(v.string()),
  threads: v.optional(wholeNumber(1, MOST_THREADS)),
  seed: v.optional(wholeNumber(0)),
  checkpointSeconds: positive,
})
export type NetworkOptions = v.InferInput<typeof optionsSchema>
type Options = v.InferOutput<typeof optionsSchema>

/** Finds out now what would otherwise show only after a long wait. */
function checkPaths({ out, vectors, weights }: Options, files: string[]) {
  if (files.includes(resolve(out))) throw new InputError(`${out} is part of the corpus. Write the network elsewhere.`)
  if (out === STANDARD_INPUT || statSync(out, { throwIfNoEntry: false })?.isFile() === false) {
    throw new InputError(`Cannot write a network to ${out}. Name a file.`)
  }
  checkWritable(out)
  if (vectors) accessSync(vectors, constants.R_OK)
  const unused = weights.find(({ part }) => !files.some((file) => basename(file).includes(part)))
  if (unused) throw new InputError(`--weights: no file of the corpus has "${unused.part}" in its name.`)
}

async function readText(options: Options, files: string[], start?: NetworkData) {
  const corrector = options.model ? await (await openModel(options.model)).part(loadCorrector) : undefined
  const weights = files.map((file) => options.weights.findLast(({ part }) => basename(file).includes(part))?.weight)
  return shownStage('Read the corpus', async (advance) => {
    const collector = new TextCollector()
    let filesRead = 0
    const sink = { add: (line: string) => collector.add(line, weights[filesRead]) }
    await readDocuments(files, { ...options, files }, sink, (share) => {
      filesRead++
      advance(share)
    })
    const { vocabulary, minCount } = options
    return collector.finish({ vocabulary, minCount, start, knows: corrector && ((word) => corrector.knows(word)) })
  })
}

/** A line of its own, which stays in a log and above the progress bar. */
function printReport({ network, heldOutLoss, share, seconds }: Report) {
  const parts = [
    `${Math.floor(share * 100)}%`,
    `${(network.wordsSeen / 1e6).toFixed(1)} M words at ${Math.round(network.wordsSeen / seconds)} a second`,
    heldOutLoss && `held-out loss ${heldOutLoss.toFixed(3)}`,
    `${Math.ceil((seconds * (1 - share)) / share / 60)} min left`,
  ]
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K')
  process.stderr.write(`  ${parts.filter(Boolean).join(', ')}\n`)
}

/** `command` is recorded in the network. */
export async function trainNetworkOnFiles(flags: NetworkOptions, command?: string) {
  const options = parseFlags(optionsSchema, flags)
  const { out, vectors: vectorsPath } = options
  const files = await listFiles(options.corpus.map((path) => (path === STANDARD_INPUT ? path : resolve(path))))
  checkPaths(options, files)
  const start = options.start ? await readShardFile(networkFormat, options.start) : undefined
  const text = await readText(options, files, start)
  const vectors = vectorsPath
    ? await shownStage('Read the vectors', (advance) => readVectors(vectorsPath, advance))
    : undefined

  const checkpoint = `${out}.checkpoint`
  const partial = `${out}.partial`
  const { network, heldOutLoss, seconds } = await shownStage('Train the network', (advance) =>
    trainNetwork(text, options, {
      start,
      vectors,
      command,
      checkpoint,
      advance,
      reportSeconds: options.checkpointSeconds,
      report(report) {
        replaceFile(partial, networkFormat.encode(report.network))
        printReport(report)
      },
    }),
  )
  replaceFile(out, networkFormat.encode(network))
  for (const path of [checkpoint, partial]) rmSync(path, { force: true })
  const peakMemoryBytes = process.resourceUsage().maxRSS * 1024
  return { out, rows: text.words.length, wordsSeen: network.wordsSeen, seconds, heldOutLoss, peakMemoryBytes }
}
