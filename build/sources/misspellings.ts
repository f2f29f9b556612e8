import * as v from 'valibot'
import { keyOf } from '../../functions/engine/text/tokenize.ts'
import { InputError } from '../support/error.ts'
import { extensionOf, faultAt, readJson } from './text-file.ts'
import { forEachEntry } from './word-list.ts'

export type Misspelling = [typed: string, meant: string]

const ARROW = '->'
const DELIMITER = /[\t,;]/
const QUOTED = /^"(.*)"$/
/** What a spreadsheet's header calls the first column. These are words, so no list has one as a misspelling. */
const TYPED_HEADING = /^(misspell(ing|ed)s?|misspelt|typos?|typed|wrong|incorrect|errors?|mistakes?|original|from)$/

const cspellDictionary = v.object({
  dictionaryDefinitions: v.array(v.object({ suggestWords: v.optional(v.array(v.string()), []) })),
})

/** `typed->meant, other` gives a pair for each word that may be meant. In a table, further columns are skipped. */
function pairsOf(entry: string): Misspelling[] {
  const fields = entry.includes(ARROW) ? entry.replace(ARROW, ',').split(',') : entry.split(DELIMITER, 2)
  const [typed, ...meant] = fields.map((field) => keyOf(field.trim().replace(QUOTED, '$1')))
  return meant.filter((word) => typed && word).map((word) => [typed, word])
}

/** Pairs from a cspell dictionary, or from lines of a misspelling and its word with a tab, comma or `->` between. */
export async function readMisspellings(path: string): Promise<Misspelling[]> {
  if (extensionOf(path) === 'json') {
    const dictionary = v.safeParse(cspellDictionary, await readJson(path))
    if (!dictionary.success) throw new InputError(`${path} is not a cspell dictionary with "suggestWords".`)
    return dictionary.output.dictionaryDefinitions.flatMap(({ suggestWords }) => suggestWords.flatMap(pairsOf))
  }
  const pairs: Misspelling[] = []
  await forEachEntry(path, (entry, line) => {
    const found = pairsOf(entry)
    if (found.length === 0) {
      throw faultAt(path, line, 'expected a misspelling and its word, with a tab, a comma or "->" between them.')
    }
    if (pairs.length === 0 && TYPED_HEADING.test(found[0][0])) return
    pairs.push(...found.filter(([typed, meant]) => typed !== meant))
  })
  if (pairs.length === 0) throw new InputError(`${path} has no misspellings.`)
  return pairs
}
