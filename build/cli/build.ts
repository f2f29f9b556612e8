import { resolve } from 'node:path'
import { Command } from 'commander'
import { totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { megabytes } from '../artifacts/sizes.ts'
import { InputError } from '../support/error.ts'
import { printJson } from './output.ts'

interface Options {
  name?: string
  corpus?: string[]
  column?: string
  format?: string
  minCount?: number
  extends?: string
  language?: string
  json?: boolean
}

async function recipeFor(file: string | undefined, { name, corpus, column, format, minCount, json, ...rest }: Options) {
  const { loadRecipe, parseRecipe } = await import('../sources/recipe.ts')
  if (!corpus) {
    if (column || format || minCount || rest.extends || rest.language) {
      throw new InputError('--column, --format, --min-count, --extends and --language go with --corpus.')
    }
    if (name && !file) throw new InputError(`Say what to build "${name}" from: --corpus PATH, or a recipe file.`)
    return loadRecipe(file ?? DEFAULT_MODEL, name)
  }
  if (file) throw new InputError('Give a recipe or --corpus, not both.')
  if (!name) throw new InputError('Name the model that is built from this corpus: --name NAME.')
  const recipe = parseRecipe({ name, ...rest, corpus: { files: corpus, column, format, minCount } }, 'The options')
  return { recipe, folder: resolve() }
}

export const buildCommand = new Command('build')
  .description('build a model from a recipe or from your own text')
  .argument('[recipe]', 'a recipe file (default: the English model, "en")')
  .option('--name <name>', "the model's name")
  .option('--corpus <paths...>', 'text, JSON Lines, CSV or TSV: files, folders, globs, or - for standard input')
  .option('--column <name>', 'the column or field that holds the text')
  .option('--format <format>', "text, csv, tsv, jsonl or json (default: by the file's extension)")
  .option('--min-count <number>', 'keep rarer words than this out of the model', Number)
  .option('--extends <model>', 'add to this model instead of starting from nothing')
  .option('--language <tag>', "the corpus's language, such as id or hi")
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
    if (located.recipe.extends) await buildIfMissing(located.recipe.extends)
    const manifest = await buildAndRecord(located)
    if (options.json) printJson(manifest)
    else console.log(`Built ${manifest.name}, version ${manifest.version}, ${megabytes(totalBytes(manifest))}.`)
  })
