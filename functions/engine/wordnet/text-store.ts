/** A text for each synset, compressed with a dictionary of words and fragments so that any one can be read alone. */
import { count, type DataOf, defineFormat } from '../artifact/format.ts'
import type { Model } from '../model.ts'
import { stringListLayout } from '../structures/string-table.ts'
import { ShardSeries } from './shard-series.ts'

/** The commonest pieces have codes of one byte. Any higher byte begins a code of two. */
const SHORT_CODES = 160
export const MAX_PIECES = SHORT_CODES + (256 - SHORT_CODES) * 256
/** Pieces are copied in strides of this many bytes, so the last piece of a dictionary is padding of that length. */
export const STRIDE = 8

/** Roughly what a parsed text takes on the heap beside its characters. */
const RECORD_OVERHEAD_BYTES = 300

/** Shard `s` holds the texts from `firstIds[s]` on. */
export const dictionaryFormat = defineFormat({
  kind: 'wordnet-dictionary',
  version: 1,
  meta: { longestTextBytes: count },
  sections: { pieces: stringListLayout, firstIds: Uint32Array },
})
type Dictionary = DataOf<typeof dictionaryFormat>

/** A shard's text `t` is encoded by the codes in `codes[starts[t] .. starts[t + 1])`. */
export const textsFormat = defineFormat({
  kind: 'wordnet-texts',
  version: 1,
  meta: {},
  sections: { starts: Uint32Array, codes: Uint8Array },
  check: ({ starts, codes }) => starts[starts.length - 1] === codes.length,
})
type Texts = DataOf<typeof textsFormat>

export const codeOf = (piece: number): number[] =>
  piece < SHORT_CODES ? [piece] : [SHORT_CODES + ((piece - SHORT_CODES) >> 8), (piece - SHORT_CODES) & 0xff]

export interface RecordKind<Parsed> {
  parse(text: string): Parsed
  /** How much of the heap the records that were read last may take. */
  cacheBytes: number
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

export class TextStore<Parsed extends object> {
  readonly #kind: RecordKind<Parsed>
  readonly #shards: ShardSeries<Texts, Texts>
  readonly #firstIds: Uint32Array
  readonly #pieceStarts: Uint32Array
  readonly #pieceText: DataView
  readonly #output: DataView<ArrayBuffer>
  readonly #cache = new Map<number, Parsed>()
  #cachedBytes = 0

  constructor(
    model: Model,
    prefix: string,
    { pieces, firstIds, longestTextBytes }: Dictionary,
    kind: RecordKind<Parsed>,
  ) {
    this.#kind = kind
    this.#shards = new ShardSeries(model, prefix, textsFormat, (texts) => texts)
    this.#firstIds = firstIds
    this.#pieceStarts = pieces.starts
    this.#pieceText = new DataView(pieces.text.buffer, pieces.text.byteOffset, pieces.text.length)
    this.#output = new DataView(new ArrayBuffer(longestTextBytes + STRIDE))
  }

  /** Gives a promise only if a shard must be read first. The records are cached, so a caller must not change them. */
  get(ids: readonly number[]): Parsed[] | Promise<Parsed[]> {
    const records: Parsed[] = []
    for (const id of ids) {
      const record = this.#cache.get(id) ?? this.#read(id)
      if (!record) return this.#getAfterLoading(ids)
      records.push(record)
    }
    return records
  }

  async #getAfterLoading(ids: readonly number[]): Promise<Parsed[]> {
    await Promise.all(Array.from(new Set(ids.map((id) => this.#shardOf(id))), this.#shards.load))
    return this.get(ids)
  }

  #shardOf(id: number): number {
    let number = 0
    while (number + 1 < this.#firstIds.length && this.#firstIds[number + 1] <= id) number++
    return number
  }

  #read(id: number): Parsed | undefined {
    const number = this.#shardOf(id)
    const shard = this.#shards.loaded[number]
    if (!shard) return undefined
    const text = this.#decode(shard, id - this.#firstIds[number])
    const record = this.#kind.parse(text)
    if (this.#cachedBytes > this.#kind.cacheBytes) {
      this.#cache.clear()
      this.#cachedBytes = 0
    }
    this.#cachedBytes += text.length + RECORD_OVERHEAD_BYTES
    this.#cache.set(id, record)
    return record
  }

  #decode({ starts, codes }: Texts, place: number): string {
    const pieceStarts = this.#pieceStarts
    const pieceText = this.#pieceText
    const output = this.#output
    let written = 0
    for (let at = starts[place], end = starts[place + 1]; at < end; ) {
      let piece = codes[at++]
      if (piece >= SHORT_CODES) piece = SHORT_CODES + ((piece - SHORT_CODES) << 8) + codes[at++]
      const start = pieceStarts[piece]
      const length = pieceStarts[piece + 1] - start
      // The next piece overwrites whatever is copied past the end of this one.
      for (let copied = 0; copied < length; copied += STRIDE) {
        output.setBigUint64(written + copied, pieceText.getBigUint64(start + copied, true), true)
      }
      written += length
    }
    return decoder.decode(new Uint8Array(output.buffer, 0, written))
  }
}
