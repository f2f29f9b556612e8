/** Splits CSV, TSV and Excel files into rows of cells. What the rows mean is for their readers. */
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { CsvError, parse } from 'csv-parse'
import { parse as parseAll } from 'csv-parse/sync'
import { InputError } from '../support/error.ts'
import { countLineEnds, displayName, extensionOf, faultAt, readByteChunks, readText } from './text-file.ts'

export interface Row {
  cells: string[]
  /** Where it starts in its file or sheet, from 1. */
  line: number
}

/** Text never holds NUL, so with it as the delimiter a one-column table keeps its commas. */
export const NO_DELIMITER = '\0'
/** Those that prose holds least come first. */
export const DELIMITERS = ['\t', ';', '|', ',']

const DIALECT = { relax_quotes: true, relax_column_count: true, record_delimiter: '\n' }
const UNCLOSED_QUOTE = 'a quotation mark opens a cell and none closes it. Quote the cell and double the marks inside.'
/** Excel's way to name the delimiter, on a file's first line. */
const SEPARATOR_HINT = /^"?sep=(.)"?[\t,;]*$/im
const QUOTED = /^"(.*)"$/
const COMMENT_LINE = /^[ \t]*#.*/gm
/** How many rows are looked at to tell a table's layout. */
export const SAMPLE_ROWS = 50
/** A header is looked for among this many rows of a list. */
export const TITLE_ROWS = 6
/** The share of rows that must agree on a layout. The rest may be titles, totals and rows with cells missing. */
const MOST_ROWS = 0.6

export const unquote = (cell: string) => cell.trim().replace(QUOTED, '$1')
export const isNumber = (cell = '') => /^[-+$€£]?\d[\d.,%\s]*$/.test(cell)
export const isBlank = (cells: string[]) => cells.every((cell) => cell.trim() === '')
export const holdsForMost = <Item>(items: Item[], test: (item: Item) => boolean) =>
  items.length > 0 && items.filter(test).length >= MOST_ROWS * items.length

/** The first rows of `text`, passing over any that are faulty. */
export const sampleRows = (text: string, delimiter: string): string[][] =>
  parseAll(text, {
    ...DIALECT,
    delimiter,
    // A stray mark in a TSV must not hide the rows after it.
    quote: delimiter === '\t' ? null : '"',
    ltrim: delimiter !== '\t',
    skip_records_with_error: true,
    to: SAMPLE_ROWS,
  })
    .map((cells) => cells.map(unquote))
    .filter((cells) => !isBlank(cells))

/** The delimiter that the file names, or else the one that parts most of its rows. Titles come first, so later rows tell. */
export function guessDelimiter(opening: string): string {
  const partsRows = (delimiter: string) => {
    const rows = sampleRows(opening, delimiter)
    return holdsForMost(rows.slice(rows.length / 2), (cells) => cells.length > 1)
  }
  const found = opening.match(SEPARATOR_HINT)?.[1] ?? DELIMITERS.find(partsRows)
  return found ?? (opening.includes('\t') ? '\t' : NO_DELIMITER)
}

/** A table's text, from some line on. */
interface TableText {
  path: string
  chunks: AsyncIterable<string> | string[]
  firstLine: number
  delimiter: string
}

