/** Reads what a ranker is fitted on. */
import * as v from 'valibot'
import { capitalise } from '../../functions/engine/spelling/casing.ts'
import { readSpellingSources } from '../models/spelling/pack/sources.ts'
import { readStartVectors } from '../models/word2vec/build.ts'
import { readRecipeWordNet } from '../models/wordnet/build.ts'
import { createContext } from '../pipeline.ts'
import { spellingSection } from '../recipes/sections/spelling.ts'
import type { Confusion } from '../sources/confusions.ts'
import { type LabelledText, readLabelled } from '../sources/labelled.ts'
import { type Misspelling, readMisspellings } from '../sources/misspellings.ts'
import { readAll } from '../sources/read-all.ts'
import { loadRecipe } from '../sources/recipe.ts'
import { extensionOf, readText } from '../sources/text-file.ts'
import type { BuildContext } from '../support/context.ts'
import { InputError } from '../support/error.ts'
import type { Stage } from '../support/progress.ts'

/** What a recipe's sources add to the model's own words. */
export interface Background {
  /** A large vocabulary, commonest first. */
  writtenWords: string[]
  /** Edited sentences, so that the ranker meets more right text than the labelled files hold. */
  prose: string[]
  misspellings: Misspelling[]
  confusions: Confusion[]
  foreign: string[]
  keyboard: string[]
}

export interface FittingData {
  labelled: LabelledText[]
  /** Texts with few errors. */
  plain: string[]
  pairs: Misspelling[]
  background: Background
}

interface FittingFiles {
  labelled: string[]
  text: string[]
  pairs: string[]
  recipe?: string
}

/** Files are in order of their names, which for dated ones puts today's language last. */
const PROSE_SENTENCES = 20_000
const SENTENCE_GAP = /(?<=[.?!])\s+|\n/
const SHORTEST_EXAMPLE = 20

async function readProse(context: BuildContext): Promise<string[]> {
  const readSentences = async (path: string) =>
    extensionOf(path) === 'txt' ? (await readText(path)).split(SENTENCE_GAP) : []
  const sentences = (await readAll(context.recipe.corpus.files.map(context.locate), readSentences)).slice(
    -PROSE_SENTENCES,
  )
  const examples = (await readRecipeWordNet(context))?.synsets.flatMap(({ examples }) => examples) ?? []
  return [
    ...sentences,
    ...examples.flatMap((example) => (example.length < SHORTEST_EXAMPLE ? [] : `${capitalise(example)}.`)),
  ]
}

async function readBackground(recipe: string | undefined, stage: Stage): Promise<Background> {
  if (!recipe) {
    const { keyboard } = v.parse(spellingSection, {})
    return { writtenWords: [], prose: [], misspellings: [], confusions: [], foreign: [], keyboard }
  }
  const context = await createContext(await loadRecipe(recipe), { stage })
  const { misspellings, confusions, foreign } = await readSpellingSources(context)
  const writtenWords = (await readStartVectors(context))?.words ?? []
  return {
    writtenWords,
    prose: await readProse(context),
    misspellings,
    confusions,
    foreign,
    keyboard: context.recipe.spelling.keyboard,
  }
}

export async function readFittingData(files: FittingFiles, stage: Stage): Promise<FittingData> {
  if (files.labelled.length + files.text.length === 0) throw new InputError('Give a labelled file, or --text.')
  return {
    labelled: await readAll(files.labelled, readLabelled),
    plain: await readAll(files.text, async (path) => (await readText(path)).split('\n')),
    pairs: await readAll(files.pairs, readMisspellings),
    background: await readBackground(files.recipe, stage),
  }
}
