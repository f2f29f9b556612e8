/** Replacements that always apply, of words or phrases, whatever their case and however wide their spaces. */
import { charactersOf, ListCache } from '../../structures/list-cache.ts'
import { apostropheOf, restyle } from '../../text/casing.ts'
import { keyOf, tokenize } from '../../text/tokenize.ts'
import type { Budget } from '../budget.ts'
import { applyCorrections, type Corrected, type Correction, type CorrectOptions, type Span } from '../correction.ts'
import { Draft, FOR_GOOD } from '../edits/draft.ts'

/** A token or a mark. Its key begins with a space if it follows one. */
export interface Piece extends Span {
  key: string
}

const MARK = /\S/gu

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = []
  let read = 0
  const add = (start: number, end: number) => {
    pieces.push({ start, end, key: (start > read ? ' ' : '') + keyOf(text.slice(start, end)) })
    read = end
  }
  const addMarks = (from: number, to: number) => {
    if (to - from > Number(text[from] === ' '))
      for (const { 0: mark, index } of text.slice(from, to).matchAll(MARK))
        add(from + index, from + index + mark.length)
  }
  for (const { start, end } of tokenize(text)) {
    addMarks(read, start)
    add(start, end)
  }
  addMarks(read, text.length)
  return pieces
}

interface Rule {
  readonly from: string
  readonly to: string
}

/** Of a trie of pieces. */
interface Node {
  next?: Map<string, Node>
  rule?: Rule
  /** Some rule writes this phrase. */
  isResult?: boolean
}

const SPACES = /(\s+)/

/** Changes only the words that differ, so that the others keep the writer's case. */
function editOf(text: string, { start, end }: Span, { from, to }: Rule, apostrophe: () => string): Correction {
  const isAsGiven = text.slice(start, end) === from
  const [typed, meant] = [text.slice(start, end).split(SPACES), to.split(SPACES)]
  const isSame = (a = '', b = '') => a === b || (!isAsGiven && (keyOf(a) === b || (a + b).trim() === ''))
  const span = { start, end }
  const canShed = () => typed.length > 1 && meant.length > 1
  while (canShed() && isSame(typed[0], meant[0]) && isSame(typed[1], meant[1])) {
    span.start += typed.splice(0, 2).join('').length
    meant.splice(0, 2)
  }
  while (canShed() && isSame(typed.at(-1), meant.at(-1)) && isSame(typed.at(-2), meant.at(-2))) {
    span.end -= typed.splice(-2).join('').length
    meant.splice(-2)
  }
  const [old, written] = [typed.join(''), meant.join('')]
  const replacement = isAsGiven ? written : keyOf(old) === written ? old : restyle(written, old, apostrophe())
  // A phrase that is removed takes the space after it along.
  if (to === '' && text[end] === ' ') span.end++
  const original = text.slice(span.start, span.end)
  return { ...span, original, replacement, confidence: 1, kind: 'rewrite', alternatives: [] }
}

export class Rewrites {
  readonly #root: Node = {}

  /** `pairs` has each phrase and then what replaces it. Of two rules for one phrase, the later holds. */
  constructor(pairs: readonly string[]) {
    for (let at = 0; at < pairs.length; at += 2) {
      const [from, to] = [pairs[at].trim(), pairs[at + 1].trim()]
      this.#nodeOf(from).rule = { from, to }
      this.#nodeOf(to).isResult = true
    }
  }

  #nodeOf(phrase: string): Node {
    let node = this.#root
    for (const { key } of piecesOf(phrase)) {
      node.next ??= new Map()
      const child = node.next.get(key) ?? {}
      node.next.set(key, child)
      node = child
    }
    return node
  }

  /**
   * From left to right, the longest phrase first. What a rule writes is kept, also where it was typed, and no shorter
   * phrase inside it is rewritten. So a rule such as `card` to `gift card` applies only once.
   */
  find(draft: Draft, budget: Budget): Correction[] {
    const { text } = draft
    const pieces = piecesOf(text)
    const isFree = pieces.map((piece) => !draft.isKept(piece))
    const spanOf = (first: number, end: number) => ({ start: pieces[first].start, end: pieces[end - 1].end })
    let found: string | undefined
    const apostrophe = () => (found ??= apostropheOf(text))
    const edits: Correction[] = []
    const result = { first: 0, end: 0 }
    for (let first = 0; first < pieces.length; first++) {
      let longest: { rule: Rule; end: number } | undefined
      let node = this.#root.next?.get(pieces[first].key.replace(/^ /, ''))
      let end = first + 1
      for (; node && isFree[end - 1]; node = node.next?.get(pieces[end++]?.key)) {
        if (node.rule) longest = { rule: node.rule, end }
        if (node.isResult && end > result.end) Object.assign(result, { first, end })
      }
      budget.spend('piece', 1 + end - first)

      if (longest && (longest.end > result.end || longest.end - first === result.end - result.first)) {
        const span = spanOf(first, longest.end)
        const edit = editOf(text, span, longest.rule, apostrophe)
        draft.keep(span, FOR_GOOD)
        budget.spend('character', longest.rule.to.length)
        if (edit.original !== edit.replacement) edits.push(edit)
        first = longest.end - 1
        result.end = 0
      } else if (first === result.first && result.end > first) draft.keep(spanOf(first, result.end))
    }
    return edits
  }
}

const recent = new ListCache((pairs) => new Rewrites(pairs))

/** Those that a request brings, if any. */
export function rewritesOf({ rewrites }: CorrectOptions, budget: Budget): Rewrites | undefined {
  if (!rewrites) return undefined
  const pairs = Object.entries(rewrites).flat()
  budget.spend('character', charactersOf(pairs))
  return recent.get(pairs)
}

/** Adds a request's rewrites to a result that did not come from the corrector. They win where they meet its edits. */
export function withRewrites(
  text: string,
  result: Corrected,
  rewrites: Rewrites | undefined,
  budget: Budget,
): Corrected {
  if (!rewrites) return result
  const draft = new Draft(text)
  const edits = rewrites.find(draft, budget)
  const isFree = (edit: Correction) => !draft.isKept(edit)
  const corrections = [...edits, ...result.corrections.filter(isFree)].sort((a, b) => a.start - b.start)
  return { corrected: applyCorrections(text, corrections), corrections, suggestions: result.suggestions.filter(isFree) }
}
