/** What `nearword train` does: the corpus and training steps of a build, from files to a file. */
import { lstatSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import { readCorpus } from '../counts/corpus.ts'
import { readStartVectors, trainEmbeddings } from '../models/word2vec/build.ts'
import { type CorpusSettings, corpusSection } from '../recipes/sections/corpus.ts'
import { type TrainingOptions, trainingSection } from '../recipes/sections/training.ts'
import { extensionOf, STANDARD_INPUT } from '../sources/text-file.ts'
import { writeVectors } from '../sources/vectors/file.ts'
import { InputError } from '../support/error.ts'
import { shownStage } from '../support/progress.ts'
import { checkWritable, parseFlags } from './flags.ts'

export type TrainOptions = { corpus: string[]; out: string } & Partial<Omit<CorpusSettings, 'files'> & TrainingOptions>

/** Each further thread gains less, since all of them write to the rows of the commonest words. */
const MOST_THREADS = 12

/** Finds out now what would otherwise show only when the training is over. */
function checkOutput(output: string, files: string[]) {
  if (files.some((file) => resolve(file) === resolve(output))) {
    throw new InputError(`${output} is the corpus. Name another file for the vectors.`)
  }
  const isNoFile = output === STANDARD_INPUT || lstatSync(output, { throwIfNoEntry: false })?.isFile() === false
  if (isNoFile || extensionOf(output) === 'json') {
    throw new InputError(`Cannot write vectors to ${output}. Name a .bin, .vec or .txt file.`)
  }
  checkWritable(output)
}

export async function trainVectors({
  corpus: files,
  out,
  column,
  authorColumn,
  format,
  minCount,
  threads = Math.min(availableParallelism(), MOST_THREADS),
  ...training
}: TrainOptions) {
  const recipe = {
    corpus: parseFlags(corpusSection, { files, column, authorColumn, format, minCount }),
    training: parseFlags(trainingSection, { ...training, threads }),
  }
  checkOutput(out, files)
  const context = { recipe, locate: (path: string) => resolve(path), stage: shownStage }
  const start = await readStartVectors(context)
  const corpus = await readCorpus(context)
  const embeddings = await trainEmbeddings(context, corpus, start)
  await shownStage('Write the vectors', () => writeVectors(out, embeddings))
  return {
    out,
    tokens: corpus.tokens,
    words: embeddings.words.length,
    dimensions: embeddings.dimensions,
    peakMemoryBytes: process.resourceUsage().maxRSS * 1024,
  }
}
