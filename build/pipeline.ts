/** Recipe → sources → counts → models → artifacts. */
import { join, resolve } from 'node:path'
import pMap from 'p-map'
import type { Manifest } from '../functions/engine/artifact/manifest.ts'
import { openModel } from './artifacts/read.ts'
import { packModel } from './artifacts/write.ts'
import { readCorpus } from './counts/corpus.ts'
import type { Ingredients } from './models/ingredients.ts'
import { buildOwnWords } from './models/own/build.ts'
import { buildRelevance } from './models/relevance/build.ts'
import { buildSpelling } from './models/spelling/pack/build.ts'
import { learnFromCorpus } from './models/spelling/variants/learn.ts'
import { buildVectors } from './models/vectors/build.ts'
import { readStartVectors, trainEmbeddings } from './models/word2vec/build.ts'
import { buildWordNet, glossesOf, readRecipeWordNet } from './models/wordnet/build.ts'
import { fetchSource } from './sources/fetch.ts'
import type { LocatedRecipe } from './sources/recipe.ts'
import type { BuildContext } from './support/context.ts'
import { artifactsFolder } from './support/paths.ts'
import { type Stage, silentStage } from './support/progress.ts'

const CONCURRENT_DOWNLOADS = 4

export interface BuildOptions {
  /** Where the model is written, and where the one that it extends is found. */
  artifacts?: string
  stage?: Stage
}

export async function createContext(
  { recipe, folder }: LocatedRecipe,
  { artifacts = artifactsFolder(), stage = silentStage }: BuildOptions = {},
): Promise<BuildContext> {
  const base = recipe.extends ? await openModel(recipe.extends, artifacts) : undefined
  const sources = Object.entries(recipe.sources)
  const fetched = new Map<string, string>()
  if (sources.length > 0) {
    await stage('Fetch sources', (advance) =>
      pMap(
        sources,
        async ([name, source]) => advance(fetched.set(name, await fetchSource(name, source)).size / sources.length),
        { concurrency: CONCURRENT_DOWNLOADS },
      ),
    )
  }
  const located = new Set<string>()
  const locate = (reference: string) => {
    const [name, ...path] = reference.split(':')
    const source = path.length > 0 && fetched.get(name)
    if (source) return join(source, path.join(':'))
    located.add(resolve(folder, reference))
    return resolve(folder, reference)
  }
  return { recipe, base, locate, located, stage }
}

async function gatherIngredients(context: BuildContext): Promise<Ingredients> {
  const wordnet = await readRecipeWordNet(context)
  const corpus = await readCorpus(context, wordnet && glossesOf(wordnet))
  const start = await readStartVectors(context)
  const embeddings = await trainEmbeddings(context, corpus, start)
  const learned = await learnFromCorpus(context, corpus)
  return { wordnet, corpus, startWords: start?.words ?? [], embeddings, learned }
}

export async function buildModel(located: LocatedRecipe, options: BuildOptions = {}): Promise<Manifest> {
  const context = await createContext(located, options)
  const ingredients = await gatherIngredients(context)
  const shards = {
    ...(await buildSpelling(context, ingredients)),
    ...(await buildVectors(context, ingredients)),
    ...(await buildWordNet(context, ingredients)),
    ...(await buildRelevance(context, ingredients)),
  }
  Object.assign(shards, await buildOwnWords(context, ingredients, shards))
  return context.stage('Pack', () => packModel(context, shards, options.artifacts ?? artifactsFolder()))
}
