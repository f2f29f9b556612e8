/** Reads the files that a recipe's spelling section names. */

import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import { readConfusions } from '../../../sources/confusions.ts'
import { readEdits } from '../../../sources/edits.ts'
import { readMisspellings, readReplacedWords } from '../../../sources/misspellings.ts'
import { readArpa } from '../../../sources/ngrams/arpa.ts'
import { readCompactNgrams } from '../../../sources/ngrams/compact.ts'
import { readSphinx } from '../../../sources/ngrams/sphinx.ts'
import { readPronunciations } from '../../../sources/pronunciations.ts'
import { readAll } from '../../../sources/read-all.ts'
import { extensionOf, readText } from '../../../sources/text-file.ts'
import { readObscenities, readWordList } from '../../../sources/word-list.ts'
import type { BuildContext } from '../../../support/context.ts'

type Reader<Item> = (path: string) => Promise<Item[]>

export async function readSpellingSources({ recipe, locate }: Pick<BuildContext, 'recipe' | 'locate'>) {
  const section = recipe.spelling
  const read = <Item>(references: string | string[] | undefined, reader: Reader<Item>) =>
    readAll([references ?? []].flat().map(locate), reader)
  const readKeys: Reader<string> = async (path) => (await readWordList(path)).map(keyOf)

  return {
    dictionaries: await Promise.all(section.dictionaries.map((level) => read(level, readWordList))),
    names: await read(section.names, readKeys),
    informal: await read(section.informal, readKeys),
    foreign: await read(section.foreign, readKeys),
    fixed: await read(section.fixed, readKeys),
    replacements: await read(section.replacements, readReplacedWords),
    obscenities: await read(section.obscenities, readObscenities),
    spokenWords: await read(section.spokenWords, readKeys),
    sentences: await read(section.sentences, async (path) => [await readText(path)]),
    misspellings: await read(section.misspellings, readMisspellings),
    edits: new Map(await read(section.edits, readEdits)),
    confusions: await read(section.confusions, readConfusions),
    pronunciations: await read(section.pronunciations, readPronunciations),
  }
}
export type SpellingSources = Awaited<ReturnType<typeof readSpellingSources>>

export function readLanguageModel(path: string) {
  const extension = extensionOf(path)
  return extension === 'bin' ? readSphinx(path) : extension === 'msgpack' ? readCompactNgrams(path) : readArpa(path)
}
