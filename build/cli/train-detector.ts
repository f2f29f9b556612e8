import { Command } from 'commander'
import { checkWritable } from './flags.ts'

const USAGE = 'nearword train-detector --wordfreq wordfreq/data --corpus corpus --out detector.bin'

export const trainDetectorCommand = new Command('train-detector')
  .description("train nearword's built-in language detector")
  .requiredOption('--wordfreq <folder>', 'the data folder of the Python package wordfreq 3.1.1')
  .requiredOption('--corpus <folder>', 'a folder of text files for each language that has some, such as corpus/es')
  .requiredOption('--out <file>', 'the trained detector')
  .addHelpText('after', `\nExample:\n  ${USAGE}`)
  .action(async ({ wordfreq, corpus, out }: Record<'wordfreq' | 'corpus' | 'out', string>) => {
    checkWritable(out)
    const { default: writeFileAtomic } = await import('write-file-atomic')
    const { detectorFormat } = await import('../../functions/engine/language/format.ts')
    const { CREDITS, readLanguages } = await import('../models/language/sources.ts')
    const { trainDetector } = await import('../models/language/train.ts')
    const tables = trainDetector(await readLanguages(wordfreq, corpus))
    const bytes = detectorFormat.encode({ ...tables, command: USAGE, sources: CREDITS })
    await writeFileAtomic(out, Buffer.from(bytes))
    console.log(`Wrote a detector of ${bytes.length} bytes to ${out}.`)
  })
