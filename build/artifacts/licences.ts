/** Several data licences must go with every copy, in full. That is too long for a manifest, so it lies beside it. */
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { glob } from 'tinyglobby'
import { originOf } from '../sources/fetch.ts'
import type { BuildContext } from '../support/context.ts'

export const licencesPath = (folder: string, name: string) => join(folder, `${name}.licences.txt`)

/** The licence files of the recipe's sources, after those of the model that it extends. */
export async function gatherLicences({ recipe, locate }: BuildContext, folder: string): Promise<string> {
  const inherited = recipe.extends && licencesPath(folder, recipe.extends)
  const texts = inherited && existsSync(inherited) ? [await readFile(inherited, 'utf8')] : []
  for (const [name, source] of Object.entries(recipe.sources)) {
    const options = { cwd: locate(`${name}:.`), absolute: true, caseSensitiveMatch: false }
    for (const file of (await glob(['*licen[cs]e*', 'copyright*', 'notice*'], options)).sort()) {
      texts.push(`==== ${originOf(source)}\n\n${await readFile(file, 'utf8')}\n`)
    }
  }
  return texts.join('\n')
}
