/** All that a stopped training needs to go on. It says nothing of threads, so their number may change. */
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import * as v from 'valibot'
import { count, type DataOf, defineFormat } from '../../../functions/engine/artifact/format.ts'
import { NearwordError } from '../../../functions/engine/error.ts'
import { InputError } from '../../support/error.ts'
import type { Shape } from './memory.ts'
import type { TrainingText } from './text.ts'

const checkpointFormat = defineFormat({
  kind: 'network-checkpoint',
  version: 1,
  meta: { fingerprint: v.string(), epoch: count, passage: count, wordsSeen: count, seconds: v.number() },
  sections: { parameters: Uint8Array },
})
export type Checkpoint = DataOf<typeof checkpointFormat>

/** Tells one training from another. Its length and its rate are left out, so a run may be resumed with others. */
export const fingerprintOf = ({ words, symbols, counts }: TrainingText, shape: Shape, seed: number) =>
  createHash('sha256')
    .update(JSON.stringify([words, shape, seed]))
    .update(symbols)
    .update(counts)
    .digest('hex')

/** The file appears by one rename, so it is whole whenever training is stopped. */
export function replaceFile(path: string, bytes: Uint8Array) {
  writeFileSync(`${path}.part`, bytes)
  renameSync(`${path}.part`, path)
}

export const writeCheckpoint = (path: string, checkpoint: Checkpoint) =>
  replaceFile(path, checkpointFormat.encode(checkpoint))

export function readCheckpoint(path: string, fingerprint: string): Checkpoint | undefined {
  if (!existsSync(path)) return undefined
  try {
    const checkpoint = checkpointFormat.decode(readFileSync(path))
    if (checkpoint.fingerprint === fingerprint) return checkpoint
  } catch (error) {
    if (!(error instanceof NearwordError)) throw error
    throw new InputError(`${path} is damaged, or is no checkpoint. Delete it to start afresh.`)
  }
  throw new InputError(`${path} is from a training with other text, sizes or seed. Delete it to start afresh.`)
}
