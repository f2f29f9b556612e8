import { existsSync } from 'node:fs'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { relative, sep } from 'node:path'
import { glob } from 'tinyglobby'
import { sha256 } from '../../functions/engine/artifact/manifest.ts'
import { linkPath, shardPath } from './read.ts'

/**
 * Some of a recipe's files are shards already, such as a network's weights. This replaces the folder's copy of each
 * with its path, so that the package carries it once. It writes the path as text, because npm drops symbolic links.
 */
export async function linkShards(folder: string, recipeFolder: string) {
  for (const file of await glob('**', { cwd: recipeFolder, absolute: true })) {
    const hash = await sha256(await readFile(file))
    if (!existsSync(shardPath(folder, hash))) continue
    await writeFile(linkPath(folder, hash), relative(folder, file).replaceAll(sep, '/'))
    await rm(shardPath(folder, hash))
  }
}
