import { Command, Option } from 'commander'
import { columnOption, corpusOption, formatOption } from './corpus-options.ts'
import { commandLine, printJson } from './output.ts'
import type { NetworkOptions } from './train-network-files.ts'

export const trainNetworkCommand = new Command('train-network')
  .description('train the network that judges a word by its sentence, and write it to a file')
  .addOption(corpusOption().makeOptionMandatory())
  .requiredOption('--out <file>', 'the trained network; a stopped training resumes from FILE.checkpoint')
  .optionsGroup('Reading the corpus:')
  .addOption(columnOption())
  .addOption(formatOption())
  .option(
    '--weights <part=number...>',
    'how often an epoch reads the files with PART in their names; the last match holds',
  )
  .option('--model <name>', 'a built model that says which words are rightly spelt (default: all are)')
  .option('--min-count <number>', 'leave out words that are rarer than this (default: 5)', Number)
  .option('--vocabulary <number>', 'the most words, up to 65536 (default: 32768, or 65536 with --start)', Number)
  .optionsGroup('Sizes, in multiples of 32:')
  .option('--embedding-size <number>', "the length of a word's vectors (default: 64)", Number)
  .option('--state-size <number>', 'the units of each GRU (default: 128)', Number)
  .option('--hidden-size <number>', 'the units that join the two GRUs (default: 256)', Number)
  .optionsGroup('Training:')
  .option('--epochs <number>', 'passes over the corpus (default: 3, or as many as fit in --minutes)', Number)
  .option('--minutes <number>', 'end after this long', Number)
  .option('--learning-rate <number>', 'the rate at the beginning (default: 0.004, or 0.001 with --start)', Number)
  .addOption(
    new Option(
      '--start <file>',
      'go on from this trained network, at its sizes, and add the words that it lacks',
    ).conflicts(['embeddingSize', 'stateSize', 'hiddenSize', 'vectors']),
  )
  .option('--vectors <file>', 'begin from these word vectors: word2vec, GloVe or fastText .vec')
  .option(
    '--threads <number>',
    'with 1 and no --minutes, a seed always gives the same bytes (default: one per core, up to 8)',
    Number,
  )
  .option('--seed <number>', 'for the random numbers (default: 1)', Number)
  .option(
    '--checkpoint-seconds <number>',
    'the time between checkpoints, each with a usable FILE.partial (default: 60)',
    Number,
  )
  .optionsGroup('Options:')
  .option('--json', 'print a summary as JSON')
  .addHelpText(
    'after',
    `
Examples:
  nearword train-network --corpus texts/ --weights chat-=2 wiki=0.5 --minutes 30 --out network.bin
  nearword train-network --corpus tickets.csv --column message --start network.bin --out support.bin`,
  )
  .action(async ({ json, ...options }: NetworkOptions & { json?: boolean }) => {
    const { trainNetworkOnFiles } = await import('./train-network-files.ts')
    const summary = await trainNetworkOnFiles(options, commandLine())
    const loss = summary.heldOutLoss ? ` Its held-out loss is ${summary.heldOutLoss.toFixed(3)}.` : ''
    if (json) printJson(summary)
    else console.log(`Wrote a network of ${summary.rows} rows to ${summary.out}.${loss}`)
  })
