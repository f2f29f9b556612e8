/** Chooses a dictionary for a list of texts, and encodes each text with it. */
import { packStringList } from '../../../functions/engine/structures/string-table.ts'
import {
  codeOf,
  dictionaryFormat,
  MAX_PIECES,
  STRIDE,
  textsFormat,
} from '../../../functions/engine/wordnet/text-store.ts'
import { sum } from '../../support/arithmetic.ts'
import type { Shards } from '../../support/context.ts'
import { InputError } from '../../support/error.ts'

/** The end of a synset's name, the letters that head a link, a word with the sign before it, or any one character. */
const CHUNK = /\.[nvasr]\.\d+\s?|\t[A-Z]{1,2} |[^\p{L}\t]?\p{L}+|./gsu
/** The rest of the dictionary is for fragments, which encode the rarer chunks. */
const WHOLE_CHUNK_SHARE = 0.75
const MAX_FRAGMENT_LENGTH = 5
/** So many of the rarer chunks are enough to find the common fragments. */
const FRAGMENT_SAMPLE = 20_000
const CODE_BYTES = 2
/** What a piece costs in the dictionary, beside its text. */
const OFFSET_BYTES = 4

function tally(counts: Map<string, number>, key: string, count: number) {
  counts.set(key, (counts.get(key) ?? 0) + count)
}

/** The pieces that save the most bytes. Without a piece of its own, a text costs about one byte for each character. */
function mostUseful(counts: Map<string, number>, limit: number): string[] {
  const savings = [...counts].flatMap(([piece, count]) => {
    const saved = count * Math.max(piece.length - CODE_BYTES, 1) - 2 * (piece.length + OFFSET_BYTES)
    return saved > 0 ? [{ piece, saved }] : []
  })
  return savings
    .sort((a, b) => b.saved - a.saved)
    .slice(0, limit)
    .map(({ piece }) => piece)
}

function choosePieces(chunkCounts: Map<string, number>): Set<string> {
  const pieces = new Set([...chunkCounts.keys()].join(''))
  if (pieces.size > MAX_PIECES) throw new InputError(`A WordNet may use up to ${MAX_PIECES} different characters.`)
  for (const chunk of mostUseful(chunkCounts, (MAX_PIECES - pieces.size) * WHOLE_CHUNK_SHARE)) pieces.add(chunk)

  // A fragment must not cut a surrogate pair in two.
  const rare = [...chunkCounts].filter(([chunk]) => !pieces.has(chunk) && !/[\u{10000}-\u{10ffff}]/u.test(chunk))
  const step = Math.ceil(rare.length / FRAGMENT_SAMPLE)
  const fragments = new Map<string, number>()
  for (let at = 0; at < rare.length; at += step) {
    const [chunk, count] = rare[at]
    for (let start = 0; start < chunk.length - 1; start++) {
      const last = Math.min(chunk.length, start + MAX_FRAGMENT_LENGTH)
      for (let end = start + 2; end <= last; end++) tally(fragments, chunk.slice(start, end), count * step)
    }
  }
  for (const fragment of mostUseful(fragments, MAX_PIECES - pieces.size)) pieces.add(fragment)
  return pieces
}

/** Cuts a chunk into pieces, greedily: the whole remainder if that is a piece, and otherwise the longest fragment. */
function segment(chunk: string, pieces: Set<string>): string[] {
  const segments: string[] = []
  for (let start = 0, end = chunk.length; start < chunk.length; start = end, end = chunk.length) {
    if (!pieces.has(chunk.slice(start))) end = Math.min(end, start + MAX_FRAGMENT_LENGTH)
    while (!pieces.has(chunk.slice(start, end))) end--
    segments.push(chunk.slice(start, end))
  }
  return segments
}

/** Text `t` is the chunks whose ids are in `sequence[ends[t - 1] .. ends[t])`. */
function cutIntoChunks(texts: string[]) {
  const ids = new Map<string, number>()
  const counts: number[] = []
  // A chunk has a character or more. The part that is never written takes no memory.
  const sequence = new Uint32Array(sum(texts.map(({ length }) => length)))
  let end = 0
  const ends = texts.map((text) => {
    for (const chunk of text.match(CHUNK) ?? []) {
      let id = ids.get(chunk)
      if (id === undefined) {
        id = counts.push(0) - 1
        ids.set(chunk, id)
      }
      counts[id]++
      sequence[end++] = id
    }
    return end
  })
  return { chunks: [...ids.keys()], counts, sequence, ends }
}

/** The dictionary, commonest piece first, and the bytes that encode each chunk with it. */
function chooseCodes(chunks: string[], counts: number[]): { pieces: string[]; codesOfChunk: number[][] } {
  const chosen = choosePieces(new Map(chunks.map((chunk, id) => [chunk, counts[id]])))
  const segmentations = chunks.map((chunk) => segment(chunk, chosen))
  const uses = new Map<string, number>()
  for (const [id, segments] of segmentations.entries()) for (const piece of segments) tally(uses, piece, counts[id])
  const pieces = [...uses].sort((a, b) => b[1] - a[1]).map(([piece]) => piece)
  const codes = new Map(pieces.map((piece, id) => [piece, codeOf(id)]))
  return { pieces, codesOfChunk: segmentations.map((segments) => segments.flatMap((piece) => codes.get(piece) ?? [])) }
}

/** The shards of a `TextStore`, in which a text's id is its place in `texts`. */
export function packTexts(prefix: string, texts: string[], shardBytes: number): Shards {
  const { chunks, counts, sequence, ends } = cutIntoChunks(texts)
  const { pieces, codesOfChunk } = chooseCodes(chunks, counts)

  const shards: Shards = {}
  const firstIds: number[] = []
  const codes = new Uint8Array(sum(codesOfChunk.map(({ length }, chunk) => length * counts[chunk])))
  for (let id = 0, at = 0; id < texts.length; ) {
    const name = `${prefix}/${firstIds.length}`
    const starts = [0]
    let size = 0
    for (firstIds.push(id); id < texts.length && size + starts.length * OFFSET_BYTES < shardBytes; id++) {
      for (; at < ends[id]; at++) {
        const bytes = codesOfChunk[sequence[at]]
        for (let byte = 0; byte < bytes.length; byte++) codes[size++] = bytes[byte]
      }
      starts.push(size)
    }
    shards[name] = textsFormat.encode({ starts: new Uint32Array(starts), codes: codes.subarray(0, size) })
  }
  shards[`${prefix}/dictionary`] = dictionaryFormat.encode({
    longestTextBytes: texts.reduce((longest, text) => Math.max(longest, Buffer.byteLength(text)), 0),
    pieces: packStringList([...pieces, ' '.repeat(STRIDE)]),
    firstIds: new Uint32Array(firstIds),
  })
  return shards
}
