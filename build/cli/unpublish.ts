import { printJson } from './output.ts'
import { placeOf, type ReleaseOptions, storeCommand } from './release-options.ts'

export const unpublishCommand = storeCommand('unpublish')
  .description('take a model, or one release of it, out of service and out of KV')
  .argument('<name>', 'the model')
  .option('--version <version>', 'only this release; if it is live, the previous one takes its place')
  .action(async (name: string, options: ReleaseOptions & { version?: string }) => {
    const { unpublish } = await import('../release/unpublish.ts')
    const { withStore } = await import('../release/target.ts')
    const result = await withStore(options, (store) => unpublish(store, name, options.version))
    if (options.json) return printJson(result)

    const gone = [name, result.versions.join(' and ')].join(' ').trim()
    console.log(`Took ${gone} out of ${placeOf(options)}. Shards removed: ${result.removedShards}.`)
    if (result.live) console.log(`${name} ${result.live} is live.`)
    for (const { name, version } of result.dependents) {
      console.log(
        `${name} ${version} was built on it, and still answers with its words. Rebuild or unpublish that too.`,
      )
    }
    const { readManifest } = await import('../artifacts/read.ts')
    const built = await readManifest(name).catch(() => undefined)
    if (built && result.versions.includes(built.version)) {
      console.log(`${name} ${built.version} is still built on this machine: "publish" or "deploy" would bring it back.`)
    }
  })
