import type { Model } from '../../../functions/engine/model.ts'
import { normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { stemOfClitic } from '../../../functions/engine/vectors/derive.ts'
import {
  ADDED_SHARD,
  AFFIXES_SHARD,
  countPartitions,
  ENCODER_SHARD,
  encoderFormat,
} from '../../../functions/engine/vectors/format.ts'
import { loadVectorTable } from '../../../functions/engine/vectors/table.ts'
import { readShardFile } from '../../sources/shard-file.ts'
import { rowOf } from '../../sources/vectors/embeddings.ts'
import type { WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { BuildContext, Shards } from '../../support/context.ts'
import { InputError } from '../../support/error.ts'
import type { Ingredients } from '../ingredients.ts'
import { packAffixes } from './affixes.ts'
import { defineTerms } from './glossary.ts'
import { readLists, type WordLists } from './lists.ts'
import { defaultMaxWords, packPartition, packPartitions } from './pack.ts'
import { refine } from './refine.ts'
import { isZero } from './rows.ts'
import { fingerprintOf, storedTerms, type TrainedVectors, trainedFormat } from './trained.ts'
import { readAddedTerms } from './unpack.ts'
import { chooseTerms, type Term, trainedWords } from './vocabulary.ts'
import { whiten } from './whiten.ts'

const byWord = (terms: Term[]) => new Map(terms.map((term) => [term.word, term]))

/** Of two terms for one word, the later stays. */
const merge = (...lists: Term[][]) => [...byWord(lists.flat()).values()].filter(({ vector }) => !isZero(vector))

function withGlossary(terms: Term[], lists: WordLists): Term[] {
  const known = byWord(merge(terms))
  return merge(
    terms,
    defineTerms(lists, (word) => known.get(word)),
  )
}

/** Adds the glossary's words, and learns the shard of affixes. */
export function finishTerms(given: Term[], lists: WordLists, dimensions: number, wordnet?: WordNetDatabase) {
  const terms = withGlossary(given, lists)
  const ordinary = terms.filter(({ word }) => lists.isOrdinary(word))
  return { terms, affixes: packAffixes(ordinary, dimensions, wordnet) }
}

async function buildFromScratch({ recipe, stage }: BuildContext, ingredients: Ingredients, lists: WordLists) {
  const { dimensions } = ingredients.embeddings
  const { maxWords = defaultMaxWords(dimensions), wordnetWeight } = recipe.vectors
  const wordnet = wordnetWeight > 0 ? ingredients.wordnet : undefined
  const terms = await stage('Choose the words that get vectors', (advance) => {
    const chosen = chooseTerms({ ...ingredients, wordnet }, lists, Math.max(0, maxWords - lists.glossary.length))
    advance(0.5)
    whiten(chosen.map(({ vector }) => vector))
    return chosen
  })
  if (wordnet) {
    await stage('Refine the vectors with WordNet', (advance) => refine(terms, wordnet, wordnetWeight, advance))
  }
  return stage('Pack the vectors', (advance): Shards => {
    const finished = finishTerms(terms, lists, dimensions, wordnet)
    advance(0.7)
    return { ...packPartitions(finished.terms, dimensions), [AFFIXES_SHARD]: finished.affixes }
  })
}

async function readEncoder(path: string, trained: TrainedVectors): Promise<Uint8Array> {
  const encoder = await readShardFile(encoderFormat, path)
  if (encoder.wordVectors === fingerprintOf(trained)) return encoderFormat.encode(encoder)
  throw new InputError(`${path} was trained beside other word vectors. Run "nearword distil encoder" again.`)
}

/** Nothing is learned here, so every machine makes the same bytes. */
async function buildFromTrained(path: string, context: BuildContext, ingredients: Ingredients): Promise<Shards> {
  const { maxWords, encoder, glossary, withheld } = context.recipe.vectors
  const trained = await readShardFile(trainedFormat, context.locate(path))
  let terms = storedTerms(trained).slice(0, maxWords)
  if (glossary.length + withheld.length > 0) {
    const lists = await readLists(context, ingredients, context.recipe.vectors)
    for (const term of terms) term.offered &&= !lists.isWithheld(term.word)
    terms = withGlossary(terms, lists)
  }
  const shards: Shards = { ...packPartitions(terms, trained.dimensions), [AFFIXES_SHARD]: trained.affixes }
  if (encoder) shards[ENCODER_SHARD] = await readEncoder(context.locate(encoder), trained)
  return shards
}

/** The base's partitions stay as they are. Training left its words in place, so the new ones are in the same space. */
async function buildOnBase(base: Model, { recipe }: BuildContext, ingredients: Ingredients, lists: WordLists) {
  const { embeddings } = ingredients
  const table = await loadVectorTable(base)
  const trained = trainedWords(ingredients)
    .filter(({ word }) => !table.get(word) && !table.get(stemOfClitic(word)))
    .slice(0, recipe.vectors.maxWords)
    .map(({ word, row }) => {
      const vector = normalize(rowOf(embeddings, row).slice())
      return { word, vector, rank: row, offered: !lists.isWithheld(word) }
    })
  const known = byWord(trained)
  const defined = defineTerms(lists, (word) => known.get(word) ?? table.get(word))
  const added = merge(await readAddedTerms(base), trained, defined)
  const shards: Shards = {}
  if (added.length > 0) shards[ADDED_SHARD] = packPartition(added, embeddings.dimensions)
  return shards
}

export async function buildVectors(context: BuildContext, ingredients: Ingredients): Promise<Shards> {
  const { base, stage, recipe } = context
  const { trained } = recipe.vectors
  if (trained) return stage('Pack the vectors', () => buildFromTrained(trained, context, ingredients))
  if (ingredients.embeddings.words.length === 0) return {}
  const lists = await stage('Read the word lists for vectors', () => readLists(context, ingredients, recipe.vectors))
  if (!base || countPartitions(base.manifest) === 0) return buildFromScratch(context, ingredients, lists)
  return stage('Add the new vectors', () => buildOnBase(base, context, ingredients, lists))
}
