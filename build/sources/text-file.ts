/** The one place where files become text. */
import { isAscii } from 'node:buffer'
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { getSystemErrorMap } from 'node:util'
import { createGunzip } from 'node:zlib'
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'
import { windows1252fromString } from '@exodus/bytes/single-byte.js'
import { utf16fromString } from '@exodus/bytes/utf16.js'
import { InputError } from '../support/error.ts'

export const STANDARD_INPUT = '-'
/** Large enough that waiting for the disk costs little beside the work on each chunk. */
const CHUNK_BYTES = 1 << 18
const BYTE_ORDER_MARK = '\uFEFF'
const GZIP = /\.gz$/i
/** A chunk may begin inside a character, so replacement characters at its very start prove nothing. */
const FIRST_BAD_CHARACTER = /(?<!^\uFFFD*)\uFFFD/
/** What Windows-1252 makes of other encodings: a run of different accented letters, or the two bytes of a UTF-8 letter. */
const NOT_WESTERN = /(?:([^\0-\x7f])(?!\1)){5}|Ã[¡-ª¬-º¼-¿]|â€/
const LONGEST_UTF8_CHARACTER = 4

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252'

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

/**
 * Without a byte-order mark, the first character beyond ASCII tells: UTF-8 if it is valid as that, and otherwise
 * Windows-1252, in which Excel saves a CSV. Gives nothing while that character is incomplete.
 */
function encodingOf(bytes: Uint8Array): Encoding | undefined {
  const start = bytes.findIndex((byte) => byte > 0x7f)
  const first = bytes.subarray(start, start + LONGEST_UTF8_CHARACTER)
  const [character] = new TextDecoder('utf-8', { ignoreBOM: true }).decode(first, { stream: true })
  if (character === undefined) return undefined
  return Buffer.from(character).every((byte, at) => byte === first[at]) ? 'utf-8' : 'windows-1252'
}

export interface DecodingOptions {
  /** Reads a file without a byte-order mark as UTF-8, with U+FFFD for bytes that are not, and refuses none. */
  isLossy?: boolean
}

/** Text in pieces of any length, as it was saved. ASCII counts as UTF-8 until the file shows otherwise. */
export async function* readVerbatimChunks(
  path: string,
  { isLossy = false }: DecodingOptions = {},
): AsyncGenerator<{ text: string; encoding: Encoding }> {
  const decoderOf = (encoding: Encoding) => new TextDecoder(encoding, { fatal: !isLossy, ignoreBOM: true })
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let undecided: Buffer = Buffer.alloc(0)
  let isStart = true
  let line = 1

  const refuse = (text: string, at: number) => {
    const cause = 'this is not valid text. Save the file as UTF-8.'
    return faultAt(path, line + countLineEnds(text.slice(0, Math.max(at, 0))), cause)
  }
  const decode = (bytes: Buffer, stream: boolean) => {
    const encoding = (decoder?.encoding ?? 'utf-8') as Encoding
    let text: string
    try {
      text = decoder?.decode(bytes, { stream }) ?? bytes.toString()
    } catch {
      const garbled = new TextDecoder(encoding).decode(bytes)
      throw refuse(garbled, garbled.search(FIRST_BAD_CHARACTER))
    }
    if (text.includes('\0')) throw refuse(text, text.indexOf('\0'))
    if (encoding === 'windows-1252' && NOT_WESTERN.test(text)) throw refuse(text, text.search(NOT_WESTERN))
    line += countLineEnds(text)
    return { text, encoding }
  }

  for await (const chunk of readByteChunks(path)) {
    const bytes = undecided.length > 0 ? Buffer.concat([undecided, chunk]) : chunk
    if (!decoder && !isAscii(bytes)) {
      const encoding = (isStart && getBOMEncoding(bytes)) || (isLossy ? 'utf-8' : encodingOf(bytes))
      undecided = encoding ? Buffer.alloc(0) : bytes
      if (!encoding) continue
      decoder = decoderOf(encoding)
    }
    isStart = false
    yield decode(bytes, true)
  }
  decoder ??= decoderOf(undecided.length > 0 ? 'windows-1252' : 'utf-8')
  yield decode(undecided, false)
}

/** The bytes of text as a file in that encoding has them. */
export function encodeText(text: string, encoding: Encoding): Uint8Array {
  if (encoding === 'utf-8') return Buffer.from(text)
  if (encoding === 'utf-16le') return utf16fromString(text, 'uint8-le')
  if (encoding === 'utf-16be') return utf16fromString(text, 'uint8-be')
  try {
    return windows1252fromString(text)
  } catch {
    throw new InputError('The result has a letter that Windows-1252 lacks. Save the file as UTF-8.')
  }
}

/** Text in pieces of any length, with every line end as `\n` and no byte-order mark. */
export async function* readTextChunks(path: string, options?: DecodingOptions): AsyncGenerator<string> {
  let unwanted = BYTE_ORDER_MARK
  for await (const { text: chunk } of readVerbatimChunks(path, options)) {
    if (chunk === '') continue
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
export async function forEachLine(
  path: string,
  visit: (line: string, lineNumber: number) => void,
  options?: DecodingOptions,
): Promise<void> {
  let lineNumber = 1
  let unfinished = ''
  for await (const chunk of readTextChunks(path, options)) {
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
