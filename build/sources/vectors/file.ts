/** Vector files. The extension tells the format: `.bin` is word2vec binary, `.json` wink-nlp, any other is text. */
import { createWriteStream } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { PassThrough } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import type { Advance } from '../../support/progress.ts'
import { extensionOf, isGzip } from '../text-file.ts'
import { encodeBinaryRow, readBinaryVectors } from './binary.ts'
import { type Embeddings, rowOf } from './embeddings.ts'
import { encodeTextRow, readTextVectors } from './text.ts'
import { readWinkVectors } from './wink.ts'

const ROWS_PER_WRITE = 512

export function readVectors(path: string, advance?: Advance): Promise<Embeddings> {
  const extension = extensionOf(path)
  if (extension === 'bin') return readBinaryVectors(path)
  return extension === 'json' ? readWinkVectors(path, advance) : readTextVectors(path)
}

/** Other tools end a key at its first space, so phrases are written as word2vec writes them: `new_york`. */
const writtenKey = (word: string) => word.replace(/[ \t\n\r]/g, '_')

function* encodeFile(embeddings: Embeddings, encodeRow: typeof encodeTextRow): Generator<Uint8Array> {
  const { words, dimensions } = embeddings
  yield Buffer.from(`${words.length} ${dimensions}\n`)
  for (let first = 0; first < words.length; first += ROWS_PER_WRITE) {
    const batch = words.slice(first, first + ROWS_PER_WRITE)
    yield Buffer.concat(batch.flatMap((word, at) => encodeRow(writtenKey(word), rowOf(embeddings, first + at))))
  }
}

/** The file appears by one rename, so an earlier one is never left half overwritten. */
export async function writeVectors(path: string, embeddings: Embeddings): Promise<void> {
  const content = encodeFile(embeddings, extensionOf(path) === 'bin' ? encodeBinaryRow : encodeTextRow)
  const draft = `${path}.part-${process.pid}`
  try {
    await pipeline(content, isGzip(path) ? createGzip() : new PassThrough(), createWriteStream(draft))
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
}
