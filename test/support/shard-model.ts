import { loadKernels } from '../../build/artifacts/read.ts'
import { Model } from '../../functions/engine/model.ts'

/** A model of these shards alone. Its `rounds` lists the shards that it read, those read side by side together. */
export function modelOf(shards) {
  const entries = Object.entries(shards).map(([name, { length }]) => [name, { hash: '', bytes: length }])
  const rounds = []
  let arrival: Promise<void> | undefined
  async function read(name) {
    if (!arrival) {
      rounds.push([])
      arrival = new Promise((resolve) => setImmediate(resolve)).then(() => {
        arrival = undefined
      })
    }
    rounds.at(-1).push(name)
    await arrival
    return shards[name]
  }
  const model = new Model({ name: 'test', shards: Object.fromEntries(entries) }, read, loadKernels())
  return Object.assign(model, { rounds })
}
