/** A text as the encoder and the ranking read it: its words, numbers and ids, and the signs that change its meaning. */
import { termOf } from '../relevance/terms.ts'
import { type Token, tokenize } from '../text/tokenize.ts'

/** They end the reach of a word such as a negation, and mean nothing themselves. */
const PAUSE = ','
const STOP = '.'
export const isPunctuation = (term: string) => term === PAUSE || term === STOP

/** Signs between tokens that are terms of their own. */
const LONE_SIGNS = /[,;:&<>≤≥≠%+×÷→←\p{Sc}\p{Extended_Pictographic}]/gu
const PAUSES = ',;:'
/** Signs that make another name of the one before them: `F#`, `65+`, and a grade or blood group such as `B-`. */
const TRAILING_SIGNS = /(?:[+#♯♭]{1,2}|(?<=\b[A-Z]{1,2})[-−])(?![\p{L}\p{N}+#-])/uy
/** Matches at the start of a number that has a sign, and not at the second of a range. */
const SIGNED_NUMBER = /(?<=(?:^|[\s(])[-+−])\$?\d/y
/** Matches at the start of a number that follows another, with a dash or a star between spaces. */
const SECOND_OPERAND = /(?<=\d [-−*] )\d/y
const PRICE = /^\$\d/

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at
  return pattern.exec(text)?.[0] ?? ''
}

function add(terms: string[], term: string) {
  const isIdle = isPunctuation(term) && isPunctuation(terms.at(-1) ?? STOP)
  if (!isIdle) terms.push(term)
}

function addSigns(terms: string[], between: string) {
  for (const sign of between.match(LONE_SIGNS) ?? []) add(terms, PAUSES.includes(sign) ? PAUSE : sign)
}

/** Adds a token with the signs that cling to it, and gives where they end. */
function addToken(terms: string[], text: string, token: Token, sign: string): number {
  if (token.kind === 'stop') {
    add(terms, STOP)
    return token.end
  }
  let term = termOf(text, token)
  if (token.kind === 'opaque' && PRICE.test(term)) {
    terms.push(term[0])
    term = term.slice(1)
  }
  const trailing = text[token.end] === ' ' ? '' : matchAt(TRAILING_SIGNS, text, token.end)
  terms.push(sign || trailing ? (sign + term + trailing).replace('−', '-') : term)
  return token.end + trailing.length
}

/** `Is F# under -$5?` gives `is`, `f#`, `under`, `$` and `-5`. */
export function termsOf(text: string): string[] {
  const terms: string[] = []
  let end = 0
  for (const token of tokenize(text)) {
    const sign = token.kind === 'opaque' && matchAt(SIGNED_NUMBER, text, token.start) ? text[token.start - 1] : ''
    const start = token.start - sign.length
    if (start > end + Number(text[end] === ' ')) addSigns(terms, text.slice(end, start))
    if (token.kind === 'opaque' && matchAt(SECOND_OPERAND, text, start)) terms.push(text[start - 2].replace('−', '-'))
    end = addToken(terms, text, token, sign)
  }
  if (end < text.length) addSigns(terms, text.slice(end))
  if (isPunctuation(terms.at(-1) ?? '')) terms.pop()
  return terms
}
