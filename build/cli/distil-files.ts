/** What `nearword distil` does: from a plan and files of text to the files that a recipe names. */
import { basename, dirname, resolve } from 'node:path'
import * as v from 'valibot'
import writeFileAtomic from 'write-file-atomic'
import { encoderFormat } from '../../functions/engine/vectors/format.ts'
import { distilEncoder } from '../models/distil/encoder.ts'
import { sampleTexts } from '../models/distil/sentences.ts'
import { checkPeers, openTeacher, readPieces } from '../models/distil/teacher.ts'
import { distilWords } from '../models/distil/words.ts'
import { trainedFormat } from '../models/vectors/trained.ts'
import { foldKeys } from '../models/word2vec/build.ts'
import { readRecipeWordNet } from '../models/wordnet/build.ts'
import { createContext } from '../pipeline.ts'
import { type Plan, planSchema } from '../recipes/distillation.ts'
import { wholeNumber } from '../recipes/sections/fields.ts'
import { listFiles } from '../sources/corpus/files.ts'
import { readFrequencies } from '../sources/frequencies.ts'
import { loadRecipe } from '../sources/recipe.ts'
import { readShardFile } from '../sources/shard-file.ts'
import { readJson } from '../sources/text-file.ts'
import { readContrasts } from '../sources/vectors/contrasts.ts'
import { readVectors } from '../sources/vectors/file.ts'
import { InputError } from '../support/error.ts'
import { packagePath } from '../support/paths.ts'
import { shownStage } from '../support/progress.ts'
import { checkWritable, parseFlags } from './flags.ts'

const commonFlags = v.object({ out: v.string(), threads: v.optional(wholeNumber(1, 256)) })
type Flags = v.InferInput<typeof commonFlags>
export type WordFlags = Flags & { frequencies?: string }
export type EncoderFlags = Flags & { words: string; corpus: string[]; column?: string }

const ENGLISH_PLAN = packagePath('build', 'recipes', 'en', 'vectors', 'plan.json')

async function readPlan(path: string): Promise<Plan> {
  const { success, output, issues } = v.safeParse(planSchema, await readJson(path))
  if (success) return output
  throw new InputError(`${path}: ${v.getDotPath(issues[0]) ?? 'plan'}: ${issues[0].message}`)
}

/** Fetches the recipe's sources, and those of the plan that the teacher and this step refer to. */
async function prepare(step: 'words' | 'encoder', flags: Flags, path = ENGLISH_PLAN) {
  const { out, threads } = parseFlags(commonFlags, flags)
  checkWritable(out)
  const plan = await readPlan(path)
  checkPeers()
  const folder = dirname(resolve(path))
  const located = await loadRecipe(resolve(folder, plan.recipe))
  const context = await createContext(located, { stage: shownStage })

  const references = JSON.stringify([plan.teacher, plan[step]])
  const sources = Object.fromEntries(Object.entries(plan.sources).filter(([name]) => references.includes(`"${name}:`)))
  const { locate } = await createContext({ recipe: { ...located.recipe, sources }, folder }, { stage: shownStage })
  const files = { model: locate(plan.teacher.model), tokenizer: locate(plan.teacher.tokenizer) }
  return {
    plan,
    context,
    locate,
    teacher: await openTeacher(files, threads),
    wordnet: await readRecipeWordNet(context),
  }
}

/** Gives the number of words. */
export async function writeWords(path: string | undefined, flags: WordFlags): Promise<number> {
  const frequencies = flags.frequencies ? await readFrequencies(flags.frequencies) : new Map()
  const { plan, context, locate, teacher, wordnet } = await prepare('words', flags, path)
  const start = await shownStage('Read the start vectors', async (advance) =>
    foldKeys(await readVectors(locate(plan.words.start), advance)),
  )
  const trained = await distilWords(plan, context, { locate, readPieces, teacher, start, frequencies, wordnet })
  await writeFileAtomic(flags.out, Buffer.from(trainedFormat.encode(trained)))
  return trained.rarities.length
}

export async function writeEncoder(path: string | undefined, flags: EncoderFlags) {
  const trained = await readShardFile(trainedFormat, flags.words)
  const files = await listFiles(flags.corpus.map((given) => resolve(given)))
  const { plan, locate, teacher, wordnet } = await prepare('encoder', flags, path)
  const { textsPerFile, weights } = plan.encoder
  if (plan.encoder.contrasts && !wordnet) throw new InputError("The plan's contrasts need a recipe that has a wordnet.")
  const contrasts = plan.encoder.contrasts ? await readContrasts(locate(plan.encoder.contrasts)) : undefined
  const texts = await shownStage('Read the corpus', async (advance) => {
    const samples: string[][] = []
    for (const file of files) {
      const [, weight = 1] = Object.entries(weights).findLast(([part]) => basename(file).includes(part)) ?? []
      advance(samples.push(await sampleTexts(file, Math.ceil(weight * textsPerFile), flags.column)) / files.length)
    }
    return samples
  })
  const sources = { teacher, texts, trained, contrasts, wordnet }
  const { encoder, ...summary } = await distilEncoder(plan.encoder, sources, shownStage)
  await writeFileAtomic(flags.out, Buffer.from(encoderFormat.encode(encoder)))
  return summary
}
