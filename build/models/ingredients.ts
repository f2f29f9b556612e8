import type { Corpus } from '../counts/corpus.ts'
import type { Embeddings } from '../sources/vectors/embeddings.ts'
import type { WordNetDatabase } from '../sources/wordnet/database.ts'
import type { Learned } from './spelling/variants/learned.ts'

/** What a build has read, counted and trained before it makes shards. */
export interface Ingredients {
  corpus: Corpus
  wordnet?: WordNetDatabase
  /** The words of the vectors that training started from, commonest first. */
  startWords: string[]
  /** Every start word and every corpus word, as trained. */
  embeddings: Embeddings
  learned?: Learned
}
