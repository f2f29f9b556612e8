import { Command, InvalidArgumentError } from 'commander'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { InputError } from '../support/error.ts'
import { checkWritable } from './flags.ts'
import { commandLine } from './output.ts'

interface Options {
  model: string
  network: boolean
  text: string[]
  corpus: string[]
  foreign: string[]
  pairs: string[]
  frequencies?: string
  recipe?: string
  edits?: boolean
  synthetic: number
  seed: number
  credit?: string
  out: string
}

const MODEL_PLACEHOLDER = '%MODEL'

function wholeNumber(value: string): number {
  if (/^\d+$/.test(value)) return Number(value)
  throw new InvalidArgumentError('Give a whole number.')
}

async function countedEdits({ pairs }: Options): Promise<string> {
  const { countEdits } = await import('../counts/edits.ts')
  const { formatEdits } = await import('../sources/edits.ts')
  const { readMisspellings } = await import('../sources/misspellings.ts')
  const { readAll } = await import('../sources/read-all.ts')
  if (pairs.length === 0) throw new InputError('Give the misspellings to count with --pairs.')
  const edits = countEdits(await readAll(pairs, readMisspellings))
  return `# Made by: ${commandLine()}\n${formatEdits(edits)}`
}

async function fittedRanker(labelled: string[], options: Options): Promise<string> {
  const { loadCorrector } = await import('../../functions/engine/spelling/load.ts')
  const { openModel } = await import('../artifacts/read.ts')
  const { readFittingData } = await import('./fitting-data.ts')
  const { fitRanker } = await import('../models/spelling/fit/fit.ts')
  const { formatRanker } = await import('../models/spelling/pack/ranker.ts')
  const { shownStage } = await import('../support/progress.ts')
  const subjects: Parameters<typeof fitRanker>[0] = []
  for (const name of options.model.split(',')) {
    const own = (path: string) => path.replaceAll(MODEL_PLACEHOLDER, name)
    const { text, corpus, pairs, frequencies, recipe } = options
    const files = {
      ...options,
      labelled: labelled.map(own),
      text: text.map(own),
      corpus: corpus.map(own),
      pairs: pairs.map(own),
      frequencies: frequencies && own(frequencies),
      recipe: recipe && own(recipe),
    }
    const { model } = await loadCorrector(await openModel(name), { withNetwork: options.network })
    subjects.push([model, await readFittingData(files, shownStage)])
  }
  return formatRanker(await fitRanker(subjects, options, shownStage), commandLine())
}

export const fitCommand = new Command('fit')
  .description('fit the ranker, which gives each edit its confidence, for the "spelling.ranker" of a recipe')
  .argument('[labelled...]', 'JSON Lines of { "text", "want" }, or of { "text", "edits": [{ "start", "end", "to" }] }')
  .requiredOption('--out <file>', 'where to write the result')
  .option(
    '--model <name>',
    `the built model, or several with commas; ${MODEL_PLACEHOLDER} in a path stands for each`,
    DEFAULT_MODEL,
  )
  .option('--no-network', 'fit a ranker for models that have no context network')
  .option('--text <file...>', 'texts with few errors, one to a line, to put errors into', [])
  .option(
    '--corpus <file...>',
    'like --text, for texts that the model was trained on: only their held-out lines are used',
    [],
  )
  .option('--foreign <file...>', 'texts in other languages, which the ranker learns to leave alone', [])
  .option('--frequencies <file>', 'a large list of words and their counts, for rare words that are right')
  .option('--pairs <file...>', 'real misspellings, each beside its word', [])
  .option('--recipe <recipe>', "the model's recipe, for its confusions and listed misspellings")
  .option('--synthetic <count>', 'how many synthetic texts to make', wholeNumber, 400_000)
  .option('--seed <number>', 'the same seed and inputs give the same weights', wholeNumber, 1)
  .option('--credit <text>', 'the sources and licences of the data, which the result records with its command')
  .option('--edits', 'only count the edits in --pairs, for the "spelling.edits" of a recipe')
  .addHelpText('after', '\nExample:\n  nearword fit chats.jsonl --text clean.txt --recipe en --out ranker.json')
  .action(async (labelled: string[], options: Options) => {
    checkWritable(options.out)
    const { default: writeFileAtomic } = await import('write-file-atomic')
    await writeFileAtomic(options.out, await (options.edits ? countedEdits(options) : fittedRanker(labelled, options)))
  })
