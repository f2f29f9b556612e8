/** Names have digits and marks that words lack, and people space and mark them as they please. So they are compared by keys. */
import { withoutAccents } from './letters.ts'
import { APOSTROPHES, keyOf, MAX_WORD_LENGTH, tokenize } from './tokenize.ts'

/** A word, a number or a code. */
export interface Part {
  readonly start: number
  readonly end: number
  readonly written: string
  readonly key: string
}

const RUN = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}]*`
/** Runs with marks between them, and signs such as those of `C++`. */
const COMPOUND = new RegExp(
  String.raw`${RUN}(?:(?:[-&.${APOSTROPHES}]|(?<=\d)[,/](?=\d))${RUN})*(?:[+#]+(?![\p{L}\p{N}]))?`,
  'gu',
)
const DIGIT = /\d/
/** A compound with a whole word in it, such as `12-cup`, is no code. */
const HAS_WORD = /(?:^|-)\p{L}{4,}(?:-|$)|^[\d.]+-\p{L}{3}$/u
const PLAIN = /^[a-z0-9]*$/
const MARKS = /[^\p{L}\p{M}\p{N}+#]+/gu

export const hasDigit = (text: string) => DIGIT.test(text)

/** Lower case, without accents, spaces or marks. Numbers stay apart, since `1.5` is not `15`. */
export function squash(text: string): string {
  const lower = text.toLowerCase()
  if (PLAIN.test(lower)) return lower
  const bare = withoutAccents(keyOf(text)).normalize('NFC')
  return bare.replace(MARKS, (marks, at) =>
    hasDigit(bare.charAt(at - 1)) && hasDigit(bare.charAt(at + marks.length)) ? '.' : '',
  )
}

/** The key of two texts, one after the other. */
export const joinKeys = (first: string, second: string) =>
  hasDigit(first.slice(-1)) && hasDigit(second[0]) ? `${first}.${second}` : first + second

/** The parts of a name, which stands at `offset` in its text. */
export function partsOfName(name: string, offset = 0): Part[] {
  const parts: Part[] = []
  for (const { 0: compound, index } of name.matchAll(COMPOUND)) {
    let start = offset + index
    for (const written of hasDigit(compound) && !HAS_WORD.test(compound) ? [compound] : compound.split('-')) {
      if (written.length <= MAX_WORD_LENGTH)
        parts.push({ start, end: start + written.length, written, key: squash(written) })
      start += written.length + 1
    }
  }
  return parts
}

/** An opaque token that is no link, address, handle, path or piece of code. */
const MAY_BE_NAME = new RegExp(
  String.raw`^(?!.*[\p{L}\d]\.\p{L}{2})[\p{L}\p{N}][-\p{L}\p{M}\p{N}&+.,${APOSTROPHES}]*$`,
  'u',
)
const MAY_BE_INSIDE_NAME = /^(?:[ \u00a0]{1,2}|-|[ ]?[&+][ ]?|\. |['’"] )$/

/** The parts of a message, in stretches that a name could span. */
export function stretchesOf(text: string): Part[][] {
  const stretches: Part[][] = []
  let last: Part | undefined
  for (const { kind, start, end } of tokenize(text)) {
    const written = text.slice(start, end + Number(kind !== 'stop' && /^[+#]$/.test(text.charAt(end))))
    if (kind === 'stop' || (kind === 'opaque' && !MAY_BE_NAME.test(written))) continue
    const signs = /[+#]$/.test(written) ? /^[+#]*(?![\p{L}\p{N}])/u.exec(text.slice(end, end + 4))?.[0] : ''
    for (const part of partsOfName(text.slice(start, end) + (signs ?? ''), start)) {
      if (!last || !MAY_BE_INSIDE_NAME.test(text.slice(last.end, part.start))) stretches.push([])
      stretches[stretches.length - 1].push(part)
      last = part
    }
  }
  return stretches
}

const RUNS = /[\d.]+|[+#]+|[^\d.+#]+/g
const NOT_LETTERS = /[\d.]+|[+#]+/g
/** In so few letters, another letter makes another model or size. Beside digits, one more. */
const LONGEST_FIXED_RUN = 2

/** A text with each two neighbouring letters swapped in turn. */
export function swapsOf(text: string): string[] {
  const swaps: string[] = []
  for (let at = 1; at < text.length; at++) {
    if (text[at] !== text[at - 1] && !hasDigit(text[at - 1] + text[at]))
      swaps.push(text.slice(0, at - 1) + text[at] + text[at - 1] + text.slice(at + 1))
  }
  return swaps
}

/**
 * Whether a key that is near a name's may be a slip for it, and not the name of something else. Its digits must be the
 * name's, and a short run of letters may only have two of them swapped.
 */
export function mayBeSlipOf(typed: string, parts: readonly string[]): boolean {
  const key = parts.reduce(joinKeys)
  if (String(typed.match(NOT_LETTERS)) !== String(key.match(NOT_LETTERS))) return false
  const runs = parts.flatMap((part) => part.match(RUNS) ?? [])
  return runs.every((run, at) => {
    const [before, after] = [runs[at - 1] ?? '', runs[at + 1] ?? '']
    const isBesideDigits = hasDigit(before + after)
    if (!hasDigit(run) && run.length > LONGEST_FIXED_RUN + Number(isBesideDigits)) return true
    // With the numbers or the ends beside it, a letter that was added shows too.
    const [left, right] = [before, after].map((side) => (side === '' ? ' ' : hasDigit(side) ? side : ''))
    const forms = hasDigit(run) ? [run] : [run, ...swapsOf(run)]
    const [head, tail] = hasDigit(run) ? [left.replace(/\S+/, ''), right.replace(/\S+/, '')] : [left, right]
    return forms.some((form) => ` ${typed} `.includes(head + form + tail))
  })
}
