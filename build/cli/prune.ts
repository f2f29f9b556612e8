import { printJson } from './output.ts'
import { placeOf, type ReleaseOptions, storeCommand } from './release-options.ts'

export const pruneCommand = storeCommand('prune')
  .description('remove from KV the shards that no published release needs')
  .option('--dry-run', 'only count them')
  .action(async (options: ReleaseOptions & { dryRun?: boolean }) => {
    const { prune } = await import('../release/prune.ts')
    const { withStore } = await import('../release/target.ts')
    const result = await withStore(options, (store) => prune(store, options))
    const done = options.dryRun ? 'to remove' : 'removed'
    if (options.json) return printJson(result)

    console.log(`Shards ${done} from ${placeOf(options)}: ${result.removed.length}. Kept: ${result.kept}.`)
    for (const { name, version } of result.olderReleases) {
      const command = `nearword unpublish ${name} --version ${version}${options.remote ? ' --remote' : ''}`
      console.log(`${name} ${version} is not live, but answers a request that pins it. To erase it: ${command}`)
    }
  })
