import { pipeline } from 'node:stream/promises'
import { Command, InvalidArgumentError } from 'commander'

interface Options {
  model: string
  vocabulary?: string
  minConfidence?: number
  json?: boolean
}

function parseConfidence(value: string): number {
  if (value.trim() !== '' && Number(value) >= 0 && Number(value) <= 1) return Number(value)
  throw new InvalidArgumentError('Give a number from 0 to 1.')
}

export const correctCommand = new Command('correct')
  .description('correct a file or standard input, line by line, to standard output')
  .argument('[file]', 'a text file, or - for standard input', '-')
  .option('--model <name>', 'a built model', 'en')
  .option('--vocabulary <file>', 'your own words, one to a line: never changed, and typos of them are corrected')
  .option('--min-confidence <number>', 'the lowest confidence that is applied', parseConfidence)
  .option('--json', "print each line's result as JSON, with its edits")
  .addHelpText('after', "\nExample:\n  echo 'I wnt to cancel my subscripton' | nearword correct")
  .action(async (file: string, { model, vocabulary, minConfidence, json }: Options) => {
    const { loadCorrector } = await import('../../functions/engine/spelling/load.ts')
    const { openModel } = await import('../artifacts/read.ts')
    const { buildIfMissing } = await import('./default-model.ts')
    const { readPassages } = await import('../sources/passages.ts')
    const { readText } = await import('../sources/text-file.ts')
    const options = {
      minConfidence,
      vocabulary: vocabulary ? ((await readText(vocabulary)).match(/.+/g) ?? []) : undefined,
    }
    await buildIfMissing(model)
    const corrector = await (await openModel(model)).part(loadCorrector)

    async function* results() {
      for await (const passages of readPassages(file)) {
        const corrected = corrector.correctAll(passages, options)
        yield corrected.map((result) => (json ? `${JSON.stringify(result)}\n` : result.corrected)).join('')
      }
    }
    await pipeline(results, process.stdout, { end: false })
  })
