/** word2vec binary: a header line, then each word, a space and its little-endian floats. A line end may follow. */
import { InputError } from '../../support/error.ts'
import { readByteChunks } from '../text-file.ts'
import { type Embeddings, EmbeddingsBuilder } from './embeddings.ts'
import { checkBrokenKeys, checkRowCount, parseHeader } from './header.ts'

const SPACE = 0x20
const LINE_END = 0x0a

const bytesOf = (row: Float32Array) => new Uint8Array(row.buffer, row.byteOffset, row.byteLength)

/** Adds the whole rows at the start of `bytes`, and gives the bytes left over. */
function addRows(path: string, rows: EmbeddingsBuilder, bytes: Buffer): Buffer {
  const rowBytes = rows.dimensions * Float32Array.BYTES_PER_ELEMENT
  let start = 0
  while (true) {
    const space = bytes.indexOf(SPACE, start)
    if (space < 0 || space + rowBytes >= bytes.length) return bytes.subarray(start)
    const key = bytes.subarray(bytes[start] === LINE_END ? start + 1 : start, space)
    const row = rows.add(key.toString())
    start = space + 1 + rowBytes
    bytesOf(row).set(bytes.subarray(space + 1, start))
    if (!row.every(Number.isFinite)) {
      throw new InputError(`${path}, vector ${rows.added}: this is not a word and ${row.length} numbers.`)
    }
  }
}

export async function readBinaryVectors(path: string): Promise<Embeddings> {
  let header: ReturnType<typeof parseHeader>
  let rows: EmbeddingsBuilder | undefined
  let rest: Buffer = Buffer.alloc(0)
  for await (const chunk of readByteChunks(path)) {
    rest = Buffer.concat([rest, chunk])
    if (!rows) {
      const headerEnd = rest.indexOf(LINE_END) + 1
      header = parseHeader(rest.toString('latin1', 0, headerEnd))
      if (!header) break
      rows = new EmbeddingsBuilder(header.dimensions)
      rest = rest.subarray(headerEnd)
    }
    rest = addRows(path, rows, rest)
  }
  if (!header || !rows) {
    throw new InputError(`${path} is not in word2vec's binary format. For fastText, give the .vec file.`)
  }
  checkRowCount(path, header.rows, rows.added)
  checkBrokenKeys(path, rows.brokenKeys, rows.added)
  if (rest.toString().trim()) throw new InputError(`${path} has stray bytes at its end. If it is text, name it .txt.`)
  return rows.finish()
}

export const encodeBinaryRow = (key: string, row: Float32Array): Uint8Array[] => [Buffer.from(`${key} `), bytesOf(row)]
