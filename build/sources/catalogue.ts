import type { CorpusSettings } from '../recipes/sections/corpus.ts'
import { InputError } from '../support/error.ts'
import { readDocuments } from './corpus/documents.ts'
import { listFiles } from './corpus/files.ts'
import { extensionOf, STANDARD_INPUT } from './text-file.ts'

/** What shops' exports call the column of titles, the surest first. */
const TITLE_COLUMNS = ['title', 'product name', 'product_name', 'name', 'product']
const HAS_COLUMNS = /^(csv|tsv|xlsx|jsonl?|ndjson)$/
const LACKS_COLUMN = /has no column|there is no field/

/** Visits each line of text, or each row's or record's title. The files are those that a corpus may have. */
export async function readTitles(
  paths: string[],
  { column, format }: Pick<CorpusSettings, 'column' | 'format'>,
  visit: (title: string) => void,
) {
  for (const file of await listFiles(paths).catch(asCatalogueFault)) {
    const mayGuess = !column && file !== STANDARD_INPUT && HAS_COLUMNS.test(format ?? extensionOf(file))
    const columns = mayGuess ? [...TITLE_COLUMNS, undefined] : [column]
    for (const name of columns) {
      try {
        await readDocuments([file], { files: [file], column: name, format, minCount: 1 }, { add: visit })
        break
      } catch (error) {
        // A reader that lacks the column says so, and has given no title.
        if (name === columns.at(-1) || !LACKS_COLUMN.test((error as Error).message)) throw error
      }
    }
  }
}

function asCatalogueFault(error: Error): never {
  throw error instanceof InputError ? new InputError(error.message.replace('corpus', 'catalogue')) : error
}
