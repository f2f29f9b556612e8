/** Reads the Open Multilingual Wordnet's `.tab` files, whose rows refer to synsets as `02958343-n`. */
import { InputError } from '../../support/error.ts'
import type { Synset, WordNetDatabase } from './database.ts'
import { parsePartOfSpeech, synsetKey } from './read-database.ts'
import { RowError, readRows } from './rows.ts'

export type Translation = Pick<Synset, 'lemmas' | 'examples'> & { definitions: string[] }

/** Published files have a few rows that name no synset. More than this share means another version of WordNet. */
const MAX_UNKNOWN_SHARE = 0.1
/** Marks a concept that the language has no word for. */
const LEXICAL_GAP = /^(GAP!|PSEUDOGAP!)$/

/** A cell as a spreadsheet writes it when it holds a quotation mark. */
const unquote = (cell: string) => (/^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell)

function parseRow(row: string) {
  const [synset, type, ...rest] = row.split('\t').map((cell) => unquote(cell.trim()))
  const [, offset, letter] = synset.match(/^(\d+)-(.)$/) ?? []
  if (!offset || rest.length === 0) {
    throw new RowError('expected a synset such as "02958343-n", a type such as "lemma" and a text, with tabs between')
  }
  // `zsm:lemma`, or in older files just `lemma`. A definition or an example has its number before its text.
  const kind = type.slice(type.indexOf(':') + 1).toLowerCase()
  const text = (kind === 'lemma' ? rest[0] : (rest[1] ?? '')).replace(/\s+/g, ' ')
  if ((kind === 'def' || kind === 'exe') && (rest.length < 2 || !/^\d*$/.test(rest[0]))) {
    throw new RowError(`expected a number and a text after "${type}"`)
  }
  return { key: synsetKey(parsePartOfSpeech(letter), Number(offset)), kind, text }
}

/** By place in `database.synsets`. */
export async function readTranslations(paths: string[], database: WordNetDatabase): Promise<Map<number, Translation>> {
  const places = new Map(database.synsets.map(({ pos, offset }, place) => [synsetKey(pos, offset), place]))
  const translations = new Map<number, Translation>()
  for (const path of paths) {
    let rows = 0
    let unknown = 0
    await readRows(path, (row) => {
      if (/^\s*"?#/.test(row)) return
      const { key, kind, text } = parseRow(row)
      const place = places.get(key)
      rows++
      if (place === undefined) unknown++
      if (place === undefined || text === '' || LEXICAL_GAP.test(text)) return
      const translation = translations.get(place) ?? { lemmas: [], definitions: [], examples: [] }
      translations.set(place, translation)
      const lemma = text.replaceAll(' ', '_')
      if (kind === 'lemma' && !translation.lemmas.includes(lemma)) translation.lemmas.push(lemma)
      if (kind === 'def') translation.definitions.push(text)
      if (kind === 'exe') translation.examples.push(text)
    })
    if (rows === 0) throw new InputError(`${path} has no rows.`)
    if (unknown > rows * MAX_UNKNOWN_SHARE) {
      throw new InputError(
        `${path}: ${unknown} of ${rows} rows name a synset that the database lacks. ` +
          'Use the version of WordNet that the file was made for, which for the Open Multilingual Wordnet is 3.0.',
      )
    }
  }
  return translations
}
