import { readDocuments } from '../sources/corpus/documents.ts'
import { listFiles } from '../sources/corpus/files.ts'
import { STANDARD_INPUT } from '../sources/text-file.ts'
import type { BuildContext } from '../support/context.ts'
import { InputError } from '../support/error.ts'
import type { Sources } from './source-tally.ts'
import { WordCounter } from './word-counter.ts'

export { BREAK, DOCUMENT_END, DROPPED } from './marks.ts'

/** A corpus, tokenised once and without its repeats. Its text stays on disk, so memory follows the vocabulary. */
export interface Corpus {
  /** Those that come from enough sources, commonest first. */
  words: string[]
  counts: Float64Array
  /** The other words. They may inform a build, but never enter an artifact. */
  rare: Map<string, number>
  /** How many words the text has, rare ones included. */
  tokens: number
  sources: Sources
  /** The text in order, as places in `words` and as marks, in blocks of whole sentences. */
  blocks(): Iterable<Int32Array>
}

/** The part of a build's context that reading needs, which `nearword train` can give without a recipe. */
type CorpusContext = Pick<BuildContext, 'locate' | 'stage'> & {
  recipe: Pick<BuildContext['recipe'], 'corpus'>
}

/** Reads the recipe's corpus, and after it `glosses`, each a document. */
export async function readCorpus(
  { recipe, locate, stage }: CorpusContext,
  glosses: Iterable<string> = [],
): Promise<Corpus> {
  const settings = recipe.corpus
  const files = await listFiles(settings.files.map((file) => (file === STANDARD_INPUT ? file : locate(file))))
  let skipped = 0
  const corpus = await stage('Read the corpus', async (advance) => {
    const counter = new WordCounter(settings.minCount)
    skipped = await readDocuments(files, settings, counter, advance)
    for (const gloss of glosses) counter.add(gloss)
    return counter.finish()
  })
  if (skipped > 0) await stage(`Skip ${skipped} ${skipped === 1 ? 'record' : 'records'} with no text`, () => {})
  if (files.length > 0 && corpus.words.length === 0) {
    if (corpus.tokens === 0) throw new InputError('The corpus holds no words.')
    const sources = settings.authorColumn ? 'writers' : 'messages'
    throw new InputError(
      `None of the corpus's words comes from ${settings.minCount} different ${sources}, with repeated text counted once. ` +
        'Add text, or lower the minimum count: 1 keeps everything.',
    )
  }
  return corpus
}
