/** Finds the wanted columns of a CSV, TSV or Excel file, and reads their cells. */
import { wordsOf } from '../../functions/engine/text/tokenize.ts'
import { InputError } from '../support/error.ts'
import {
  DELIMITERS,
  guessDelimiter,
  isBlank,
  NO_DELIMITER,
  type Row,
  readSheets,
  SAMPLE_ROWS,
  sampleRows,
  splitRows,
} from './rows.ts'
import { displayName, extensionOf, faultAt, readTextChunks } from './text-file.ts'

/** Stands for the column named `text`, or failing that the only one that holds words. */
export const TEXT_COLUMN = ''
/** Enough for a header under any title, and for a sample of rows. */
const OPENING_CHARACTERS = 1 << 16
/** When no line names the columns, the error quotes the widest of this many, up to this length. */
const QUOTED = { lines: 5, characters: 120 }
const DIGIT = /\d/
const NUMBER = /^\d+$/

interface Layout {
  /** 0 if there is no header. */
  headerLine: number
  /** Up to the last column that has a name or, without a header, a value. */
  width: number
  /** Where each wanted column is. */
  places: number[]
}

/** Column names match whatever their case and the spaces around them. */
export const sameName = (a: string, b: string) => a.trim().toLowerCase() === b.trim().toLowerCase()

const widthOf = (cells: string[]) => cells.findLastIndex((cell) => cell.trim() !== '') + 1
const nameOf = (column: string) => (column === TEXT_COLUMN ? 'text' : column)

/** The layout, if this row names the columns. A number counts columns from 1, unless it can only be a name. */
function layoutOfHeader(path: string, { cells, line }: Row, columns: string[]): Layout | undefined {
  const isPosition = (column: string) =>
    NUMBER.test(column) && Number(column) <= cells.length && !cells.every((cell) => NUMBER.test(cell) || cell === '')
  if (columns.every(isPosition)) return undefined
  const places = columns.map((column) =>
    isPosition(column) ? Number(column) - 1 : cells.findIndex((cell) => sameName(cell, nameOf(column))),
  )
  if (places.includes(-1)) return undefined
  const repeated = places.find((place) => cells.filter((cell) => sameName(cell, cells[place])).length > 1)
  if (repeated !== undefined) throw faultAt(path, line, `two columns are named "${cells[repeated]}". Rename one.`)
  return { headerLine: line, width: widthOf(cells), places }
}

/** The layout of a table that has no header, if the columns are given by number or only one can be meant. */
function layoutOfSample(sample: string[][], columns: string[]): Layout | undefined {
  const width = Math.max(...sample.map(widthOf))
  const withWords = [...Array(width).keys()].filter((place) =>
    sample.some((cells) => wordsOf(cells[place] ?? '').length > 0),
  )
  const places = columns.map((column) => {
    if (column === TEXT_COLUMN) return withWords.length === 1 ? withWords[0] : -1
    return NUMBER.test(column) ? Number(column) - 1 : -1
  })
  return places.every((place) => place >= 0 && place < width) ? { headerLine: 0, width, places } : undefined
}

function noSuchColumn(path: string, columns: string[], rows: Row[], textOf: (row: Row) => string) {
  const widest = rows.reduce((a, b) => (widthOf(b.cells) > widthOf(a.cells) ? b : a))
  const wanted = columns.map((column) => `"${nameOf(column)}"`).join(' and ')
  return new InputError(
    `${displayName(path)} has no column ${wanted}. Its line ${widest.line} reads: ` +
      `${textOf(widest).slice(0, QUOTED.characters)}. Give a column by its name, or by its number from 1.`,
  )
}

