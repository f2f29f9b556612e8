import * as v from 'valibot'
import { isWord, keyOf } from '../../functions/engine/text/tokenize.ts'
import { InputError } from '../support/error.ts'
import { hasTableExtension, holdsForMost, isNumber, type Row, readListRows, TITLE_ROWS, unquote } from './rows.ts'
import { extensionOf, faultAt, readJson, readText, STANDARD_INPUT } from './text-file.ts'

export type Misspelling = [typed: string, meant: string]

const ARROW = '->'
const DELIMITER = /[\t,;]/
/** What a header calls each column. These are words, so no list has one as a misspelling. */
const TYPED_HEADING =
  /^(misspell(ing|ed)s?|misspelt|mistyped|typos?|typed|wrong|incorrect|errors?|mistakes?|original|from|variants?|bad|input)([ _-]?(word|spelling|form)s?)?$/
const MEANT_HEADING =
  /^(correct(ed|ions?)?|right|meant|intended|fix(ed)?|replacements?|standard|suggestions?|target|to|good|output|words?)([ _-]?(word|spelling|form)s?)?$/

const cspellDictionary = v.object({
  dictionaryDefinitions: v.array(v.object({ suggestWords: v.optional(v.array(v.string()), []) })),
})

/** `typed->meant, other` gives a pair for each word that may be meant. */
function pairsOfArrow(entry: string): Misspelling[] {
  const [typed, ...meant] = entry.replace(ARROW, ',').split(',').map(unquote)
  return meant.filter((word) => typed && word).map((word) => [typed, word])
}

/** A phrase may have commas of its own. A single word with choices takes the last. */
function pairOfArrow(entry: string): Misspelling[] {
  const [typed, meant = ''] = entry
    .replace(/[\s,]+$/, '')
    .split(ARROW)
    .map(unquote)
  return isWord(typed) && meant.split(/, */).every(isWord) ? pairsOfArrow(entry).slice(-1) : [[typed, meant]]
}

/** Where the two words stand in each row, and the first row that has them. */
function findLayout(path: string, rows: Row[]) {
  const isTitle = ({ cells }: Row) => cells.filter(Boolean).length === 1 && !cells[0].includes(ARROW)
  const first = Math.max(
    rows.slice(0, TITLE_ROWS).findIndex((row) => !isTitle(row)),
    0,
  )
  for (const [at, { cells }] of rows.slice(0, TITLE_ROWS).entries()) {
    const [typed, meant] = [TYPED_HEADING, MEANT_HEADING].map((name) => cells.findIndex((cell) => name.test(cell)))
    if (typed >= 0 && meant >= 0) return { first: at + 1, typed, meant }
  }

  const last = rows[rows.length - 1].cells
  const isNumbered = last.length > 2 && (isNumber(last[0]) || last[0] === '') && !isNumber(last[2])
  const typed = isNumbered ? 1 : 0
  const { cells, line } = rows[first]
  if (cells[typed]?.startsWith('correct') && MEANT_HEADING.test(cells[typed])) {
    throw faultAt(path, line, 'cannot tell which column holds the misspellings. Head it "typo".')
  }
  const hasHeader =
    TYPED_HEADING.test(cells[typed]?.split(ARROW)[0].trim()) || (isNumbered && isNumber(last[0]) && !isNumber(cells[0]))
  return { first: hasHeader ? first + 1 : first, typed, meant: typed + 1 }
}

/**
 * Pairs from a cspell dictionary, from lines of `typed -> meant`, or from a table. A table has the misspelling and then
 * its word, unless a header says otherwise. Other columns are skipped.
 */
async function readPairs(path: string, splitArrow: (entry: string) => Misspelling[]): Promise<Misspelling[]> {
  if (extensionOf(path) === 'json') {
    const dictionary = v.safeParse(cspellDictionary, await readJson(path))
    if (!dictionary.success) throw new InputError(`${path} is not a cspell dictionary with "suggestWords".`)
    return dictionary.output.dictionaryDefinitions.flatMap(({ suggestWords }) => suggestWords.flatMap(splitArrow))
  }
  // A list that is kept by hand may change its delimiter from line to line.
  const rows = (await readListRows(path)).map(({ cells, line }) => ({
    cells: cells.length === 1 ? cells[0].replaceAll('"', '').split(DELIMITER).map(unquote) : cells,
    line,
  }))
  if (rows.length === 0) throw new InputError(`${path} has no misspellings.`)
  const { first, typed, meant } = findLayout(
    path,
    rows.map(({ cells, line }) => ({ cells: cells.map(keyOf), line })),
  )
  // Outside a table, a line with an arrow was never made of cells.
  const lines = hasTableExtension(path) || path === STANDARD_INPUT ? [] : (await readText(path)).split('\n')
  const pairs = rows.slice(first).flatMap(({ cells, line }) => {
    const isWhole = lines[line - 1]?.includes(ARROW) && !lines[line - 1].includes('\t')
    const entry = isWhole ? lines[line - 1] : cells[0].includes(ARROW) && cells.join()
    const found = entry ? splitArrow(entry) : [[cells[typed], cells[meant]] as Misspelling]
    if (found.length > 0 && found[0][0] && found[0][1]) return found.filter(([wrong, right]) => wrong !== right)
    throw faultAt(path, line, 'expected a misspelling and its word, with a tab, a comma or "->" between them.')
  })
  if (pairs.length === 0) throw new InputError(`${path} has no misspellings.`)
  if (pairs.length > 1 && holdsForMost(pairs, (pair) => pair.some(isNumber))) {
    throw new InputError(`${path} pairs words with numbers. Head its two columns of words "typo" and "correct".`)
  }
  return pairs
}

const asKeys = (pairs: Misspelling[]) =>
  pairs.map(([typed, meant]): Misspelling => [keyOf(typed), keyOf(meant)]).filter(([typed, meant]) => typed !== meant)

/** As keys. */
export const readMisspellings = async (path: string) => asKeys(await readPairs(path, pairsOfArrow))

/** Words or phrases, as they are written. */
export const readReplacements = (path: string) => readPairs(path, pairOfArrow)

/** Whether a replacement only says that one word is a misspelling. */
export const isPlainWord = ([typed, meant]: Misspelling) => isWord(typed) && keyOf(typed) !== keyOf(meant)

/** The replacements that say so, as keys. */
export const readReplacedWords = async (path: string) => asKeys((await readReplacements(path)).filter(isPlainWord))
