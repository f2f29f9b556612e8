/** Several data licences must go with every copy, in full. That is too long for a manifest, so it lies beside it. */
import { readFileSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { globSync } from 'tinyglobby'
import type { Manifest } from '../../functions/engine/artifact/manifest.ts'
import type { Recipe } from '../recipes/schema.ts'
import { originOf } from '../sources/fetch.ts'
import type { BuildContext } from '../support/context.ts'
import { packagePath } from '../support/paths.ts'
import { readLicences } from './read.ts'

/** NOTICES.md covers the files beside nearword's recipes from this heading to its end. */
const SHIPPED_HEADING = "## Files beside nearword's recipes"

const section = (title: string, text: string) => `==== ${title}\n\n${text.trim()}\n\n`
const noticePath = (file: string) => packagePath('build', 'recipes', 'notices', file)
const readText = (path: string) => readFileSync(path, 'utf8')
const filesIn = (cwd: string, patterns: string[]) =>
  globSync(patterns, { cwd, absolute: true, caseSensitiveMatch: false, expandDirectories: false }).sort()

export const creditsOf = ({ sources, credits }: Recipe): Manifest['sources'] => [
  ...Object.values(sources).map((source) => ({
    name: originOf(source),
    licence: source.licence,
    notice: source.notice,
  })),
  ...credits,
]

function creditSections(recipe: Recipe): string[] {
  const lines = creditsOf(recipe).map(({ name, licence, notice = '' }) => `${name} (${licence}). ${notice}`.trim())
  return lines.length > 0 ? [section(`The sources of ${recipe.name}`, lines.join('\n'))] : []
}

function downloadSections({ recipe, locate }: BuildContext): string[] {
  return Object.entries(recipe.sources).flatMap(([name, source]) => {
    const files = filesIn(locate(`${name}:.`), ['*licen[cs]e*', 'copyright*', 'copying*', 'notice*'])
    // The recipe that shipped with nearword 0.1 takes the Sphinx model from a package that has no notice for it.
    if (originOf(source).startsWith('pocketsphinx')) files.push(noticePath('sphinx.txt'))
    return files.map((file) => section(originOf(source), readText(file)))
  })
}

/** The files beside nearword's recipes that these are. It goes by contents, so that a copy of one is credited too. */
function shippedAmong(paths: string[]): string[] {
  const bySize = new Map<number, string[]>()
  for (const file of filesIn(packagePath('build', 'recipes'), ['*/**'])) {
    const { size } = statSync(file)
    bySize.set(size, [...(bySize.get(size) ?? []), file])
  }
  return paths.flatMap((path) =>
    (bySize.get(statSync(path).size) ?? []).filter((file) => readFileSync(file).equals(readFileSync(path))),
  )
}

function shippedSections(): string[] {
  const notices = readText(packagePath('NOTICES.md'))
  return [
    section('nearword', notices.slice(notices.indexOf(SHIPPED_HEADING))),
    section("nearword's own lists", readText(packagePath('LICENSE'))),
    section('wordfreq', readText(noticePath('wordfreq.md'))),
  ]
}

/** A licence file beside the user's own files is most likely their code's, so only notices and credits are taken. */
function localSections({ located }: BuildContext): string[] {
  const files = [...located].filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()).sort()
  const shipped = shippedAmong(files)
  const folders = new Set([...shipped, ...files].map(dirname))
  const beside = [...folders].flatMap((folder) => filesIn(folder, ['NOTICE', '{NOTICE,credits,*.credits}.{md,txt}']))
  return [
    ...(shipped.length > 0 ? shippedSections() : []),
    ...beside.map((path) => section(basename(path), readText(path))),
  ]
}

/** The notices of the model that the recipe extends, and then those of everything that this build has read. */
export async function gatherLicences(context: BuildContext, folder: string): Promise<string> {
  const { recipe } = context
  const inherited = recipe.extends ? await readLicences(recipe.extends, folder) : ''
  const own = new Set([...creditSections(recipe), ...localSections(context), ...downloadSections(context)])
  return [inherited, ...[...own].filter((text) => !inherited.includes(text))].join('')
}
