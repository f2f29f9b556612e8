import { featureOf, type Manifest } from '../../functions/engine/artifact/manifest.ts'

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`

/** The size of each feature, such as `spelling`, largest first. */
export function featureSizes({ shards }: Manifest) {
  const sizes = new Map<string, { feature: string; shards: number; bytes: number }>()
  for (const [shard, { bytes }] of Object.entries(shards)) {
    const feature = featureOf(shard)
    const size = sizes.get(feature) ?? { feature, shards: 0, bytes: 0 }
    sizes.set(feature, { feature, shards: size.shards + 1, bytes: size.bytes + bytes })
  }
  return Array.from(sizes.values()).sort((a, b) => b.bytes - a.bytes)
}
