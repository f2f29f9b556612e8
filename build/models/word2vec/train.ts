import type { Corpus } from '../../counts/corpus.ts'
import { BREAK } from '../../counts/marks.ts'
import type { TrainingOptions } from '../../recipes/sections/training.ts'
import { type Embeddings, rowOf, rowsByWord } from '../../sources/vectors/embeddings.ts'
import { sum } from '../../support/arithmetic.ts'
import { InputError } from '../../support/error.ts'
import type { Advance } from '../../support/progress.ts'
import { BLOCK_IDS, createTrainingMemory, type TrainingMemory } from './memory.ts'
import { findParts, type Parts } from './parts.ts'
import { chooseSettings, type Settings } from './settings.ts'
import { runJobs } from './threads.ts'
import type { Job } from './worker.ts'

export type TrainingText = Pick<Corpus, 'words' | 'counts' | 'blocks'>

/** The learning rate falls in a straight line to this share of its first value. */
const LAST_RATE_SHARE = 0.004

/** Cuts blocks to the kernel's size, at the end of a sentence where there is one. */
function* kernelBlocks(text: TrainingText): Generator<Job['ids']> {
  for (let rest of text.blocks()) {
    while (rest.length > 0) {
      const length = rest.length <= BLOCK_IDS ? rest.length : rest.lastIndexOf(BREAK, BLOCK_IDS - 1) + 1 || BLOCK_IDS
      yield rest.slice(0, length)
      rest = rest.subarray(length)
    }
  }
}

function countWords(ids: Int32Array): number {
  let words = 0
  for (let at = 0; at < ids.length; at++) if (ids[at] >= 0) words++
  return words
}

function* schedule(text: TrainingText, { epochs, learningRate }: Settings, advance?: Advance): Generator<Job> {
  const total = sum(text.counts) * epochs
  let seen = 0
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const ids of kernelBlocks(text)) {
      advance?.(seen / total)
      const rate = learningRate * Math.max(1 - seen / total, LAST_RATE_SHARE)
      // Counted first: handing the ids to a thread empties them here.
      seen += countWords(ids)
      yield { ids, rate }
    }
  }
}

/** Input rows start small and random, as in word2vec. Output rows start at zero. */
function randomise({ inputRow }: TrainingMemory, rowCount: number, seed: number) {
  let state = seed
  for (let index = 0; index < rowCount; index++) {
    const row = inputRow(index)
    for (let at = 0; at < row.length; at++) {
      state = (Math.imul(state, 1664525) + 1013904223) | 0
      row[at] = state / 2 ** 31 / row.length
    }
  }
}

/** Each word's vector: the mean of its parts. */
function compose(words: string[], dimensions: number, { starts, rows }: Parts, memory: TrainingMemory): Embeddings {
  const embeddings = { words, dimensions, values: new Float32Array(words.length * dimensions) }
  for (const word of words.keys()) {
    const vector = rowOf(embeddings, word)
    const own = rows.subarray(starts[word], starts[word + 1])
    for (const row of own) {
      const part = memory.inputRow(row)
      for (let at = 0; at < dimensions; at++) vector[at] += part[at] / own.length
    }
    if (!Number.isFinite(vector[0])) throw new InputError('Training diverged. Lower the learning rate.')
  }
  return embeddings
}

/** Trains a vector for each of the text's words. Those that `start` has begin there, and learn at `plasticity`. */
export async function trainWord2Vec(
  text: TrainingText,
  options: Partial<TrainingOptions> = {},
  { start, advance }: { start?: Embeddings; advance?: Advance } = {},
): Promise<Embeddings> {
  const { words, counts } = text
  const settings = chooseSettings(options, sum(counts), start)
  const startRows = start && rowsByWord(start)
  const parts = findParts(words, (word) => settings.subwords && !startRows?.has(words[word]))
  const memory = createTrainingMemory(counts, parts, settings)

  randomise(memory, parts.rowCount, settings.seed)
  memory.plasticities.fill(1)
  for (const [word, key] of words.entries()) {
    const row = startRows?.get(key)
    if (!start || row === undefined) continue
    memory.inputRow(word).set(rowOf(start, row))
    memory.plasticities[word] = settings.plasticity
  }

  await runJobs(memory, schedule(text, settings, advance), settings.seed)
  return compose(words, settings.dimensions, parts, memory)
}
