import { featureOf, type Manifest, totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { MAX_SHARD_BYTES, RESIDENT_BYTES } from '../../functions/engine/artifact/pointer.ts'
import { InputError } from '../support/error.ts'
import { featureSizes, megabytes } from './sizes.ts'

const HOW_TO_SHRINK = new Map([
  ['spelling', 'keep fewer words or n-grams'],
  ['catalogue', 'keep fewer or shorter titles'],
  ['vectors', 'keep fewer words or dimensions'],
  ['wordnet', 'choose a subset, or leave out the glosses'],
  ['relevance', 'keep fewer collocations'],
])

const advice = (feature: string) => `${HOW_TO_SHRINK.get(feature) ?? 'keep less'} in the recipe's "${feature}" section`

/** Refuses a model that a Worker could not serve, and says what to shrink. */
export function checkBudget(manifest: Manifest) {
  for (const [shard, { bytes }] of Object.entries(manifest.shards)) {
    if (bytes <= MAX_SHARD_BYTES) continue
    const fault = `Shard ${shard} takes ${megabytes(bytes)}, and a KV value holds ${megabytes(MAX_SHARD_BYTES)}`
    throw new InputError(`${fault}: ${advice(featureOf(shard))}.`)
  }

  const total = totalBytes(manifest)
  if (total <= RESIDENT_BYTES) return
  const features = featureSizes(manifest)
  const sizes = features.map(({ feature, bytes }) => `${feature} ${megabytes(bytes)}`).join(', ')
  const fault = `Model ${manifest.name} takes ${megabytes(total)} (${sizes}), and a Worker has room for ${megabytes(RESIDENT_BYTES)}`
  throw new InputError(`${fault}. Shed ${megabytes(total - RESIDENT_BYTES)}: ${advice(features[0].feature)}.`)
}
