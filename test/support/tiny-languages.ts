/** Small recipes of the kind that a user writes for a new language: a dictionary, a frequency list and some text. */
import { join } from 'node:path'
import { openModel } from '../../build/artifacts/read.ts'
import { buildModel } from '../../build/pipeline.ts'
import { loadRecipe } from '../../build/sources/recipe.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { wordsOf } from '../../functions/engine/text/tokenize.ts'
import { folderWith } from './folder.ts'

export const dic = (entries) => `${entries.length}\n${entries.join('\n')}\n`
export const split = (words) => words.trim().split(/\s+/)

/** `counts` are per million, and every word of the text is common unless they say otherwise. */
export async function buildLanguage({ dictionaries, lines, counts = {}, spelling = {}, corpus = {} }) {
  const frequencies = { ...Object.fromEntries(lines.flatMap(wordsOf).map((word) => [word, 3000])), ...counts }
  const rest = 1e6 - Object.values(frequencies).reduce((sum, count) => sum + count)
  const files = Object.fromEntries(
    dictionaries.flatMap(({ aff, entries }, at) => [
      [`${at}.aff`, `SET UTF-8\n${aff ?? ''}`],
      [`${at}.dic`, dic(entries)],
    ]),
  )
  const recipe = {
    name: 'tiny',
    corpus: { files: ['text.txt'], minCount: 1, ...corpus },
    training: { epochs: 1, dimensions: 8, threads: 1 },
    spelling: { dictionaries: [dictionaries.map((_, at) => `${at}.dic`)], frequencies: 'counts.txt', ...spelling },
  }
  const folder = folderWith({
    ...files,
    'text.txt': lines.join('\n'),
    'counts.txt': Object.entries({ ...frequencies, 0: Math.max(1, rest) })
      .map((entry) => entry.join(' '))
      .join('\n'),
    'recipe.json': JSON.stringify(recipe),
  })
  const artifacts = join(folder, 'artifacts')
  const build = async () => buildModel(await loadRecipe(join(folder, 'recipe.json')), { artifacts })
  const manifest = await build()
  const corrector = await (await openModel('tiny', artifacts)).part(loadCorrector)
  return { corrector, manifest, build, artifacts, fix: (text) => corrector.correct(text).corrected }
}

/** Each beginning with each end. */
export const sentences = (beginnings, ends) => beginnings.flatMap((start) => ends.map((end) => `${start} ${end}`))
