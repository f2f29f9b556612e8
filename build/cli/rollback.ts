import { printJson } from './output.ts'
import { placeOf, type ReleaseOptions, storeCommand } from './release-options.ts'

export const rollbackCommand = storeCommand('rollback')
  .description("make a model's previous release live again")
  .argument('<name>', 'the model')
  .action(async (name: string, options: ReleaseOptions) => {
    const { rollback } = await import('../release/rollback.ts')
    const { withStore } = await import('../release/target.ts')
    const result = await withStore(options, (store) => rollback(store, name))
    if (options.json) printJson(result)
    else console.log(`${name} ${result.version} is live again in ${placeOf(options)}, in place of ${result.withdrawn}.`)
  })