async function splitCsv({ path, chunks, firstLine, delimiter }: TableText, visit: (row: Row) => void) {
  let line = firstLine
  const parser = parse({ ...DIALECT, delimiter, raw: true })
  parser.on('data', ({ record: cells, raw }: { record: string[]; raw: string }) => {
    try {
      // A stray quotation mark would otherwise swallow the rows up to the next one.
      if (cells.some((cell) => cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`))) {
        throw faultAt(path, line, UNCLOSED_QUOTE)
      }
      visit({ cells, line })
      line += countLineEnds(raw)
    } catch (error) {
      parser.destroy(error as Error)
    }
  })
  await pipeline(chunks, parser).catch((error) => {
    throw error instanceof CsvError ? faultAt(path, line, UNCLOSED_QUOTE) : error
  })
}

/** Twice what a cell of Excel's can hold. A row is split only when this much of what follows it has been read. */
const LOOKAHEAD_CHARACTERS = 1 << 16
/** A quoted cell may hold tabs or line breaks. One that seems to hold both is two stray marks in different rows. */
const TSV_CELL = /"([^"\n]*(?:""[^"\n]*)*|[^"\t]*(?:""[^"\t]*)*)"(?=[\t\n])|[^\t\n]*/y

/** Spreadsheets quote the cells of a TSV, and databases do not, so a mark quotes only where it makes a proper cell. */
async function splitTsv({ chunks, firstLine }: TableText, visit: (row: Row) => void) {
  let line = firstLine
  /** Visits the rows that start before `limit`, and gives back the rest of the text. */
  function splitUpTo(text: string, limit: number): string {
    let start = 0
    while (start < limit) {
      const cells: string[] = []
      let end = start - 1
      do {
        TSV_CELL.lastIndex = end + 1
        const [raw, quoted] = TSV_CELL.exec(text) as RegExpExecArray
        cells.push(quoted?.replaceAll('""', '"') ?? raw)
        end += 1 + raw.length
      } while (text[end] === '\t')
      if (end === text.length) break
      visit({ cells, line })
      line += countLineEnds(text.slice(start, end + 1))
      start = end + 1
    }
    return text.slice(start)
  }

  let rest = ''
  for await (const chunk of chunks) rest = splitUpTo(rest + chunk, rest.length + chunk.length - LOOKAHEAD_CHARACTERS)
  splitUpTo(`${rest}\n`, rest.length)
}

/** Streams a table's rows, but for blank ones. */
export const splitRows = (table: TableText, visit: (row: Row) => void) =>
  (table.delimiter === '\t' ? splitTsv : splitCsv)(table, (row) => isBlank(row.cells) || visit(row))

/** The rows of each sheet of an Excel workbook that has any, but for blank ones. */
export async function readSheets(path: string): Promise<Row[][]> {
  const { default: readWorkbook } = await import('read-excel-file/node')
  const sheets = await readWorkbook(await buffer(readByteChunks(path))).catch((error) => {
    throw new InputError(`Could not read ${displayName(path)} as an .xlsx workbook: ${error.message}`)
  })
  const textOf = (cell: unknown) => (cell instanceof Date ? cell.toISOString() : String(cell ?? ''))
  return sheets
    .map(({ data }) => data.map((cells, at) => ({ cells: cells.map(textOf), line: at + 1 })))
    .map((rows) => rows.filter(({ cells }) => !isBlank(cells)))
    .filter((rows) => rows.length > 0)
}

export const hasTableExtension = (path: string) => ['csv', 'tsv', 'xlsx'].includes(extensionOf(path))

/**
 * All the rows of a list, with trimmed cells and without `#` comments. Of a workbook, those of its fullest sheet. Outside
 * a CSV or TSV file, quotation marks need not match, so a row is always one line.
 */
export async function readListRows(path: string): Promise<Row[]> {
  if (extensionOf(path) === 'xlsx') {
    const sizeOf = (rows: Row[]) => rows.flatMap(({ cells }) => cells.filter(Boolean)).length
    return (await readSheets(path)).sort((a, b) => sizeOf(b) - sizeOf(a))[0] ?? []
  }
  const saved = (await readText(path)).replace(COMMENT_LINE, '')
  const delimiter = guessDelimiter(saved)
  const text = saved.replace(SEPARATOR_HINT, '')
  const rows: Row[] = []
  const add = ({ cells, line }: Row) => rows.push({ cells: cells.map(unquote), line })
  if (hasTableExtension(path)) await splitRows({ path, chunks: [text], firstLine: 1, delimiter }, add)
  else for (const [at, line] of text.split('\n').entries()) add({ cells: line.split(delimiter), line: at + 1 })
  return rows.filter(({ cells }) => !isBlank(cells))
}
