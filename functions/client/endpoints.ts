import type { OperationName } from '../operations/api.ts'

/**
 * Where each operation is served, for both the client and the server. A GET is a word lookup that caches may keep, and a
 * POST carries users' text, which nothing keeps. A path's `:name` is the request's field of that name.
 */
export const endpoints: Record<OperationName, readonly [method: 'GET' | 'POST', path: string]> = {
  correct: ['POST', '/v1/correct'],
  didYouMean: ['GET', '/v1/correct'],
  complete: ['GET', '/v1/complete'],
  suggest: ['GET', '/v1/suggest'],
  similarity: ['GET', '/v1/similarity'],
  similarities: ['POST', '/v1/similarity'],
  neighbors: ['GET', '/v1/neighbors'],
  analogy: ['GET', '/v1/analogy'],
  vector: ['GET', '/v1/vector'],
  vectorInContext: ['POST', '/v1/vector'],
  synonyms: ['GET', '/v1/synonyms'],
  rank: ['POST', '/v1/rank'],
  synsetsOf: ['GET', '/v1/wordnet/words/:word'],
  synset: ['GET', '/v1/wordnet/synsets/:name'],
  hypernymPaths: ['GET', '/v1/wordnet/synsets/:name/paths'],
  synsetSimilarity: ['GET', '/v1/wordnet/similarity'],
  oneHot: ['POST', '/v1/one-hot'],
  tfidf: ['POST', '/v1/tfidf'],
  keywords: ['POST', '/v1/keywords'],
  cooccurrence: ['POST', '/v1/cooccurrence'],
  collocations: ['GET', '/v1/collocations'],
}
