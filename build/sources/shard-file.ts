import { readFile } from 'node:fs/promises'
import type { Format } from '../../functions/engine/artifact/format.ts'
import { NearwordError } from '../../functions/engine/error.ts'
import { InputError } from '../support/error.ts'

/** A file that is one shard, as the commands that train and count write them. */
export async function readShardFile<Data>(format: Format<Data>, path: string): Promise<Data> {
  try {
    return format.decode(await readFile(path))
  } catch (error) {
    if (!(error instanceof NearwordError)) throw error
    throw new InputError(
      error.code === 'artifact_corrupt'
        ? `${path} is not a ${format.kind} file, or is damaged.`
        : `${path}: ${error.message}`,
    )
  }
}
