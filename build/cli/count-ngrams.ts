import { Command } from 'commander'
import * as v from 'valibot'
import { corpusSection } from '../recipes/sections/corpus.ts'
import { wholeNumber } from '../recipes/sections/fields.ts'
import { InputError } from '../support/error.ts'
import { columnOption, corpusOption, formatOption } from './corpus-options.ts'
import { checkWritable, parseFlags } from './flags.ts'
import { commandLine } from './output.ts'

const EXTENSION = '.msgpack.gz'
/** So many times the n-grams that are kept are estimated first, and the most telling chosen from them. */
const ESTIMATED_PER_KEPT = 6
const COUNTING_MEGABYTES = 512

const { column, format, minCount } = corpusSection.wrapped.entries
const optionsSchema = v.object({
  corpus: v.array(v.string()),
  out: v.string(),
  column,
  format,
  minCount,
  ngramSources: v.optional(wholeNumber(1)),
  maxNgrams: v.optional(wholeNumber(1, 5_000_000), 700_000),
})

export const countNgramsCommand = new Command('count-ngrams')
  .description('count a trigram model, for the "spelling.languageModel" of a recipe')
  .addOption(corpusOption().makeOptionMandatory())
  .requiredOption('--out <file>', `where to write it; the name ends in ${EXTENSION}`)
  .addOption(columnOption())
  .addOption(formatOption())
  .option('--min-count <number>', 'leave out what fewer messages have (default: 5)', Number)
  .option('--ngram-sources <number>', 'a lower minimum for n-grams, where the text is public', Number)
  .option('--max-ngrams <number>', 'how many bigrams and trigrams to keep (default: 700000)', Number)
  .addHelpText('after', `\nExample:\n  nearword count-ngrams --corpus texts/ --out ngrams${EXTENSION}`)
  .action(async (flags: object) => {
    const { default: writeFileAtomic } = await import('write-file-atomic')
    const { WordCounter } = await import('../counts/word-counter.ts')
    const { isHeldOut } = await import('../models/network/held-out.ts')
    const { estimateNgrams } = await import('../models/ngrams/kneser-ney.ts')
    const { shrink } = await import('../models/ngrams/shrink.ts')
    const { readDocuments } = await import('../sources/corpus/documents.ts')
    const { listFiles } = await import('../sources/corpus/files.ts')
    const { encodeCompactNgrams } = await import('../sources/ngrams/compact.ts')
    const { shownStage } = await import('../support/progress.ts')

    const { corpus: paths, out, maxNgrams, ngramSources, ...settings } = parseFlags(optionsSchema, flags)
    if (!out.endsWith(EXTENSION)) throw new InputError(`--out: the name must end in ${EXTENSION}.`)
    checkWritable(out)
    const files = await listFiles(paths)
    const corpus = await shownStage('Read the corpus', async (advance) => {
      const counter = new WordCounter(settings.minCount)
      // The ranker is fitted on the held-out lines, so it must meet them as new text.
      const sink = { add: (text: string) => isHeldOut(text) || counter.add(text) }
      await readDocuments(files, { files, ...settings }, sink, advance)
      return counter.finish()
    })
    if (corpus.words.length === 0)
      throw new InputError(`No word comes from ${settings.minCount} messages. Add text, or lower --min-count.`)
    const sentences = { ...corpus, sources: { ...corpus.sources, minCount: ngramSources ?? settings.minCount } }
    const estimation = { countingMegabytes: COUNTING_MEGABYTES, maxNgrams: ESTIMATED_PER_KEPT * maxNgrams }
    const model = await shownStage('Count n-grams', () => shrink(estimateNgrams(sentences, estimation), maxNgrams))
    await writeFileAtomic(out, encodeCompactNgrams(model, commandLine()))
  })