/** The header is the first line that names the columns, which also settles the delimiter. Titles may stand above it. */
function findLayout(path: string, opening: string, columns: string[]): Layout & { delimiter: string } {
  const lines = opening.split('\n', SAMPLE_ROWS)
  const readAs = (delimiters: string[]) =>
    lines.flatMap((text, at) =>
      delimiters.map((delimiter) => ({ cells: sampleRows(text, delimiter)[0] ?? [], line: at + 1, delimiter })),
    )
  const delimiter = guessDelimiter(opening)
  const split = readAs(DELIMITERS).filter(({ cells }) => cells.length > 1)
  const readings = [...split, ...readAs([NO_DELIMITER])]
  // A row of data may hold a number that is asked for, so only the first line can have it as a name.
  const isNumbered = columns.every((column) => NUMBER.test(column))
  for (const reading of readings.filter(({ line }) => !isNumbered || line === 1)) {
    const layout = layoutOfHeader(path, reading, columns)
    if (layout) return { ...layout, delimiter: reading.delimiter }
  }
  const layout = layoutOfSample(sampleRows(opening, delimiter), columns)
  if (layout) return { ...layout, delimiter }
  const firstRows = readings.filter(({ line }) => line <= QUOTED.lines)
  throw noSuchColumn(path, columns, firstRows, ({ line }) => lines[line - 1])
}

type VisitCells = (cells: string[], lineNumber: number) => void

/** Every sheet that names the columns is read. If none does, the first is taken for a table without a header. */
async function forEachSheetRow(path: string, columns: string[], visit: VisitCells) {
  const sheets = await readSheets(path)
  if (sheets.length === 0) return
  const layouts = sheets.map((rows) => {
    for (const row of rows.slice(0, SAMPLE_ROWS)) {
      const layout = layoutOfHeader(path, row, columns)
      if (layout) return layout
    }
    return undefined
  })
  if (!layouts.some(Boolean)) {
    const sample = sheets[0].slice(0, SAMPLE_ROWS)
    layouts[0] = layoutOfSample(
      sample.map(({ cells }) => cells),
      columns,
    )
    if (!layouts[0]) throw noSuchColumn(path, columns, sample.slice(0, QUOTED.lines), ({ cells }) => cells.join(', '))
  }
  for (const [sheet, layout] of layouts.entries()) {
    for (const { cells, line } of sheets[sheet]) {
      if (!layout || line <= layout.headerLine) continue
      visit(
        layout.places.map((place) => cells[place] ?? ''),
        line,
      )
    }
  }
}

/**
 * Programs leave out the empty cells at a row's end, so a row may be short. But one that lacks the id or date that the
 * row above begins with is the rest of that row, after a line break that was not quoted.
 */
function fitsLayout(cells: string[], above: string[], { width, places }: Layout): boolean {
  if (cells.length >= width) return isBlank(cells.slice(width))
  if (DIGIT.test(above[0] ?? '') && !DIGIT.test(cells[0]) && !places.includes(0)) return false
  return cells.length === width - 1 || places.every((place) => place < cells.length)
}

/** Streams the cells of the columns, each given by its name or its number, in the order of `columns`. */
export async function forEachRow(
  path: string,
  columns: string[],
  visit: VisitCells,
  isWorkbook = extensionOf(path) === 'xlsx',
): Promise<void> {
  if (isWorkbook) return forEachSheetRow(path, columns, visit)
  const rest = readTextChunks(path)
  let opening = ''
  while (opening.length < OPENING_CHARACTERS) {
    const { value, done } = await rest.next()
    if (done) break
    opening += value
  }
  if (opening.trim() === '' && opening.length < OPENING_CHARACTERS) return
  const layout = findLayout(path, opening, columns)
  async function* chunks() {
    yield opening.split('\n').slice(layout.headerLine).join('\n')
    yield* rest
  }

  const table = { path, chunks: chunks(), firstLine: layout.headerLine + 1, delimiter: layout.delimiter }
  let above: string[] = []
  await splitRows(table, ({ cells, line }) => {
    if (!fitsLayout(cells, above, layout)) {
      const cause = `the ${layout.headerLine ? 'header' : 'table'} has ${layout.width} cells, but this row has ${cells.length}.`
      throw faultAt(path, line, `${cause} Quote cells that hold the delimiter or a line break.`)
    }
    above = cells
    visit(
      layout.places.map((place) => cells[place] ?? ''),
      line,
    )
  })
}
