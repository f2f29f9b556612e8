import { resolve } from 'node:path'
import { Command } from 'commander'
import { totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { megabytes } from '../artifacts/sizes.ts'
import type { LocatedRecipe } from '../sources/recipe.ts'
import { InputError } from '../support/error.ts'
import { authorColumnOption, corpusOption, formatOption } from './corpus-options.ts'
import { printJson } from './output.ts'

interface Options {
  name?: string
  corpus?: string[]
  catalogue?: string[]
  feedback?: string[]
  column?: string
  catalogueColumn?: string
  authorColumn?: string
  format?: string
  minCount?: number
  extends?: string
  language?: string
  replace?: boolean
  json?: boolean
}

async function recipeFor(file: string | undefined, options: Options): Promise<LocatedRecipe> {
  const { name, corpus, catalogue, feedback, column, authorColumn, format, minCount, extends: base, language } = options
  const { loadRecipe, parseRecipe } = await import('../sources/recipe.ts')
  if (!corpus && (authorColumn || minCount)) throw new InputError('--author-column and --min-count go with --corpus.')
  if (!corpus && !catalogue && (column || format)) {
    throw new InputError('--column and --format go with --corpus or --catalogue.')
  }
  if (!catalogue && options.catalogueColumn) throw new InputError('--catalogue-column goes with --catalogue.')
  // With a corpus too, --column and --format are the corpus's.
  const titles = {
    column: options.catalogueColumn ?? (corpus ? undefined : column),
    format: corpus ? undefined : format,
  }

  if (!corpus && !base) {
    if (language) throw new InputError('--language goes with --corpus.')
    if (!file && (catalogue || feedback)) {
      throw new InputError(`Say which model to add this to, such as --extends ${DEFAULT_MODEL}.`)
    }
    if (name && !file) throw new InputError(`Say what to build "${name}" from: --corpus PATH, or a recipe file.`)
    const located = await loadRecipe(file ?? DEFAULT_MODEL, name)
    const added = (paths: string[] = []) => paths.map((path) => (path === '-' ? path : resolve(path)))
    const { recipe } = located
    const fields = {
      catalogue: catalogue ? { ...titles, files: [...recipe.catalogue.files, ...added(catalogue)] } : recipe.catalogue,
      feedback: { files: [...recipe.feedback.files, ...added(feedback)] },
    }
    return { ...located, recipe: parseRecipe({ ...recipe, ...fields }, 'The options') }
  }
  if (file) throw new InputError(`Give a recipe or ${corpus ? '--corpus' : '--extends'}, not both.`)
  if (!corpus && !catalogue && !feedback)
    throw new InputError('--extends goes with --corpus, --catalogue or --feedback.')
  if (!name) throw new InputError('Name the model that is built from these files: --name NAME.')
  const fields = {
    corpus: corpus && { files: corpus, column, authorColumn, format, minCount },
    catalogue: catalogue && { files: catalogue, ...titles },
    feedback: { files: feedback },
  }
  return { recipe: parseRecipe({ name, extends: base, language, ...fields }, 'The options'), folder: resolve() }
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
  .addOption(corpusOption())
  .option('--catalogue <paths...>', 'names and phrases, such as the titles of products, in the same formats')
  .option('--feedback <paths...>', 'JSON Lines of { "text", "want" }: how these messages should come out')
  .option('--column <name>', 'the column (by name or number) or field that holds the text')
  .option('--catalogue-column <name>', "the catalogue's column, if there is a corpus too (default: title or name)")
  .addOption(authorColumnOption())
  .addOption(formatOption())
  .option('--min-count <number>', 'keep out words and phrases that fewer messages or writers have (default: 5)', Number)
  .option('--extends <model>', 'add to this model instead of starting from nothing')
  .option('--language <tag>', "the corpus's language, such as id or hi; --model auto needs it")
  .option('--replace', 'let the model take the name of one that ships')
  .option('--json', "print the model's manifest")
  .addHelpText(
    'after',
    `
Examples:
  nearword build
  nearword build --name support --corpus tickets.csv --column message --extends en
  nearword build --name shop --catalogue products.csv --column title --extends en
  nearword build --name bot --feedback feedback.jsonl --extends en
  nearword build --name ms --language ms --corpus 'tweets/*.txt.gz'`,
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
