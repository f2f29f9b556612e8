import { Command } from 'commander'
import { authorColumnOption, columnOption, corpusOption, formatOption } from './corpus-options.ts'
import { printJson } from './output.ts'
import type { TrainOptions } from './train-vectors.ts'

export const trainCommand = new Command('train')
  .description('train word2vec on your own text, and write the vectors to a file')
  .addOption(corpusOption().makeOptionMandatory())
  .requiredOption('--out <file>', "in word2vec's binary format if it ends in .bin, otherwise as text")
  .optionsGroup('Reading the corpus:')
  .addOption(columnOption())
  .addOption(authorColumnOption())
  .addOption(formatOption())
  .option('--min-count <number>', 'leave out words that fewer messages or writers have (default: 5)', Number)
  .optionsGroup('Training:')
  .option('--algorithm <name>', 'skipgram or cbow (default: skipgram)')
  .option('--dimensions <number>', 'the length of a vector (default: 100)', Number)
  .option('--window <number>', 'the most words on each side that count as context (default: 5)', Number)
  .option('--negative <number>', 'random words to contrast with each pair (default: 5)', Number)
  .option('--epochs <number>', 'passes over the corpus (default: 5, up to 30 for a small one)', Number)
  .option('--learning-rate <number>', 'the rate at the beginning (default: 0.05, or 0.01 with --start)', Number)
  .option('--subsample <share>', 'thin out commoner words than this (default: 0.0001 to 0.001)', Number)
  .option('--subwords', 'use character n-grams (default: under 2 million words of text)')
  .option('--no-subwords', 'use whole words only')
  .option('--start <file>', 'begin from these vectors: word2vec, GloVe or fastText .vec')
  .option('--plasticity <share>', 'how fast the start vectors learn; 0 keeps them as they are (default: 0.1)', Number)
  .option('--threads <number>', 'with 1, the same seed gives the same bytes (default: one per core)', Number)
  .option('--seed <number>', 'for the random numbers (default: 1)', Number)
  .optionsGroup('Options:')
  .option('--json', 'print a summary as JSON')
  .addHelpText(
    'after',
    `
Examples:
  nearword train --corpus tweets.txt.gz --out tweets.bin
  nearword train --corpus tickets.csv --column message --start glove.6B.100d.txt --out support.vec`,
  )
  .action(async ({ json, ...options }: TrainOptions & { json?: boolean }) => {
    const { trainVectors } = await import('./train-vectors.ts')
    const summary = await trainVectors(options)
    if (json) printJson(summary)
    else console.log(`Wrote ${summary.words} vectors of ${summary.dimensions} dimensions to ${summary.out}.`)
  })
