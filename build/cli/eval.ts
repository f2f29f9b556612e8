import { Command } from 'commander'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { printJson } from './output.ts'

interface Options {
  model: string
  mistakes?: boolean
  json?: boolean
}

const THRESHOLDS = [0.3, 0.5, 0.7, 0.9]
const row = (cells: string[]) => cells.map((cell) => cell.padStart(14)).join('')

export const evalCommand = new Command('eval')
  .description('score a model on labelled texts, at several thresholds of confidence')
  .argument(
    '<labelled>',
    'JSON Lines of { "text", "want" }, or of { "text", "edits": [{ "start", "end", "to" }], "ignore": [{ "start", "end" }] }',
  )
  .option('--model <name>', 'a built model', DEFAULT_MODEL)
  .option('--mistakes', 'also list the wrong and missed edits at the default threshold')
  .option('--json', 'print the figures as JSON')
  .addHelpText('after', '\n"broken" counts the right words that were changed, for each 1,000 words.')
  .action(async (file: string, options: Options) => {
    const { DEFAULT_MIN_CONFIDENCE } = await import('../../functions/engine/spelling/correction.ts')
    const { loadCorrector } = await import('../../functions/engine/spelling/load.ts')
    const { openModel } = await import('../artifacts/read.ts')
    const { buildIfMissing } = await import('./default-model.ts')
    const { scoreCorrections } = await import('../models/spelling/fit/score.ts')
    const { readLabelled } = await import('../sources/labelled.ts')
    const labelled = await readLabelled(file)
    await buildIfMissing(options.model)
    const corrector = await (await openModel(options.model)).part(loadCorrector)

    const scores = THRESHOLDS.map((minConfidence) => {
      const correct = (text: string) => corrector.correct(text, { minConfidence }).corrections
      const { mistakes, ...figures } = scoreCorrections(labelled, correct)
      const isListed = options.mistakes && minConfidence === DEFAULT_MIN_CONFIDENCE
      return { minConfidence, ...figures, mistakes: isListed ? mistakes : undefined }
    })
    if (options.json) return printJson(scores)
    for (const { typed, made, wanted, text } of scores.flatMap(({ mistakes }) => mistakes ?? [])) {
      console.log(`"${typed}" gave "${made}", not "${wanted}", in ${JSON.stringify(text)}`)
    }
    console.log(row(['minConfidence', 'precision', 'recall', 'F1', 'broken']))
    for (const { minConfidence, precision, recall, f1, broken } of scores) {
      console.log(
        row([...[minConfidence, precision, recall, f1].map((figure) => figure.toFixed(1)), broken.toFixed(2)]),
      )
    }
  })
