import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import { correctionShards } from '../../functions/engine/artifact/pointer.ts'

/** A Worker's variable holds 5 kB. */
const MAX_CHARACTERS = 5000

/** Tells a Worker which shards a correction reads, so that a fresh isolate need not wait for the pointer to learn that. */
export function preloadHint(manifests: Manifest[]): string {
  const pairs = manifests.flatMap((manifest) =>
    correctionShards(manifest).apart.map(({ hash }) => `${manifest.name}=${hash}`),
  )
  while (pairs.join('&').length > MAX_CHARACTERS) pairs.pop()
  return pairs.join('&')
}
