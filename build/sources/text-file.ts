/** The one place where files become text. */
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { getSystemErrorMap } from 'node:util'
import { createGunzip } from 'node:zlib'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { InputError } from '../support/error.ts'

export const STANDARD_INPUT = '-'
const CHUNK_BYTES = 1 << 18
const BYTE_ORDER_MARK = '\uFEFF'
const GZIP = /\.gz$/i
/** A chunk may begin inside a character, so replacement characters at its very start prove nothing. */
const FIRST_BAD_CHARACTER = /(?<!^\uFFFD*)\uFFFD/

export const displayName = (path: string) => (path === STANDARD_INPUT ? 'standard input' : path)

/** A fault in a file, as `path, line 3: cause`. */
export const faultAt = (path: string, line: number, cause: string) =>
  new InputError(`${displayName(path)}, line ${line}: ${cause}`)

export const isGzip = (path: string) => GZIP.test(path)

/** In lower case, without the dot and without `.gz`: `csv` for `Chats.CSV.gz`. */
export const extensionOf = (path: string) =>
  path
    .replace(GZIP, '')
    .match(/\.(\w+)$/)?.[1]
    .toLowerCase() ?? ''

/** The bytes of a file or of standard input (`-`). A `.gz` file is unpacked. */
export async function* readByteChunks(path: string): AsyncGenerator<Buffer> {
  const stored = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES })
  try {
    // An error anywhere in a pipeline reaches the reader of its last stream.
    yield* isGzip(path) ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stored
  } catch (error) {
    const { errno = 0, syscall, message } = error as NodeJS.ErrnoException
    const cause = syscall ? getSystemErrorMap().get(errno)?.[1] : `it is not a whole gzip file (${message})`
    throw new InputError(`Could not read ${displayName(path)}: ${cause ?? message}.`)
  }
}

export function countLineEnds(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

/** Text in pieces of any length, as it was saved. It is UTF-8, or UTF-16 where a byte-order mark says so. */
export async function* readVerbatimChunks(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined
  let line = 1

  const refuse = (text: string, at: number) => {
    const cause = 'this is not valid text. Save the file as UTF-8.'
    return faultAt(path, line + countLineEnds(text.slice(0, Math.max(at, 0))), cause)
  }
  const decode = (bytes: Uint8Array, stream: boolean) => {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true, ignoreBOM: true })
    try {
      return decoder.decode(bytes, { stream })
    } catch {
      const garbled = new TextDecoder(decoder.encoding).decode(bytes)
      throw refuse(garbled, garbled.search(FIRST_BAD_CHARACTER))
    }
  }

  for await (const bytes of readByteChunks(path)) {
    const text = decode(bytes, true)
    if (text.includes('\0')) throw refuse(text, text.indexOf('\0'))
    line += countLineEnds(text)
    if (text) yield text
  }
  decode(new Uint8Array(), false)
}

/** Text in pieces of any length, with every line end as `\n` and no byte-order mark. */
export async function* readTextChunks(path: string): AsyncGenerator<string> {
  let unwanted = BYTE_ORDER_MARK
  for await (const chunk of readVerbatimChunks(path)) {
    const text = chunk[0] === unwanted ? chunk.slice(1) : chunk
    unwanted = chunk.endsWith('\r') ? '\n' : ''
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  }
}

export async function readText(path: string): Promise<string> {
  let text = ''
  for await (const chunk of readTextChunks(path)) text += chunk
  return text
}

/** Streams a file's lines, blank ones too. The first has the number 1. */
export async function forEachLine(path: string, visit: (line: string, lineNumber: number) => void): Promise<void> {
  let lineNumber = 1
  let unfinished = ''
  for await (const chunk of readTextChunks(path)) {
    const lines = chunk.split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    for (const line of lines) visit(line, lineNumber++)
  }
  if (unfinished) visit(unfinished, lineNumber)
}

export async function readJson(path: string): Promise<unknown> {
  const text = await readText(path)
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new InputError(`${displayName(path)} is not valid JSON: ${(error as Error).message}`)
  }
}
