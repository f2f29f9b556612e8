import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { megabytes } from '../artifacts/sizes.ts'
import type { Published } from '../release/publish.ts'
import { printJson } from './output.ts'
import { placeOf, type ReleaseOptions, storeCommand } from './release-options.ts'

export function describePublished(published: Published, place: string): string {
  const { name, version, withdrawn, damaged, changed, uploadedShards, uploadedBytes } = published
  const lines = [
    changed
      ? `${name} ${version} is live in ${place}. Shards uploaded: ${uploadedShards} (${megabytes(uploadedBytes)}).`
      : `${name} ${version} is already live in ${place}.`,
    ...damaged.map((older) => `${name} ${older} is damaged too, and its shards are not on this machine to mend it.`),
  ]
  if (withdrawn)
    lines.push(`The built release, ${withdrawn}, stays rolled back. "nearword publish" would make it live.`)
  return lines.join('\n')
}

export const publishCommand = storeCommand('publish')
  .description('make a built model the live release in KV, uploading only the shards that are missing')
  .argument('[name]', 'the model', DEFAULT_MODEL)
  .option('--repair', 'read the stored shards back and replace any that are damaged; never undoes a rollback')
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
