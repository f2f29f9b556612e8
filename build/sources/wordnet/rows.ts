import { faultAt, forEachLine } from '../text-file.ts'

/** What is wrong with one row. `readRows` adds the file and the line. */
export class RowError extends Error {}

/** Gives `read` each line that has any text. */
export const readRows = (path: string, read: (row: string) => void) =>
  forEachLine(path, (row, line) => {
    try {
      if (row.trim() !== '') read(row)
    } catch (error) {
      throw error instanceof RowError ? faultAt(path, line, `${error.message}.`) : error
    }
  })

/** The blank-separated fields of a row, taken from left to right. */
export class Fields {
  readonly #fields: string[]
  #next = 0

  constructor(row: string) {
    this.#fields = row.trim().split(/[ \t]+/)
  }

  text(what: string): string {
    if (this.#next === this.#fields.length) throw new RowError(`it ends where ${what} should be`)
    return this.#fields[this.#next++]
  }

  number(what: string, radix: 10 | 16 = 10): number {
    const field = this.text(what)
    const value = Number(radix === 16 ? `0x${field}` : field)
    if (!Number.isInteger(value) || value < 0) throw new RowError(`it has "${field}" where ${what} should be`)
    return value
  }

  /** Reads `count` items. A count that is too large fails when the fields run out. */
  list<Item>(count: number, read: () => Item): Item[] {
    const items: Item[] = []
    while (items.length < count) items.push(read())
    // An array that grew has room for 17 items. Copies of the right size save 60 MB on Princeton's WordNet.
    return items.slice()
  }

  rest(): string[] {
    return this.#fields.slice(this.#next)
  }
}
