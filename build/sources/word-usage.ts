/**
 * How a language's words are used, with the words themselves, as `nearword count-usage` writes it: gzipped MessagePack.
 * The words are sorted, and each is stored without the letters that it shares with the one before.
 */
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { Packr } from 'msgpackr'
import * as v from 'valibot'
import { packUsage, type Usage, unpackUsage } from '../../functions/engine/spelling/lexicon/usage.ts'
import { InputError } from '../support/error.ts'
import { displayName, readByteChunks } from './text-file.ts'

export const WORD_USAGE_EXTENSION = '.usage.gz'
const FORMAT = 1

export interface WordUsage {
  words: Map<string, Usage>
  /** Log odds of a hyphen, under the keys that the orthography shard has. */
  hyphens: Map<string, number>
}

const bytes = v.instance(Uint8Array)
const fileSchema = v.object({
  format: v.literal(FORMAT),
  shared: bytes,
  rests: v.string(),
  low: bytes,
  high: bytes,
  hyphens: v.array(v.tuple([v.string(), v.number()])),
})
const TENTHS = 10

const packr = new Packr({ useRecords: false })

export function sharedLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  // Half of a surrogate pair cannot be stored.
  return /[\ud800-\udbff]/.test(a.charAt(length - 1)) ? length - 1 : length
}

/** The file records `command`, which made it and credits its sources. */
export function encodeWordUsage({ words, hyphens }: WordUsage, command: string): Buffer {
  const sorted = [...words].sort(([a], [b]) => (a < b ? -1 : 1))
  const shared = Buffer.from(sorted.map(([word], at) => sharedLength(word, sorted[at - 1]?.[0] ?? '')))
  const entries = sorted.map(([, usage]) => packUsage(usage))
  const file = {
    format: FORMAT,
    command,
    shared,
    rests: sorted.map(([word], at) => word.slice(shared[at])).join('\n'),
    low: Buffer.from(entries.map((entry) => entry & 0xff)),
    high: Buffer.from(entries.map((entry) => entry >> 8)),
    hyphens: [...hyphens].sort().map(([key, logOdds]) => [key, Math.round(logOdds * TENTHS) + 0]),
  }
  return gzipSync(packr.pack(file), { level: 9 })
}

export async function readWordUsage(path: string): Promise<WordUsage> {
  const stored = await buffer(readByteChunks(path))
  try {
    const { shared, rests, low, high, hyphens } = v.parse(fileSchema, packr.unpack(stored))
    let word = ''
    const words = rests.split('\n').map((rest, at) => {
      word = word.slice(0, shared[at]) + rest
      return [word, unpackUsage(low[at] | (high[at] << 8))] as const
    })
    return { words: new Map(words), hyphens: new Map(hyphens.map(([key, tenths]) => [key, tenths / TENTHS])) }
  } catch {
    throw new InputError(`${displayName(path)} is not from this version's "nearword count-usage", or is damaged.`)
  }
}
