import { loadDetector } from '../../build/runtime/detector.ts'
import { KvModels } from '../../functions/store/kv-models.ts'
import { withModel } from '../../functions/store/models.ts'
import { readLabels } from './toy-models.ts'

/** A fresh isolate on this KV. `settle` waits for what its requests left running in the background. */
export function startIsolate(kv, options = {}) {
  const background = []
  const waitUntil = (work) => background.push(work)
  const models = new KvModels({ namespace: kv.namespace, kernels: {}, detector: loadDetector(), waitUntil, ...options })
  return {
    models,
    ask: (choice = {}, work = readLabels) => withModel(models, choice, work),
    async settle() {
      while (background.length > 0) await background.shift()
    },
  }
}
