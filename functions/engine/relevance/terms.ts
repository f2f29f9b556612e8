import { keyOf, type Token } from '../text/tokenize.ts'

/** More than any language stacks on one letter: the limit of Unicode's stream-safe text format is 30. */
const OVERLONG_MARKS = /\p{M}{31}/u

/** `keyOf` for a text of any length. Normalizing sorts a run of combining marks in quadratic time, so it skips a long run. */
export const keyOfText = (text: string) => (OVERLONG_MARKS.test(text) ? text.toLowerCase() : keyOf(text))

/** In a caller's own documents, a number, an id or a link is a term like any word. */
export const termOf = (text: string, { kind, key, start, end }: Token) =>
  kind === 'word' ? key : keyOfText(text.slice(start, end))

/** Numbers terms in the order of their first appearance. */
export class TermNumbers {
  readonly terms: string[] = []
  readonly #numbers = new Map<string, number>()

  of(term: string): number {
    let number = this.#numbers.get(term)
    if (number === undefined) {
      number = this.terms.push(term) - 1
      this.#numbers.set(term, number)
    }
    return number
  }
}

/** In the order of first appearance. */
export function countEach<Term>(terms: Iterable<Term>): Map<Term, number> {
  const counts = new Map<Term, number>()
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  return counts
}
