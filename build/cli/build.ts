import { resolve } from 'node:path'
import { Command } from 'commander'
import { totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { megabytes } from '../artifacts/sizes.ts'
import type { LocatedRecipe } from '../sources/recipe.ts'
import { InputError } from '../support/error.ts'
import { printJson } from './output.ts'

interface Options {
  name?: string
  corpus?: string[]
  column?: string
  authorColumn?: string
  format?: string
  minCount?: number
  extends?: string
  language?: string
  replace?: boolean
  json?: boolean
}

async function recipeFor(file: string | undefined, options: Options) {
  const { name, corpus: files, column, authorColumn, format, minCount, extends: base, language } = options
  const { loadRecipe, parseRecipe } = await import('../sources/recipe.ts')
  if (!files) {
    if (column || authorColumn || format || minCount || base || language) {
      throw new InputError(
        '--column, --author-column, --format, --min-count, --extends and --language go with --corpus.',
      )
    }
    if (name && !file) throw new InputError(`Say what to build "${name}" from: --corpus PATH, or a recipe file.`)
    return loadRecipe(file ?? DEFAULT_MODEL, name)
  }
  if (file) throw new InputError('Give a recipe or --corpus, not both.')
  if (!name) throw new InputError('Name the model that is built from this corpus: --name NAME.')
  const corpus = { files, column, authorColumn, format, minCount }
  return { recipe: parseRecipe({ name, extends: base, language, corpus }, 'The options'), folder: resolve() }
}

/** A shipped model's name is for its own recipe, or for a recipe file that has that name and its language: an edited copy. */
async function checkName({ recipe, folder }: LocatedRecipe, { name: givenName, replace }: Options) {
  const { isShipped, loadRecipe } = await import('../sources/recipe.ts')
  const { name } = recipe
  if (!isShipped(name)) return
  const shipped = await loadRecipe(name)
  if (folder === shipped.folder) return
  const isEditedCopy = !givenName && recipe.language === shipped.recipe.language
  if (!replace && !isEditedCopy) {
    throw new InputError(
      `"${name}" is a model that ships with nearword, and this build would replace it. ` +
        `Choose another name, with --extends ${name} to add to it, or pass --replace.`,
    )
  }
  console.error(
    `This build replaces the "${name}" that ships with nearword. "nearword build ${name}" brings that back.`,
  )
}

export const buildCommand = new Command('build')
  .description('build a model from a recipe or from your own text')
  .argument('[recipe]', `a recipe file, or the name of a model that ships (default: ${DEFAULT_MODEL})`)
  .option('--name <name>', "the model's name")
  .option('--corpus <paths...>', 'text, JSON, CSV, TSV or Excel: files, folders, globs, or - for standard input')
  .option('--column <name>', 'the column (by name or number) or field that holds the text')
  .option('--author-column <name>', 'the one that says who wrote it: each writer then counts once')
  .option('--format <format>', "text, csv, tsv, jsonl, json or xlsx (default: by the file's extension)")
  .option('--min-count <number>', 'keep out words and phrases that fewer messages or writers have (default: 5)', Number)
  .option('--extends <model>', 'add to this model instead of starting from nothing')
  .option('--language <tag>', "the corpus's language, such as id or hi")
  .option('--replace', 'let the model take the name of one that ships')
  .option('--json', "print the model's manifest")
  .addHelpText(
    'after',
    `
Examples:
  nearword build
  nearword build --name support --corpus tickets.csv --column message --extends en
  nearword build --name ms --corpus 'tweets/*.txt.gz'`,
  )
  .action(async (file: string | undefined, options: Options) => {
    const { buildIfMissing, buildAndRecord } = await import('./default-model.ts')
    const located = await recipeFor(file, options)
    await checkName(located, options)
    if (located.recipe.extends) await buildIfMissing(located.recipe.extends)
    const manifest = await buildAndRecord(located)
    if (options.json) printJson(manifest)
    else console.log(`Built ${manifest.name}, version ${manifest.version}, ${megabytes(totalBytes(manifest))}.`)
  })
