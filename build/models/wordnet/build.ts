import { StringList } from '../../../functions/engine/structures/string-table.ts'
import { readShardFile } from '../../sources/shard-file.ts'
import type { WordNetDatabase } from '../../sources/wordnet/database.ts'
import { readDatabase } from '../../sources/wordnet/read-database.ts'
import { readTranslations } from '../../sources/wordnet/read-translations.ts'
import type { BuildContext, Shards } from '../../support/context.ts'
import { InputError } from '../../support/error.ts'
import type { Ingredients } from '../ingredients.ts'
import { trainedFormat } from '../vectors/trained.ts'
import { ownLanguage, placesOfWords, translatedLanguage } from './languages.ts'
import { packWordNet } from './pack.ts'
import { chooseSynsets } from './subset.ts'

/** The whole database. A subset applies to the model's WordNet shards alone. */
export async function readRecipeWordNet({ recipe, locate, stage }: BuildContext): Promise<WordNetDatabase | undefined> {
  if (!recipe.wordnet) return undefined
  const { database, exceptions, suffixes } = recipe.wordnet
  return stage('Read WordNet', () =>
    readDatabase({ folder: locate(database), exceptions: exceptions && locate(exceptions), suffixes }),
  )
}

/** WordNet as running text: each definition after the words that it defines, then the examples. */
export function* glossesOf({ synsets }: WordNetDatabase): Iterable<string> {
  for (const { lemmas, definition, examples } of synsets) {
    yield `${lemmas.join(', ').replaceAll('_', ' ')}: ${definition}`
    yield* examples
  }
}

/** Commonest first. Given vectors come from far more text than a corpus that holds WordNet's own glosses. */
async function vocabularyOf({ recipe, locate }: BuildContext, { startWords, corpus, learned }: Ingredients) {
  const { trained } = recipe.vectors
  const given = trained
    ? new StringList((await readShardFile(trainedFormat, locate(trained))).words).toArray()
    : startWords
  return [...new Set([...given, ...corpus.words.filter((word) => learned?.words.has(word) ?? true)])]
}

export async function buildWordNet(context: BuildContext, ingredients: Ingredients): Promise<Shards> {
  const { recipe, locate, stage } = context
  const database = ingredients.wordnet
  if (!recipe.wordnet || !database) return {}
  const { language, languages, subset } = recipe.wordnet
  if (Object.hasOwn(languages, language)) {
    throw new InputError(`wordnet.languages: "${language}" is the database's own language. Use another code.`)
  }
  return stage('Pack WordNet', async (advance) => {
    const { synsets } = database
    const byLanguage = [ownLanguage(language, database)]
    for (const [code, files] of Object.entries(languages)) {
      const paths = files.map((file) => locate(file))
      byLanguage.push(translatedLanguage(code, await readTranslations(paths, database), synsets))
    }
    const words =
      subset.words &&
      (await vocabularyOf(context, ingredients)).slice(0, subset.words === 'vocabulary' ? undefined : subset.words)
    const ofWords = words ? new Set(byLanguage.flatMap((data) => placesOfWords(words, data, synsets))) : undefined
    const kept = chooseSynsets(database, subset, ofWords)
    return packWordNet({ synsets, byLanguage, kept, glosses: subset.glosses }, advance)
  })
}
