import { Command } from 'commander'
import { columnOption } from './corpus-options.ts'
import type { EncoderFlags, WordFlags } from './distil-files.ts'

const step = (name: string) =>
  new Command(name)
    .argument('[plan]', "a JSON file that names the teachers and the sizes (default: en's)")
    .requiredOption('--out <file>', 'where to write the result')
    .option('--threads <number>', 'for the teacher (default: one per core)', Number)

const words = step('words')
  .description("make word vectors from several teachers and WordNet, for a recipe's vectors.trained")
  .option(
    '--frequencies <file>',
    "how common words are today: one of wordfreq's files, or lines of a word and its count",
  )
  .action(async (plan: string | undefined, flags: WordFlags) => {
    const count = await (await import('./distil-files.ts')).writeWords(plan, flags)
    console.log(`Wrote the vectors of ${count} words to ${flags.out}.`)
  })

const encoder = step('encoder')
  .description("train the encoder of phrases and sentences, for a recipe's vectors.encoder")
  .requiredOption('--words <file>', 'the word vectors that it will go with')
  .requiredOption('--corpus <paths...>', 'text, JSON, CSV, TSV or Excel: files, folders or globs')
  .addOption(columnOption())
  .action(async (plan: string | undefined, flags: EncoderFlags) => {
    const { texts, heldOutCosine } = await (await import('./distil-files.ts')).writeEncoder(plan, flags)
    console.log(`Wrote an encoder, trained on ${texts} texts, to ${flags.out}.`)
    console.log(`On held-out texts, its mean cosine with the teacher is ${heldOutCosine.toFixed(3)}.`)
  })

export const distilCommand = new Command('distil')
  .description('learn word vectors or a sentence encoder from transformers, and write them to a file')
  .addCommand(words)
  .addCommand(encoder)
  .addHelpText(
    'after',
    `
It needs: npm install --no-save onnxruntime-node @huggingface/tokenizers

Examples:
  nearword distil words --frequencies large_en.msgpack.gz --out words.bin
  nearword distil encoder --words words.bin --corpus texts/ tickets.csv --out encoder.bin`,
  )
