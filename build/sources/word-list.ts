import * as v from 'valibot'
import { keyOf, tokenize } from '../../functions/engine/text/tokenize.ts'
import { InputError } from '../support/error.ts'
import { readHunspell } from './hunspell.ts'
import { readObjectLiteral } from './object-literal.ts'
import { extensionOf, forEachLine, readJson } from './text-file.ts'

const SURELY_OBSCENE = '2'

/** Visits a text file's lines, trimmed, but for blank ones and `#` comments. */
export const forEachEntry = (path: string, visit: (entry: string, lineNumber: number) => void) =>
  forEachLine(path, (line, lineNumber) => {
    const entry = line.trim()
    if (entry && !entry.startsWith('#')) visit(entry, lineNumber)
  })

async function readEntries(path: string): Promise<string[]> {
  if (extensionOf(path) === 'dic') return readHunspell(path)
  if (extensionOf(path) === 'json') {
    const list = await readJson(path)
    if (v.is(v.array(v.string()), list)) return list
    throw new InputError(`${path} is not a word list: it must hold one array of strings.`)
  }
  const entries: string[] = []
  await forEachEntry(path, (entry) => entries.push(entry.split('\t')[0]))
  return entries
}

/**
 * The words of a list, in its order and their own case. It is a Hunspell `.dic`, a JSON array, or text in which
 * whatever follows a tab is skipped. An entry of several words gives each of them; numbers and symbols give none.
 */
export async function readWordList(path: string): Promise<string[]> {
  const words: string[] = []
  for (const entry of await readEntries(path)) {
    for (const { kind, start, end } of tokenize(entry)) if (kind === 'word') words.push(entry.slice(start, end))
  }
  return words
}

/** The keys of a word list, or of the words that a module in the form of `cuss` rates as surely obscene. */
export async function readObscenities(path: string): Promise<string[]> {
  if (extensionOf(path) !== 'js') return (await readWordList(path)).map(keyOf)
  return (await readObjectLiteral(path)).flatMap(([word, rating]) => (rating === SURELY_OBSCENE ? [keyOf(word)] : []))
}
