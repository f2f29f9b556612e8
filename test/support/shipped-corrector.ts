/**
 * `en`'s committed weights, tables and lists, without its downloads. The words that its network knows stand in for
 * the dictionaries, and the test's own names for the lists of names.
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openModel } from '../../build/artifacts/read.ts'
import { packModel } from '../../build/artifacts/write.ts'
import { buildSpelling } from '../../build/models/spelling/pack/build.ts'
import { createContext } from '../../build/pipeline.ts'
import { loadRecipe } from '../../build/sources/recipe.ts'
import { networkFormat } from '../../functions/engine/network/format.ts'
import { FIRST_WORD } from '../../functions/engine/network/symbols.ts'
import { usageFormat, usageOf } from '../../functions/engine/spelling/lexicon/usage.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { StringList } from '../../functions/engine/structures/string-table.ts'
import { capitalise } from '../../functions/engine/text/casing.ts'
import { folderWith } from './folder.ts'

const LEVEL_ENDS = [4000, 11_000, Infinity]

export async function buildShippedCorrector() {
  const { recipe, folder } = await loadRecipe('en')
  const { spelling } = recipe
  const read = (format, file) => format.decode(readFileSync(join(folder, file)))
  const usage = read(usageFormat, spelling.usage)
  const words = new StringList(read(networkFormat, spelling.network).words)
    .toArray()
    .slice(FIRST_WORD)
    .map((word) =>
      word.length > 1 && !word.includes("'") && usageOf(usage, word).capitalShare > 0.8 ? capitalise(word) : word,
    )
  const levels = LEVEL_ENDS.map((end, level) => [`${level}.txt`, words.slice(LEVEL_ENDS[level - 1], end).join('\n')])
  const scratch = folderWith(Object.fromEntries(levels))

  const isOwn = (reference) => reference.startsWith('./')
  const ownLists = ['names', 'fixed', 'obscenities', 'misspellings'].map((list) => [list, spelling[list].filter(isOwn)])
  const offline = {
    ...spelling,
    ...Object.fromEntries(ownLists),
    dictionaries: levels.map(([file], level) => [join(scratch, file), ...spelling.dictionaries[level].filter(isOwn)]),
    spokenWords: undefined,
    pronunciations: undefined,
  }
  const context = await createContext({ recipe: { ...recipe, sources: {}, spelling: offline }, folder })
  await packModel(context, await buildSpelling(context, { corpus: { words: [] }, startWords: [] }), scratch)
  return (await openModel('en', scratch)).part(loadCorrector)
}
