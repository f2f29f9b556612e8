/** What the detector is trained on: wordfreq's lists, and for some languages a folder of everyday text. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { glob } from 'tinyglobby'
import { wordsOf } from '../../../functions/engine/text/tokenize.ts'
import { readFrequencies } from '../../sources/frequencies.ts'
import { forEachLine } from '../../sources/text-file.ts'
import { InputError } from '../../support/error.ts'
import { isHeldOut } from '../network/held-out.ts'
import { addShare, type WordShares } from './typed-words.ts'
import type { Language } from './words.ts'

/** A tie goes to English, the default model's language, and then to the languages whose recipes ship. */
const GROUPS = [
  { codes: 'en', prior: 1, list: 'large' },
  { codes: 'es pt fr de it', prior: 0.4, list: 'large' },
  { codes: 'nl id pl tr vi ru ar', prior: 0.08, list: 'small' },
  { codes: 'ca ro cs sk sl hr hu fi sv da nb lt lv is fil uk bg fa ur', prior: 0.04, list: 'small' },
]
/** wordfreq has one list for Bosnian, Croatian and Serbian in Latin letters. */
const WORDFREQ_CODES: Record<string, string> = { hr: 'sh' }
/** Rarer words would not get into the table. */
const LISTED_WORDS = 150_000
/** Text supplies what the lists lack: elisions, `ß`, and the words of conversation. */
const SHARE_OF_TEXT = 0.25
/** Keeps one large file from outweighing the others. */
const LINES_PER_FILE = 20_000

export const CREDITS = [
  {
    name: 'wordfreq 3.1.1',
    licence: 'CC-BY-SA-4.0',
    notice:
      'Copyright 2022 Robyn Speer. With data from Google Books Ngrams, the Leeds Internet Corpus, Wikipedia, ParaCrawl, ' +
      'OpenSubtitles, and the freely available SUBTLEX lists of Marc Brysbaert et al.',
  },
  { name: "The text of nearword's six languages, credited in NOTICES.md", licence: 'CC-BY-SA-4.0' },
]

async function countWords(folder: string): Promise<WordShares> {
  const counts: WordShares = new Map()
  for (const file of (await glob('*', { cwd: folder, absolute: true })).sort()) {
    await forEachLine(file, (line, lineNumber) => {
      if (lineNumber > LINES_PER_FILE || isHeldOut(line)) return
      for (const word of wordsOf(line)) addShare(counts, word, 1)
    })
  }
  return counts
}

async function readShares(list: string, textFolder: string): Promise<WordShares> {
  if (!existsSync(list)) throw new InputError(`${list} is missing. --wordfreq is the wordfreq package's data folder.`)
  const counts = await countWords(textFolder)
  const total = Array.from(counts.values()).reduce((sum, count) => sum + count, 0)
  const shareOfList = total > 0 ? 1 - SHARE_OF_TEXT : 1
  const listed = Array.from(await readFrequencies(list)).slice(0, LISTED_WORDS)
  const shares = new Map(listed.map(([word, logShare]) => [word, shareOfList * Math.exp(logShare)]))
  // A word that the text has once is as likely a stray as a word of the language.
  for (const [word, count] of counts) if (count > 1) addShare(shares, word, (SHARE_OF_TEXT * count) / total)
  return shares
}

/** `corpus` has a folder of text files for each language that it covers, named by its code. */
export async function readLanguages(wordfreq: string, corpus: string): Promise<Record<string, Language>> {
  if (!existsSync(corpus)) throw new InputError(`${corpus} is missing. --corpus holds a folder for each language.`)
  const languages: Record<string, Language> = {}
  for (const { codes, prior, list } of GROUPS) {
    for (const code of codes.split(' ')) {
      const path = join(wordfreq, `${list}_${WORDFREQ_CODES[code] ?? code}.msgpack.gz`)
      languages[code] = { shares: await readShares(path, join(corpus, code)), prior }
    }
  }
  return languages
}
