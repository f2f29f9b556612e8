import { Command } from 'commander'
import { commandLine } from './output.ts'

interface Options {
  frequencies: string
  foreign: string[]
  corpus: string[]
  out: string
}

export const countUsageCommand = new Command('count-usage')
  .description('count how words are really used, for the "spelling.usage" of a recipe')
  .requiredOption('--frequencies <file>', "the language's words and their counts, or one of wordfreq's lists")
  .requiredOption('--out <file>', 'where to write the table')
  .option('--foreign <files...>', 'the same for other languages that your users may write', [])
  .option('--corpus <paths...>', 'text that shows which words have capitals', [])
  .addHelpText(
    'after',
    '\nExample:\n  nearword count-usage --frequencies large_nl.msgpack.gz --corpus texts/ --out usage.bin',
  )
  .action(async ({ frequencies, foreign, corpus, out }: Options) => {
    const { default: writeFileAtomic } = await import('write-file-atomic')
    const { usageFormat } = await import('../../functions/engine/spelling/lexicon/usage.ts')
    const { CapitalCounter, packUsageTable } = await import('../models/spelling/pack/usage.ts')
    const { readDocuments } = await import('../sources/corpus/documents.ts')
    const { listFiles } = await import('../sources/corpus/files.ts')
    const { readFrequencies } = await import('../sources/frequencies.ts')
    const { shownStage } = await import('../support/progress.ts')

    const [own, ...others] = await Promise.all([frequencies, ...foreign].map(readFrequencies))
    const capitals = new CapitalCounter()
    const files = await listFiles(corpus)
    await shownStage('Count capitals', (advance) => readDocuments(files, { files, minCount: 1 }, capitals, advance))
    const table = packUsageTable(own, others, capitals)
    await writeFileAtomic(out, Buffer.from(usageFormat.encode({ command: commandLine(), table })))
  })
