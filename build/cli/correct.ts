import { pipeline } from 'node:stream/promises'
import { Command, InvalidArgumentError } from 'commander'
import { AUTO, DEFAULT_MODEL } from '../../functions/store/models.ts'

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

type Request = { texts: string[]; vocabulary?: string[]; minConfidence?: number }

/** Corrects as the API does, but with no limit on the work: the user's own machine does it. */
async function correctorFor(name: string): Promise<(request: Request) => Promise<{ corrected: string }[]>> {
  const { Budget } = await import('../../functions/engine/spelling/budget.ts')
  const { correctByLanguage, correctInModel } = await import('../../functions/operations/table/correction.ts')
  const { builtNames, openModel } = await import('../artifacts/read.ts')
  const { loadDetector } = await import('../runtime/detector.ts')
  const { buildIfMissing } = await import('./default-model.ts')
  const budget = new Budget()

  const built = await builtNames()
  if (name === AUTO && !built.includes(AUTO)) {
    if (built.length === 0) await buildIfMissing(DEFAULT_MODEL)
    const models = (await import('../runtime/node.ts')).modelsIn()
    return async (request) => (await correctByLanguage(models, request, { budget })).results
  }
  await buildIfMissing(name)
  const model = await openModel(name)
  return (request) => correctInModel(model, request, loadDetector(), budget)
}

export const correctCommand = new Command('correct')
  .description('correct a file or standard input, line by line, to standard output')
  .argument('[file]', 'a text file, or - for standard input', '-')
  .option('--model <name>', `a built model, or ${AUTO} for the one of each line's language`, DEFAULT_MODEL)
  .option('--vocabulary <file>', 'a list of your own words: never changed, and typos of them are corrected')
  .option('--min-confidence <number>', 'the lowest confidence that is applied', parseConfidence)
  .option('--json', "print each line's result as JSON, with its edits and language")
  .addHelpText('after', "\nExample:\n  echo 'I wnt to cancel my subscripton' | nearword correct")
  .action(async (file: string, { model, vocabulary, minConfidence, json }: Options) => {
    const { readPassages } = await import('../sources/passages.ts')
    const { encodeText } = await import('../sources/text-file.ts')
    const { readWordListEntries } = await import('../sources/word-list.ts')
    const options = {
      minConfidence,
      vocabulary: vocabulary ? await readWordListEntries(vocabulary) : undefined,
    }
    const correct = await correctorFor(model)

    async function* output() {
      for await (const { passages, encoding } of readPassages(file)) {
        const prose = passages.map(({ text, isCode }) => (isCode ? '' : text))
        const results = (await correct({ ...options, texts: prose })).map((result, at) =>
          passages[at].isCode ? { ...result, corrected: passages[at].text } : result,
        )
        if (json) yield results.map((result) => `${JSON.stringify(result)}\n`).join('')
        else yield encodeText(results.map(({ corrected }) => corrected).join(''), encoding)
      }
    }
    await pipeline(output, process.stdout, { end: false })
  })
