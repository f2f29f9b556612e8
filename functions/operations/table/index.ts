import { correctionOperations } from './correction.ts'
import { relevanceOperations } from './relevance.ts'
import { searchOperations } from './search.ts'
import { vectorOperations } from './vector.ts'
import { wordnetOperations } from './wordnet.ts'

/** Every operation on a model, under the name of its client and RPC method. */
export const operations = {
  ...correctionOperations,
  ...searchOperations,
  ...vectorOperations,
  ...wordnetOperations,
  ...relevanceOperations,
}
