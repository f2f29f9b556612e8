import type { Models } from '../store/models.ts'
import { answer } from './answer.ts'
import { methodsFrom, type Nearword } from './api.ts'
import type { Operation } from './operation.ts'
import { operations } from './table/index.ts'

/** The client's interface with no HTTP in between. `model` is for requests that name none. */
export const createEngine = (models: Models, model?: string): Nearword =>
  methodsFrom(operations, async (name, request) => {
    const operation: Operation = operations[name]
    return (await answer(models, operation, { ...request, model: request?.model ?? model })).reply
  })
