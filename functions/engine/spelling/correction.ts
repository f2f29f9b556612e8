/** What the corrector takes and gives. */

export const KINDS = [
  'misspelling',
  'real-word',
  'apostrophe',
  'elongation',
  'spacing',
  'abbreviation',
  'name',
  'rewrite',
] as const
export type Kind = (typeof KINDS)[number]

export const DEFAULT_MIN_CONFIDENCE = 0.5

export interface CorrectOptions {
  /** The caller's words: never changed, and typos of them are corrected to them. */
  vocabulary?: readonly string[]
  /** Words or phrases, each with what always replaces it. */
  rewrites?: Readonly<Record<string, string>>
  /** The lowest confidence that is applied. */
  minConfidence?: number
  kinds?: readonly Kind[]
  /** Earlier text, which is context only. */
  before?: string
}

export interface Suggestion {
  word: string
  confidence: number
}

export interface Correction {
  start: number
  end: number
  original: string
  replacement: string
  confidence: number
  kind: Kind
  alternatives: Suggestion[]
}

export interface Corrected {
  corrected: string
  corrections: Correction[]
  /** Edits that were too doubtful to apply. */
  suggestions: Correction[]
}

export type Span = Pick<Correction, 'start' | 'end'>
export const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end

export function applyCorrections(text: string, edits: readonly Pick<Correction, 'start' | 'end' | 'replacement'>[]) {
  let result = ''
  let at = 0
  for (const { start, end, replacement } of edits) {
    result += text.slice(at, start) + replacement
    at = end
  }
  return result + text.slice(at)
}
