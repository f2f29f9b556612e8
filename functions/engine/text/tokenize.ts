/** The one tokenizer of the build and the edge. It cuts text at white space into chunks, and chunks into tokens. */
import { findLiteralSpans } from './literal-spans.ts'

/** Stored in every shard. It rises when the same text would give other keys. */
export const TOKENIZER_VERSION = 2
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
/** JavaScript counts the zero-width no-break space as white space, though it stands inside words. */
const WIDE_SPACE = /[^\S\ufeff]/

/** What people and their keyboards write for an apostrophe. */
export const APOSTROPHES = "'’‘´′＇"
const ODD_APOSTROPHES = new RegExp(`[${APOSTROPHES.slice(1)}]`, 'g')
const LETTERS = String.raw`\p{L}[\p{L}\p{M}\u200c\u200d]*`
const WORD = `${LETTERS}(?:[${APOSTROPHES}]${LETTERS})*`
const STOPS = '[.!?…。！？؟।]+'

/** Signs of a link, address, path, option or code. */
const TECHNICAL = /[/\\=_`{}|]|[\p{L}\p{N}](?:@[\p{L}\p{N}]|\(\S*\)|\[|::|->)|<\p{L}|^\W?(?:--|\.)\p{L}|www\./u
const ESCAPED_LETTER = String.raw`&(?:amp;)*(?!(?:amp|quot|[lr]dquo|lt|gt|nbsp);)#?\w+;`
/** Signs that some of a word's letters are not written as letters, so that the rest are only pieces of it. */
const DAMAGED = [
  String.raw`\p{L}${ESCAPED_LETTER}|${ESCAPED_LETTER}\p{L}`,
  // Bytes that could not be decoded, and UTF-8 that was read as Windows-1252.
  String.raw`\ufffd|[ÂÃ][\u0080-\u00bf]|â[€\u0080]`,
  // A currency sign for a last letter.
  String.raw`\p{L}{2}\p{Sc}(?!\d)`,
  // Letters in brackets, as in a menu or an altered quotation.
  String.raw`[[(]\p{L}+[\])]\p{L}`,
]
const OPAQUE_CHUNK = new RegExp([TECHNICAL.source, ...DAMAGED].join('|'), 'u')
const FINAL_STOPS = new RegExp(`${STOPS}$`, 'u')

/** Between letters, these make one token that is no word: an id, a domain, a masked word, or a word with a fault in it. */
const GLUE = [
  '[.:&+]',
  String.raw`[*#$%·\p{Cf}\p{Cc}\p{Co}\p{Sc}]+`,
  `[${APOSTROPHES}]{2,}`,
  String.raw`;(?=\p{L}{1,2}(?!\p{L}))`,
].join('|')
/** A sentence's end, or a run of letters and digits with the signs that can belong to a word, handle, id or domain. */
const PIECE = new RegExp(
  String.raw`(${STOPS})|&#?\w+;|:[a-z]+:|[@#$%]?[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}\u200c\u200d]|(?![\u200c\u200d])(?:[-${APOSTROPHES}]|${GLUE})(?=[\p{L}\p{N}]))*`,
  'gu',
)
const PROSE = new RegExp(`^${WORD}(?:-${WORD})*$`, 'u')
const NOT_ASCII = /[^ -~]/
const WORDS = new RegExp(WORD, 'gu')

/** Lower case, composed accents and a straight apostrophe. */
export const keyOf = (word: string): string =>
  NOT_ASCII.test(word) ? word.toLowerCase().normalize('NFC').replace(ODD_APOSTROPHES, "'") : word.toLowerCase()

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

function addOpaque(tokens: Token[], chunk: string, offset: number) {
  const length = chunk.length - (FINAL_STOPS.exec(chunk.slice(-MAX_WORD_LENGTH))?.[0].length ?? 0)
  if (length > 0) tokens.push(unkeyed('opaque', offset, offset + length))
  if (length < chunk.length) tokens.push(unkeyed('stop', offset + length, offset + chunk.length))
}

function addChunk(tokens: Token[], chunk: string, offset: number) {
  if (OPAQUE_CHUNK.test(chunk)) return addOpaque(tokens, chunk, offset)
  for (let piece = PIECE.exec(chunk); piece; piece = PIECE.exec(chunk)) {
    const [text, stops] = piece
    const start = offset + piece.index
    if (stops || !PROSE.test(text)) {
      tokens.push(unkeyed(stops ? 'stop' : 'opaque', start, start + text.length))
      continue
    }
    for (let word = WORDS.exec(text); word; word = WORDS.exec(text)) {
      tokens.push({ kind: 'word', start: start + word.index, end: start + WORDS.lastIndex, key: keyOf(word[0]) })
    }
  }
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = []
  const spans = findLiteralSpans(text).reverse()
  let span = spans.pop()
  for (let start = 0, end = 0; start < text.length; start = end) {
    if (start === span?.start && span.isBetweenWords) {
      end = span.end
      tokens.push(unkeyed('opaque', start, end))
      span = spans.pop()
      continue
    }

    let hasSpan = false
    for (;;) {
      const limit = span ? span.start : text.length
      while (end < limit && !isSpace(text.charCodeAt(end))) end++
      if (end !== span?.start || span.isBetweenWords) break
      hasSpan = true
      end = span.end
      span = spans.pop()
    }

    if (end === start) {
      if (text.charCodeAt(end++) === NEWLINE) tokens.push(unkeyed('stop', start, end))
    } else if (hasSpan) addOpaque(tokens, text.slice(start, end), start)
    else if (end - start > MAX_WORD_LENGTH) tokens.push(unkeyed('opaque', start, end))
    else if (!addPlainChunk(tokens, text, start, end)) addChunk(tokens, text.slice(start, end), start)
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
