import type { Nearword } from '../client/api.ts'
import { methodsFrom } from '../client/endpoints.ts'
import type { Models } from '../store/models.ts'
import { answer } from './answer.ts'
import type { Route } from './operation.ts'
import { routes } from './table/index.ts'

/** The client's interface with no HTTP in between. `model` is for requests that name none. */
export const createEngine = (models: Models, model?: string): Nearword =>
  methodsFrom(async (operation, request) => {
    const route: Route = routes[operation]
    return (await answer(models, route, { ...request, model: request?.model ?? model })).reply
  })
