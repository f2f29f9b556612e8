/** Lists of how common words are: wordfreq's own files, or lines of a word and its count. */
import { buffer } from 'node:stream/consumers'
import { unpack } from 'msgpackr'
import * as v from 'valibot'
import { isWord, keyOf } from '../../functions/engine/text/tokenize.ts'
import { sum } from '../support/arithmetic.ts'
import { InputError } from '../support/error.ts'
import { displayName, extensionOf, faultAt, forEachLine, readByteChunks } from './text-file.ts'

/** Each word's natural log probability, by its key, commonest first. */
export type Frequencies = Map<string, number>
type Counted = [word: string, count: number]

/** After a header, list `n` holds the words of frequency 10^(-n/100). */
const wordfreqFile = v.tupleWithRest([v.object({ format: v.literal('cB') })], v.array(v.string()))

async function readWordfreq(path: string): Promise<Counted[]> {
  const bytes = await buffer(readByteChunks(path))
  try {
    const [, ...lists] = v.parse(wordfreqFile, unpack(bytes))
    return lists.flatMap((words, centibels) => words.map((word): Counted => [word, 10 ** (-centibels / 100)]))
  } catch {
    throw new InputError(`${displayName(path)} is not one of wordfreq's lists.`)
  }
}

const WORD_AND_COUNT = /^"?(.+?)"?[\s,;]+"?(\d+(?:\.\d+)?(?:e[-+]?\d+)?)"?[\s,;]*$/i

async function readCounts(path: string): Promise<Counted[]> {
  const counted: Counted[] = []
  await forEachLine(path, (line, lineNumber) => {
    const parts = WORD_AND_COUNT.exec(line.trim())
    if (parts) counted.push([parts[1], Number(parts[2])])
    // What comes before the first count is a title or a header.
    else if (counted.length > 0 && /[^\s,;]/.test(line) && !line.startsWith('#'))
      throw faultAt(path, lineNumber, 'expected a word and then its count')
  })
  if (counted.length === 0) throw new InputError(`${displayName(path)} has no lines of a word and then its count.`)
  return counted
}

export async function readFrequencies(path: string): Promise<Frequencies> {
  const counted = await (extensionOf(path) === 'msgpack' ? readWordfreq(path) : readCounts(path))
  const total = sum(counted.map(([, count]) => count))
  const counts = new Map<string, number>()
  for (const [word, count] of counted) {
    if (isWord(word) && count > 0) counts.set(keyOf(word), (counts.get(keyOf(word)) ?? 0) + count)
  }
  return new Map([...counts].sort(([, a], [, b]) => b - a).map(([key, count]) => [key, Math.log(count / total)]))
}
