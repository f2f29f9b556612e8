import { addDocument, readDocuments } from '../sources/corpus/documents.ts'
import { listFiles } from '../sources/corpus/files.ts'
import { STANDARD_INPUT } from '../sources/text-file.ts'
import type { BuildContext } from '../support/context.ts'
import { InputError } from '../support/error.ts'
import { WordCounter } from './word-counter.ts'

export { BREAK, DOCUMENT_END, DROPPED } from './marks.ts'

/** A corpus, tokenised once. Its text stays on disk, so memory follows the vocabulary. */
export interface Corpus {
  /** Those that reach the minimum count, commonest first. */
  words: string[]
  counts: Float64Array
  /** The words under the minimum count. They may inform a build, but never enter an artifact. */
  rare: Map<string, number>
  /** How many words the text has, rare ones included. */
  tokens: number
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
  const corpus = await stage('Read the corpus', async (advance) => {
    const counter = new WordCounter()
    await readDocuments(files, settings, counter, advance)
    for (const gloss of glosses) addDocument(counter, gloss)
    return counter.finish(settings.minCount)
  })
  if (files.length > 0 && corpus.words.length === 0) {
    throw new InputError(
      corpus.tokens === 0
        ? 'The corpus holds no words.'
        : `None of the corpus's ${corpus.tokens} words occurs ${settings.minCount} times. Add text, or lower the minimum count.`,
    )
  }
  return corpus
}
