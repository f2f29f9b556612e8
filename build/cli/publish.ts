import { megabytes } from '../artifacts/sizes.ts'
import type { Published } from '../release/publish.ts'
import { printJson } from './output.ts'
import { placeOf, type ReleaseOptions, storeCommand } from './release-options.ts'

export function describePublished({ name, version, changed, uploadedShards, uploadedBytes }: Published, place: string) {
  if (!changed) return `${name} ${version} is already live in ${place}.`
  return `${name} ${version} is live in ${place}. Shards uploaded: ${uploadedShards} (${megabytes(uploadedBytes)}).`
}

export const publishCommand = storeCommand('publish')
  .description('make a built model the live release in KV, uploading only the shards that are missing')
  .argument('[name]', 'the model', 'en')
  .option('--repair', 'read the stored shards back, and replace any that are damaged')
  .action(async (name: string, options: ReleaseOptions & { repair?: boolean }) => {
    const { shownStage } = await import('../support/progress.ts')
    const { publish } = await import('../release/publish.ts')
    const { withStore } = await import('../release/target.ts')
    const result = await withStore(options, (store) =>
      publish(store, name, { repair: options.repair, stage: shownStage }),
    )
    if (options.json) printJson(result)
    else console.log(describePublished(result, placeOf(options)))
  })
