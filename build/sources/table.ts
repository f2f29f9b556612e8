/** CSV and TSV files as spreadsheets save them. */
import { pipeline } from 'node:stream/promises'
import { CsvError, parse } from 'csv-parse'
import { parse as parseAll } from 'csv-parse/sync'
import { InputError } from '../support/error.ts'
import { countLineEnds, displayName, faultAt, readTextChunks } from './text-file.ts'

/** Text never holds NUL, so with it as the delimiter a one-column table keeps its commas. */
const NO_DELIMITER = '\0'
const DELIMITERS = [',', ';', '\t', '|', NO_DELIMITER]
const HEADER_SEARCH_LINES = 50
const HEADER_SEARCH_CHARACTERS = 1 << 16
/** When no line names the columns, the error quotes the widest of this many. */
const TITLE_LINES = 5
const QUOTED_LINE_LENGTH = 120
const DIALECT = { relax_quotes: true, relax_column_count: true, record_delimiter: '\n' }
const UNCLOSED_QUOTE = 'a quotation mark opens a cell and none closes it. Quote the cell and double the marks inside.'

interface Header {
  line: number
  delimiter: string
  /** Up to the last named column. */
  width: number
  /** Where each wanted column is. */
  places: number[]
}

/** Column names match whatever their case and the spaces around them. */
export const sameName = (a: string, b: string) => a.trim().toLowerCase() === b.trim().toLowerCase()

const isBlank = (cells: string[]) => cells.every((cell) => cell.trim() === '')

/** The header is the first line that names the columns, which also settles the delimiter. Titles may stand above it. */
function findHeader(path: string, opening: string, columns: string[]): Header {
  const lines = opening.split('\n', HEADER_SEARCH_LINES)
  const readings = lines.flatMap((text, index) =>
    DELIMITERS.map((delimiter) => {
      const [names = []] = parseAll(text, { ...DIALECT, delimiter, ltrim: true, skip_records_with_error: true })
      const places = columns.map((column) => names.findIndex((name) => sameName(name, column)))
      const width = names.findLastIndex((name) => name.trim() !== '') + 1
      return { line: index + 1, delimiter, width, places, names }
    }),
  )
  const matches = readings.filter(({ places }) => !places.includes(-1))
  const header =
    matches.find(({ names }) => names.length > 1) ?? matches.find(({ delimiter }) => delimiter === NO_DELIMITER)
  if (!header) {
    const widest = readings.filter(({ line }) => line <= TITLE_LINES).reduce((a, b) => (b.width > a.width ? b : a))
    const found = lines[widest.line - 1].slice(0, QUOTED_LINE_LENGTH)
    const wanted = columns.map((column) => `"${column}"`).join(' and ')
    throw new InputError(`${displayName(path)} has no column ${wanted}. Its line ${widest.line} reads: ${found}`)
  }
  const repeated = columns.find((column) => header.names.filter((name) => sameName(name, column)).length > 1)
  if (repeated) throw faultAt(path, header.line, `two columns are named "${repeated}". Rename one.`)
  return header
}

function faultOfRow(cells: string[], raw: string, { width }: Header): string | undefined {
  // A stray quotation mark would otherwise swallow the rows up to the next one.
  if (cells.some((cell) => cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`))) {
    return UNCLOSED_QUOTE
  }
  if (cells.length < width || !isBlank(cells.slice(width))) {
    return `the header has ${width} cells, but this row has ${cells.length}. Quote cells that hold the delimiter or a line break.`
  }
}

/** Streams the cells of the named columns, in the order of `columns`. Blank rows are passed over. */
export async function forEachRow(
  path: string,
  columns: string[],
  visit: (cells: string[], lineNumber: number) => void,
): Promise<void> {
  const chunks = readTextChunks(path)
  let opening = ''
  while (opening.length < HEADER_SEARCH_CHARACTERS) {
    const { value, done } = await chunks.next()
    if (done) break
    opening += value
  }
  if (opening.trim() === '' && opening.length < HEADER_SEARCH_CHARACTERS) return
  const header = findHeader(path, opening, columns)
  async function* rowsText() {
    yield opening.split('\n').slice(header.line).join('\n')
    yield* chunks
  }

  let line = header.line + 1
  const parser = parse({ ...DIALECT, delimiter: header.delimiter, raw: true })
  parser.on('data', ({ record: cells, raw }: { record: string[]; raw: string }) => {
    try {
      if (!isBlank(cells)) {
        const fault = faultOfRow(cells, raw, header)
        if (fault) throw faultAt(path, line, fault)
        visit(
          header.places.map((place) => cells[place]),
          line,
        )
      }
      line += countLineEnds(raw)
    } catch (error) {
      parser.destroy(error as Error)
    }
  })
  await pipeline(rowsText, parser).catch((error) => {
    throw error instanceof CsvError ? faultAt(path, line, UNCLOSED_QUOTE) : error
  })
}
