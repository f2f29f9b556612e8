/** The one tokenizer of the build and the edge. It cuts text at white space into chunks, and chunks into tokens. */

/** Stored in every shard. It rises when the same text would give other keys. */
export const TOKENIZER_VERSION = 1
/** From this version on, a stored word still has the key that it was stored under. Older shards are refused. */
export const OLDEST_COMPATIBLE_TOKENIZER = 1
export const MAX_WORD_LENGTH = 64

export interface Token {
  /** `word`: letters of a language. `opaque`: a link, address, handle, number, id or code. `stop`: a sentence's end. */
  kind: 'word' | 'opaque' | 'stop'
  start: number
  end: number
  /** For a word, the form in which models store it. */
  key: string
}

const NEWLINE = 10
const SPACE = 32
const WIDE_SPACE = /\s/

const LETTERS = String.raw`\p{L}[\p{L}\p{M}\u200c\u200d]*`
const WORD = `${LETTERS}(?:['’]${LETTERS})*`
const STOPS = '[.!?…。！？؟।]+'

/** Signs of a link, address, path, option or code, which make a whole chunk opaque. */
const TECHNICAL = /[/\\=_`{}|]|[\p{L}\p{N}](?:@[\p{L}\p{N}]|\(\S*\)|\[|::|->)|<\p{L}|^\W?(?:--|\.)\p{L}|www\./u
const FINAL_STOPS = new RegExp(`${STOPS}$`, 'u')
/** A sentence's end, or a run of letters and digits with the signs that can belong to a handle, id or domain. */
const PIECE = new RegExp(
  String.raw`(${STOPS})|&[a-z]+;|:[a-z]+:|[@#$%]?[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}\u200c\u200d]|(?:[-.:&+'’\u00ad]|[*#$%]+)(?=[\p{L}\p{N}]))*`,
  'gu',
)
const NOT_PROSE = /[\p{N}@#$%.:&+*\u00ad]/u
const NOT_ASCII = /[^ -~]/
const WORDS = new RegExp(WORD, 'gu')

/** Lower case, composed accents and a straight apostrophe. */
export const keyOf = (word: string): string =>
  NOT_ASCII.test(word) ? word.toLowerCase().normalize('NFC').replaceAll('’', "'") : word.toLowerCase()

const isSpace = (unit: number) => unit <= SPACE || (unit >= 0x80 && WIDE_SPACE.test(String.fromCharCode(unit)))
const isLowerAscii = (unit: number) => unit >= 97 && unit <= 122
const isUpperAscii = (unit: number) => unit >= 65 && unit <= 90

const unkeyed = (kind: 'opaque' | 'stop', start: number, end: number): Token => ({ kind, start, end, key: '' })

/** Adds the commonest chunk without a regular expression: an ASCII word, and perhaps one punctuation mark. */
function addPlainChunk(tokens: Token[], text: string, start: number, end: number): boolean {
  let hasUpperCase = false
  let at = start
  for (; at < end; at++) {
    const unit = text.charCodeAt(at)
    if (isLowerAscii(unit)) continue
    if (isUpperAscii(unit)) hasUpperCase = true
    else if (text[at] !== "'" || at === start || at + 1 === end || !isLowerAscii(text.charCodeAt(at + 1))) break
  }
  if (at === start || at < end - 1) return false
  const endsSentence = at < end && '.!?'.includes(text[at])
  if (at < end && !endsSentence && !',;:'.includes(text[at])) return false

  const word = text.slice(start, at)
  tokens.push({ kind: 'word', start, end: at, key: hasUpperCase ? word.toLowerCase() : word })
  if (endsSentence) tokens.push(unkeyed('stop', at, end))
  return true
}

function addChunk(tokens: Token[], chunk: string, offset: number) {
  if (TECHNICAL.test(chunk)) {
    const length = chunk.replace(FINAL_STOPS, '').length
    tokens.push(unkeyed('opaque', offset, offset + length))
    if (length < chunk.length) tokens.push(unkeyed('stop', offset + length, offset + chunk.length))
    return
  }
  for (let piece = PIECE.exec(chunk); piece; piece = PIECE.exec(chunk)) {
    const [text, stops] = piece
    const start = offset + piece.index
    if (stops || NOT_PROSE.test(text)) {
      tokens.push(unkeyed(stops ? 'stop' : 'opaque', start, start + text.length))
      continue
    }
    for (let word = WORDS.exec(text); word; word = WORDS.exec(text)) {
      tokens.push({ kind: 'word', start: start + word.index, end: start + WORDS.lastIndex, key: keyOf(word[0]) })
    }
  }
}

/** The end of the Markdown code span or block whose first backtick is at `start`, or 0 if nothing closes it. */
function endOfCode(text: string, start: number): number {
  const fence = text.startsWith('```', start) ? '```' : '`'
  const close = text.indexOf(fence, start + fence.length)
  if (close < 0 || (fence === '`' && text.slice(start, close).includes('\n'))) return 0
  return close + fence.length
}

/** The end of the chunk at `start`. A code span that opens in it belongs to it, spaces and all. */
function endOfChunk(text: string, start: number): number {
  let at = start
  while (at < text.length && !isSpace(text.charCodeAt(at))) {
    // After a letter, a backtick stands for an apostrophe.
    const opensCode = text[at] === '`' && (at === start || !isLowerAscii(text.charCodeAt(at - 1) | SPACE))
    at = (opensCode && endOfCode(text, at)) || at + 1
  }
  return at
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = []
  for (let start = 0; start < text.length; ) {
    const unit = text.charCodeAt(start)
    if (isSpace(unit)) {
      if (unit === NEWLINE) tokens.push(unkeyed('stop', start, start + 1))
      start++
      continue
    }
    const end = endOfChunk(text, start)
    if (end - start > MAX_WORD_LENGTH) tokens.push(unkeyed('opaque', start, end))
    else if (!addPlainChunk(tokens, text, start, end)) addChunk(tokens, text.slice(start, end), start)
    start = end
  }
  return tokens
}

/** The keys of a text's words, in order. */
export function wordsOf(text: string): string[] {
  const words: string[] = []
  for (const token of tokenize(text)) if (token.kind === 'word') words.push(token.key)
  return words
}

const ONE_WORD = new RegExp(`^${WORD}$`, 'u')

/** Whether the tokenizer would give `text` as a single word. */
export const isWord = (text: string): boolean => text.length <= MAX_WORD_LENGTH && ONE_WORD.test(text)
