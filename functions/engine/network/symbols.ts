/** The rows of a network that are not words. The trainer and the edge must turn text into the same symbols. */
import { NOT_FOUND } from '../structures/string-table.ts'
import type { Token } from '../text/tokenize.ts'

/** The start or the end of a message. */
export const EDGE = 0
export const FULL_STOP = 1
export const QUESTION_MARK = 2
export const EXCLAMATION_MARK = 3
// Of several marks in one gap, the one with the lowest row stands for all.
export const COMMA = 4
export const COLON = 5
export const OPENING_BRACKET = 6
export const CLOSING_BRACKET = 7
export const DASH = 8
export const HYPHEN = 9
export const AMPERSAND = 10
export const QUOTE = 11
/** Rows from here on are predicted. Those before it are only ever context. */
export const FIRST_PREDICTED = 12
export const NUMBER = 12
/** A link, address, handle, id or code. */
export const OPAQUE = 13
/** A word that is not known to be right: mostly a name or a typo. */
export const UNKNOWN = 14
/** A right word that has no row of its own. */
export const RARE = 15
export const FIRST_WORD = 16

/** What the rows above are called in a network's table of words. No word has such a key. */
export const SYMBOL_NAMES = '<edge> . ? ! , : ( ) -- - & " <number> <opaque> <unknown> <rare>'.split(' ')

const MARKS = new Map(
  Object.entries({
    ',،、，': COMMA,
    ':;': COLON,
    '([': OPENING_BRACKET,
    ')]': CLOSING_BRACKET,
    '-–—': DASH,
    '&': AMPERSAND,
    '"“”„«»': QUOTE,
  }).flatMap(([marks, symbol]) => Array.from(marks, (mark) => [mark.charCodeAt(0), symbol] as const)),
)
const SPACE = 32

const isDigit = (unit: number) => unit >= 48 && unit <= 57

/** The symbol of a token that is not a word. */
export function symbolOfToken(text: string, { kind, start, end }: Pick<Token, 'kind' | 'start' | 'end'>): number {
  if (kind === 'opaque') return isDigit(text.charCodeAt(text[start] === '$' ? start + 1 : start)) ? NUMBER : OPAQUE
  const mark = text[end - 1]
  if ('?？؟'.includes(mark)) return QUESTION_MARK
  return '!！'.includes(mark) ? EXCLAMATION_MARK : FULL_STOP
}

/** The symbol of the punctuation in `text[from .. to)`, which lies between two tokens, or `NOT_FOUND`. */
export function symbolOfGap(text: string, from: number, to: number): number {
  if (to - from === 1 && text[from] === '-') return HYPHEN
  let symbol = NOT_FOUND
  for (let at = from; at < to; at++) {
    const unit = text.charCodeAt(at)
    const mark = unit === SPACE ? undefined : MARKS.get(unit)
    if (mark !== undefined && (symbol === NOT_FOUND || mark < symbol)) symbol = mark
  }
  return symbol
}
