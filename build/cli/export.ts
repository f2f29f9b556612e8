import { statSync } from 'node:fs'
import { Command } from 'commander'
import { InputError } from '../support/error.ts'
import { checkWritable } from './flags.ts'

export const exportCommand = new Command('export')
  .description("write a model's word vectors to a file, for gensim and for plotting")
  .argument('<name>', 'a built model')
  .requiredOption('--out <file>', 'word2vec binary if it ends in .bin, and else text; .gz compresses either')
  .addHelpText('after', '\nExample:\n  nearword export en --out en.vec')
  .action(async (name: string, { out }: { out: string }) => {
    const [{ openModel }, { readModelEmbeddings }, { writeVectors }] = await Promise.all([
      import('../artifacts/read.ts'),
      import('../models/vectors/unpack.ts'),
      import('../sources/vectors/file.ts'),
    ])
    checkWritable(out)
    if (statSync(out, { throwIfNoEntry: false })?.isFile() === false) {
      throw new InputError(`Cannot write vectors to ${out}. Name a file.`)
    }
    const embeddings = await readModelEmbeddings(await openModel(name))
    if (!embeddings) throw new InputError(`Model ${name} has no vectors. Build it from a corpus.`)
    await writeVectors(out, embeddings)
    console.log(`Wrote ${embeddings.words.length} vectors of ${embeddings.dimensions} dimensions to ${out}.`)
  })
