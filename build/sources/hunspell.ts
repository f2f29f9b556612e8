/** Hunspell dictionaries. The `.aff` file lies beside the `.dic`. */
import { buffer } from 'node:stream/consumers'
import { IterableHunspellReader } from 'hunspell-reader'
import type { Hunspell } from 'hunspell-wasm'
import { InputError } from '../support/error.ts'
import { readByteChunks } from './text-file.ts'

export type { Hunspell }

/** Stems times affix rules. English has 3 million, and the languages whose forms are too many to list have ten times that. */
const MOST_COMBINATIONS = 10_000_000
const COMPOUNDING = /^COMPOUND(?:FLAG|BEGIN)\s/m
const ENCODING = /^SET[ \t]+(\S+)/m
/** Hunspell's names that the Encoding Standard lacks. */
const ENCODING_LABELS: Record<string, string> = { 'microsoft-cp1251': 'windows-1251', 'TIS620-2533': 'tis-620' }

const affPathOf = (dicPath: string) => dicPath.replace(/\.dic$/i, '.aff')

/** Both files as text, with an affix file that says so. */
async function readFiles(dicPath: string): Promise<{ aff: string; dic: string }> {
  const affPath = affPathOf(dicPath)
  const [affBytes, dicBytes] = await Promise.all([affPath, dicPath].map((path) => buffer(readByteChunks(path))))
  const name = ENCODING.exec(new TextDecoder().decode(affBytes))?.[1] ?? 'ISO8859-1'
  let texts: string[]
  // Hunspell would take a space at the end of a line for part of the word.
  try {
    const decoder = new TextDecoder(ENCODING_LABELS[name] ?? name)
    texts = [affBytes, dicBytes].map((bytes) =>
      decoder
        .decode(bytes)
        .split(/\r\n?|\n/)
        .map((line) => line.trimEnd())
        .join('\n'),
    )
  } catch {
    throw new InputError(`${affPath} is in the encoding ${name}, which is not known. Convert the dictionary to UTF-8.`)
  }
  const [aff, dic] = texts
  if (!/^\s*[1-9]\d*\s/.test(dic))
    throw new InputError(`${dicPath} is not a Hunspell dictionary: its first line must be its number of words.`)
  // A flag of one byte may now take two.
  const flags = /^utf-?8$/i.test(name) || /^FLAG\s/m.test(aff) ? '' : 'FLAG UTF-8\n'
  return { aff: `SET UTF-8\n${flags}${aff.replace(ENCODING, '')}`, dic: dic.trimStart() }
}

function hasFewForms({ aff, dic }: { aff: string; dic: string }): boolean {
  const rules = aff.match(/^[PS]FX\s/gm)?.length ?? 0
  return !COMPOUNDING.test(aff) && rules * Number.parseInt(dic, 10) <= MOST_COMBINATIONS
}

/** Whether `readHunspell` gives all of a dictionary's forms. */
export const isListable = async (dicPath: string) => hasFewForms(await readFiles(dicPath))

/** Every form of every word, in its own case. Where those are too many to list, it gives the stems. */
export async function readHunspell(dicPath: string): Promise<string[]> {
  const files = await readFiles(dicPath)
  if (!hasFewForms(files)) return files.dic.match(/^\p{L}[^\s/]*/gmu) ?? []

  const affPath = affPathOf(dicPath)
  const reader = await IterableHunspellReader.createFromFiles(affPath, dicPath).catch((error) => {
    throw new InputError(`Could not read the Hunspell dictionary ${dicPath} with ${affPath}: ${error.message}`)
  })
  // A stem may be followed by morphological fields.
  return [...new Set(Array.from(reader.wholeWords(), (form) => form.replace(/\s.*/, '')))]
}

/** Hunspell itself, to ask about words. The caller disposes of it. */
export async function openHunspell(dicPath: string): Promise<Hunspell> {
  const { aff, dic } = await readFiles(dicPath)
  const { createHunspellFromStrings } = await import('hunspell-wasm')
  return createHunspellFromStrings(aff, dic)
}
