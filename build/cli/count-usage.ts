import { Command } from 'commander'
import * as v from 'valibot'
import { wholeNumber } from '../recipes/sections/fields.ts'
import { checkWritable, parseFlags } from './flags.ts'
import { commandLine } from './output.ts'

interface Options {
  frequencies: string
  foreign: string[]
  corpus: string[]
  out: string
}

const limitsSchema = v.object({ minCount: v.optional(wholeNumber(1), 5), maxWords: v.optional(wholeNumber(1)) })

/** For "spelling.frequencies", which needs the words themselves. */
async function listUsage({ frequencies, foreign, corpus: paths, ...flags }: Options): Promise<Buffer> {
  const { WordCounter } = await import('../counts/word-counter.ts')
  const { isHeldOut } = await import('../models/network/held-out.ts')
  const { countWordUsage, DEFAULT_MAX_WORDS } = await import('../models/spelling/orthography/count-usage.ts')
  const { readDocuments } = await import('../sources/corpus/documents.ts')
  const { listFiles } = await import('../sources/corpus/files.ts')
  const { readFrequencies } = await import('../sources/frequencies.ts')
  const { encodeWordUsage } = await import('../sources/word-usage.ts')

  const { minCount, maxWords = DEFAULT_MAX_WORDS } = parseFlags(limitsSchema, flags)
  const [own, ...others] = await Promise.all([frequencies, ...foreign].map(readFrequencies))
  const settings = { files: await listFiles(paths), minCount }
  const counter = new WordCounter(minCount)
  await readDocuments(settings.files, settings, { add: (text) => isHeldOut(text) || counter.add(text) })
  const usage = await countWordUsage({ own, others, corpus: counter.finish(), settings, maxWords })
  return encodeWordUsage(usage, commandLine())
}

export const countUsageCommand = new Command('count-usage')
  .description('count how words are really used, for the "spelling.usage" of a recipe')
  .requiredOption('--frequencies <file>', "the language's words and their counts, or one of wordfreq's lists")
  .requiredOption(
    '--out <file>',
    'where to write the table, or the list for "spelling.frequencies" if it ends in .usage.gz',
  )
  .option('--foreign <files...>', 'the same for other languages that your users may write', [])
  .option('--corpus <paths...>', 'text that shows which words have capitals', [])
  .option(
    '--min-count <number>',
    'for .usage.gz: leave out of the corpus what fewer messages have (default: 5)',
    Number,
  )
  .option('--max-words <number>', 'for .usage.gz: how many words to keep (default: 250000)', Number)
  .option('--credit <text>', 'the sources and licences of the data, which the result records with its command')
  .addHelpText(
    'after',
    '\nExample:\n  nearword count-usage --frequencies large_nl.msgpack.gz --corpus texts/ --out usage.bin',
  )
  .action(async (options: Options) => {
    const { frequencies, foreign, corpus, out } = options
    const { default: writeFileAtomic } = await import('write-file-atomic')
    const { WORD_USAGE_EXTENSION } = await import('../sources/word-usage.ts')
    checkWritable(out)
    if (out.endsWith(WORD_USAGE_EXTENSION)) return writeFileAtomic(out, await listUsage(options))
    const { usageFormat } = await import('../../functions/engine/spelling/lexicon/usage.ts')
    const { CapitalCounter, packUsageTable } = await import('../models/spelling/lexicon/usage.ts')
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
