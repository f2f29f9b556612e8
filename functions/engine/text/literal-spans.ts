/** Finds the stretches of a text that are not prose although they may hold spaces: code, templates, JSON and markup. */

export interface Span {
  start: number
  end: number
  /** Whether it stands between words, as most HTML tags do. Any other span is one token with the letters that it touches. */
  isBetweenWords: boolean
}

/** Braces with up to `depth` more pairs inside. Deeper JSON is found piece by piece. */
const braces = (depth: number): string =>
  depth === 0 ? String.raw`\{[^{}]*\}` : String.raw`\{[^{}]*(?:${braces(depth - 1)}[^{}]*)*\}`

const ATTRIBUTE_VALUE = String.raw`"[^"<\n]*"|'[^'<\n]*'`

/** Backticks that are further apart than this on a line are strays, and must not hide the prose between them. */
const LONGEST_INLINE_CODE = 2000

/** No pattern reads past the next opening of its own kind, so a text of unclosed ones takes linear time. */
const LITERALS = [
  // A fence runs to its end, or to the text's. Tildes are also a flourish in chat, so they must have the line to themselves.
  String.raw`(?<=(?:^|\n) {0,3})(?<fence>\x60\x60\x60|~~~(?=~*[\w+-]*[ \r]*\n))[\x60~]*[^]*?(?:\k<fence>+|$)`,
  String.raw`\x60\x60\x60[^]*?\x60\x60\x60`,
  // Two backticks also open a quotation that two apostrophes close, so only a short span may have those.
  String.raw`\x60\x60(?:[^\n]{1,200}?|(?:(?!'')[^\n]){1,${LONGEST_INLINE_CODE}}?)\x60\x60`,
  // After a letter, a backtick stands for an apostrophe.
  String.raw`(?<![\p{L}\x60])\x60[^\x60\n]{1,${LONGEST_INLINE_CODE}}\x60`,
  braces(3),
  String.raw`\[\[[^[\]]*\]\]`,
  '<[%?!][^<>]*>',
  String.raw`<(?<element>code|pre|script|style|kbd|samp|tt)\b[^<]*(?:<(?!/?\k<element>)[^<]*)*</\k<element>>`,
  String.raw`</?(?<tag>[a-zA-Z][\w:-]*)(?:\s+[\w:@.-]+(?:=(?:${ATTRIBUTE_VALUE}|[^\s<>"']+))?)*\s*/?>`,
  `=(?:${ATTRIBUTE_VALUE})`,
  // A JSON key.
  String.raw`"[^"\n]{1,64}"(?=:)`,
  // A word that is hyphenated at the end of a line, perhaps in a quoted e-mail.
  String.raw`(?<=\p{L})[-\u2010\u00ad][ \t]*\r?\n[ \t>]*(?=\p{L})`,
]
const LITERAL = new RegExp(LITERALS.join('|'), 'gu')

const SIGNS = /[`~{<=]|\[\[|":|[-\u2010\u00ad][ \t]*\r?\n/
const STYLING_TAG = /^(?:a|b|i|u|s|em|strong|span|mark|font|sub|sup|wbr)$/i
const ENDS_IN_LETTER = /\p{L}$/u
const STARTS_WITH_LETTER = /^\p{L}/u

/** A quick test, which most texts fail. Without spans, each run between spaces is tokenized by itself. */
export const mayHaveSpans = (text: string) => SIGNS.test(text)

export function findLiteralSpans(text: string): Span[] {
  if (!mayHaveSpans(text)) return []
  return Array.from(text.matchAll(LITERAL), ({ 0: span, index: start, groups }) => {
    const end = start + span.length
    const stylesPartOfWord =
      STYLING_TAG.test(groups?.tag ?? '') &&
      ENDS_IN_LETTER.test(text.charAt(start - 1)) &&
      STARTS_WITH_LETTER.test(text.charAt(end))
    return { start, end, isBetweenWords: groups?.tag !== undefined && !stylesPartOfWord }
  })
}
