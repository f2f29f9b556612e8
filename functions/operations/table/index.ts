import { correctionRoutes } from './correction.ts'
import { relevanceRoutes } from './relevance.ts'
import { vectorRoutes } from './vector.ts'
import { wordnetRoutes } from './wordnet.ts'

/** Every operation on a model, under the name of its client and RPC method. */
export const routes = { ...correctionRoutes, ...vectorRoutes, ...wordnetRoutes, ...relevanceRoutes }
