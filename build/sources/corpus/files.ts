import { statSync } from 'node:fs'
import { glob, isDynamicPattern } from 'tinyglobby'
import { InputError } from '../../support/error.ts'
import { STANDARD_INPUT } from '../text-file.ts'

/** Excel keeps one of these beside each workbook that is open. */
const LOCK_FILES = '**/~$*'

async function expand(path: string): Promise<string[]> {
  if (path === STANDARD_INPUT) return [path]
  const found = statSync(path, { throwIfNoEntry: false })
  if (found?.isDirectory()) return glob('**', { cwd: path, absolute: true, ignore: LOCK_FILES })
  if (found) return [path]
  const pattern = process.platform === 'win32' ? path.replaceAll('\\', '/') : path
  return isDynamicPattern(pattern) ? glob(pattern, { absolute: true }) : []
}

/** The files that absolute paths, folders and globs stand for: each once, in an order that no file system changes. */
export async function listFiles(paths: string[]): Promise<string[]> {
  const files = new Set<string>()
  for (const path of paths) {
    const found = await expand(path)
    if (found.length === 0) throw new InputError(`Found no corpus file at ${path}.`)
    for (const file of found.sort()) files.add(file)
  }
  return [...files]
}
