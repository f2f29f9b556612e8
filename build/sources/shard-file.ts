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

/** The file itself, once it is known to open. A shard that is left as it was lies in the package only once. */
export async function readShardBytes(format: Format<unknown>, path: string): Promise<Uint8Array> {
  await readShardFile(format, path)
  return readFile(path)
}
