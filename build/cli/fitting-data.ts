/** Reads what a ranker is fitted on. */
import { isHeldOut } from '../models/network/held-out.ts'
import type { FittingData } from '../models/spelling/fit/fit.ts'
import { readSpellingSources } from '../models/spelling/lexicon/sources.ts'
import { createContext } from '../pipeline.ts'
import { listFiles } from '../sources/corpus/files.ts'
import { readFrequencies } from '../sources/frequencies.ts'
import { readLabelled } from '../sources/labelled.ts'
import { readMisspellings } from '../sources/misspellings.ts'
import { readAll } from '../sources/read-all.ts'
import { loadRecipe } from '../sources/recipe.ts'
import { forEachLine } from '../sources/text-file.ts'
import { InputError } from '../support/error.ts'
import type { Stage } from '../support/progress.ts'

export interface FittingFiles {
  labelled: string[]
  text: string[]
  /** What the model's network was trained on. */
  corpus?: string[]
  foreign?: string[]
  pairs: string[]
  frequencies?: string
  recipe?: string
}

/** A list for each file. */
async function readLines(paths: string[], isWanted: (line: string) => boolean): Promise<string[][]> {
  const files: string[][] = []
  for (const path of await listFiles(paths)) {
    const lines: string[] = []
    // A slice would keep the whole chunk that it was cut from in memory.
    await forEachLine(path, (line) => void (isWanted(line) && lines.push(structuredClone(line))))
    files.push(lines)
  }
  return files
}

export async function readFittingData(files: FittingFiles, stage: Stage): Promise<FittingData> {
  const { labelled, text, corpus = [], foreign = [], pairs, frequencies, recipe } = files
  if (labelled.length + text.length + corpus.length === 0) throw new InputError('Give a labelled file, or --text.')
  const listed = recipe
    ? await readSpellingSources(await createContext(await loadRecipe(recipe), { stage }))
    : { misspellings: [], confusions: [], foreign: [] }
  return stage('Read the texts', async () => ({
    labelled: await readAll(labelled, readLabelled),
    texts: [...(await readLines(text, () => true)), ...(await readLines(corpus, isHeldOut))],
    foreignTexts: (await readLines(foreign, isHeldOut)).flat(),
    pairs: await readAll(pairs, readMisspellings),
    rankedWords: frequencies ? [...(await readFrequencies(frequencies)).keys()] : [],
    listed,
  }))
}
