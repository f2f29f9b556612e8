/** Lists of how common words are: wordfreq's own files, or lines of a word and its count. */

import { buffer } from 'node:stream/consumers'
import { unpack } from 'msgpackr'
import * as v from 'valibot'
import { power } from '../../functions/engine/structures/power.ts'
import { isWord, keyOf } from '../../functions/engine/text/tokenize.ts'
import { sum } from '../support/arithmetic.ts'
import { InputError } from '../support/error.ts'
import { isNumber, readListRows } from './rows.ts'
import { displayName, extensionOf, faultAt, readByteChunks } from './text-file.ts'

/** Each word's natural log probability, by its key, commonest first. */
export type Frequencies = Map<string, number>
type Counted = [word: string, count: number]

/** After a header, list `n` holds the words of frequency 10^(-n/100). */
const wordfreqFile = v.tupleWithRest([v.object({ format: v.literal('cB') })], v.array(v.string()))

async function readWordfreq(path: string): Promise<Counted[]> {
  const bytes = await buffer(readByteChunks(path))
  try {
    const [, ...lists] = v.parse(wordfreqFile, unpack(bytes))
    return lists.flatMap((words, centibels) => words.map((word): Counted => [word, power(10, -centibels / 100)]))
  } catch {
    throw new InputError(`${displayName(path)} is not one of wordfreq's lists.`)
  }
}

const COUNT_HEADING = /^(counts?|freq(uency)?|occurrences|n)$/i
const IN_THOUSANDS = /^[1-9]\d{0,2}(?:[.,\s]\d{3})+$/
const countIn = (cell: string) =>
  Number(IN_THOUSANDS.test(cell) ? cell.replace(/\D/g, '') : cell.replace(',', '.') || NaN)

/** What spreadsheets call a sum, in the languages that ship. */
const SUM_LABEL = /^$|^(grand|totale?|sum|summe|somme|suma|somm?a|gesamt(ergebnis|summe)?)\b/i
/** Shares are rounded, so they add up only roughly. */
const SUM_TOLERANCE = 0.01

/** `total` is also a word, so a row is the sum only if it equals the others together. */
function withoutSumRow(counted: Counted[]): Counted[] {
  const half = sum(counted.map(([, count]) => count)) / 2
  return counted.filter(([word, count]) => !(Math.abs(count / half - 1) < SUM_TOLERANCE && SUM_LABEL.test(word)))
}

/** A row's word is its first cell that is no number, and its count the last that is one, since ranks come first. */
async function readCounts(path: string): Promise<Counted[]> {
  const counted: Counted[] = []
  let hasHeader = false
  for (const { cells, line } of await readListRows(path)) {
    const parts = cells.length === 1 ? cells[0].split(/\s+/) : cells
    const count = parts.map((part) => countIn(part.normalize('NFKC'))).findLast(Number.isFinite)
    if (count !== undefined) counted.push([parts.find((part) => part && !isNumber(part)) ?? '', count])
    else if (hasHeader || counted.length > 0) throw faultAt(path, line, 'expected a word and its count')
    // What comes before the header, or else before the first count, is a title.
    else hasHeader = parts.some((part) => COUNT_HEADING.test(part)) && cells.filter(Boolean).length > 1
  }
  if (!counted.some(([word]) => isWord(word)))
    throw new InputError(`${displayName(path)} has no rows of a word and its count.`)
  return withoutSumRow(counted)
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
