import * as v from 'valibot'
import { keyOf, tokenize, wordsOf } from '../../functions/engine/text/tokenize.ts'
import { InputError } from '../support/error.ts'
import { readHunspell } from './hunspell.ts'
import { readObjectLiteral } from './object-literal.ts'
import { hasTableExtension, holdsForMost, isNumber, readListRows, SAMPLE_ROWS, TITLE_ROWS } from './rows.ts'
import { extensionOf, forEachLine, readJson } from './text-file.ts'

/** The highest of `cuss`'s three ratings. */
const SURELY_OBSCENE = '2'
/** What a header calls the column of words, the surest first. */
const WORD_HEADINGS = [
  /^(words?|terms?|lemmas?|tokens?|keywords?|vocabulary)$/i,
  /^((product|brand|item)[ _]?)?names?$|^(products?|brands?|titles?)$/i,
]

/** Visits a text file's lines, trimmed, but for blank ones and `#` comments. */
export const forEachEntry = (path: string, visit: (entry: string, lineNumber: number) => void) =>
  forEachLine(path, (line, lineNumber) => {
    const entry = line.trim()
    if (entry && !entry.startsWith('#')) visit(entry, lineNumber)
  })

/** The column that a header names for words, or else the first that holds words. */
function wordColumnOf(rows: string[][]): string[] {
  const hasColumns = rows.some((cells) => cells.filter(Boolean).length > 1)
  const columnOf = (place: number, first: number) => rows.slice(first).map((cells) => cells[place] ?? '')
  for (const heading of WORD_HEADINGS) {
    for (const [at, cells] of rows.slice(0, hasColumns ? TITLE_ROWS : 1).entries()) {
      const place = cells.findIndex((cell) => heading.test(cell))
      // A header has no numbers, so `word 120` is an entry. A title has one cell, and no entry stands above a header.
      const isHeader = place >= 0 && !cells.some(isNumber) && (!hasColumns || cells.filter(Boolean).length > 1)
      const isFirst = rows.slice(0, at).every((above) => above.filter(Boolean).length < cells.filter(Boolean).length)
      if (isHeader && isFirst) return columnOf(place, at + 1)
    }
  }
  const sample = rows.slice(-SAMPLE_ROWS)
  const places = [...(rows.at(-1) ?? []).keys()]
  const place = places.find((at) => holdsForMost(sample, (cells) => wordsOf(cells[at] ?? '').length > 0)) ?? 0
  const hasHeader = places.some((at) => !isNumber(rows[0][at]) && rows[0][at] && columnOf(at, 1).every(isNumber))
  return columnOf(place, hasHeader && rows.length > 1 ? 1 : 0)
}

/** In a plain text file, commas may as well part words or belong to names. Numbers or a header make it a table. */
async function readTextEntries(path: string): Promise<string[]> {
  const rows = (await readListRows(path)).map(({ cells }) => cells)
  const hasHeader = rows[0]?.length > 1 && rows[0].some((cell) => WORD_HEADINGS[0].test(cell))
  const hasNumbers = holdsForMost(rows, (cells) => cells.length > 1 && cells.some(isNumber))
  if (hasTableExtension(path) && rows.length === 1 && !hasNumbers && !hasHeader) return rows[0]
  if (hasTableExtension(path) || hasHeader || hasNumbers) return wordColumnOf(rows)
  const entries: string[] = []
  await forEachEntry(path, (entry) => entries.push(entry.split('\t')[0]))
  return entries
}

/** The entries of a Hunspell `.dic`, a JSON array, a table, or text with one to a line. An entry may be a phrase. */
export async function readWordListEntries(path: string): Promise<string[]> {
  if (extensionOf(path) === 'dic') return readHunspell(path)
  if (extensionOf(path) === 'json') {
    const list = await readJson(path)
    if (v.is(v.array(v.string()), list)) return list
    throw new InputError(`${path} is not a word list: it must hold one array of strings.`)
  }
  return readTextEntries(path)
}

/** The words of a list, in its order and their own case. A phrase gives each of its words; numbers and symbols give none. */
export async function readWordList(path: string): Promise<string[]> {
  const words: string[] = []
  for (const entry of await readWordListEntries(path)) {
    for (const { kind, start, end } of tokenize(entry)) if (kind === 'word') words.push(entry.slice(start, end))
  }
  return words
}

/** The keys of a word list, or of the words that a module in the form of `cuss` rates as surely obscene. */
export async function readObscenities(path: string): Promise<string[]> {
  if (extensionOf(path) !== 'js') return (await readWordList(path)).map(keyOf)
  return (await readObjectLiteral(path)).flatMap(([word, rating]) => (rating === SURELY_OBSCENE ? [keyOf(word)] : []))
}
