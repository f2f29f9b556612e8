import type { Correction } from '../../operations/api.ts'
import type { Passage } from './passage.ts'
import { ruleOf } from './rules.ts'
import type { Match } from './schemas.ts'

/** In characters on each side of a match, as LanguageTool gives. */
const CONTEXT_REACH = 40
/** Bounds the quoted sentence in a text that has no stops. */
const SENTENCE_REACH = 200
const SENTENCE_BREAK = /(?<=\p{Sentence_Terminal})\s+|\n/u

/** The text on each side of an edit. A cut may halve an emoji, and strict JSON parsers refuse the half. */
const around = (text: string, { start, end }: Correction, reach: number) => ({
  before: text.slice(Math.max(0, start - reach), start).toWellFormed(),
  after: text.slice(end, end + reach).toWellFormed(),
})

function contextOf(text: string, edit: Correction): Match['context'] {
  const { before, after } = around(text, edit, CONTEXT_REACH)
  const line = (before + edit.original + after).replace(/\s/g, ' ')
  return { text: line, offset: before.length, length: edit.original.length }
}

function sentenceOf(text: string, edit: Correction): string {
  const { before, after } = around(text, edit, SENTENCE_REACH)
  return `${before.split(SENTENCE_BREAK).at(-1)}${edit.original}${after.split(SENTENCE_BREAK, 1)[0]}`.trim()
}

export function matchOf(passage: Passage, edit: Correction, offset: number): Match {
  const rule = ruleOf(edit.kind)
  return {
    message: `${rule.description}. Did you mean “${edit.replacement}”?`,
    shortMessage: rule.description,
    offset,
    length: edit.end - edit.start,
    replacements: [edit.replacement, ...edit.alternatives.map(({ word }) => word)].map((value) => ({ value })),
    context: contextOf(passage.text, edit),
    sentence: sentenceOf(passage.text, edit),
    type: { typeName: edit.kind === 'real-word' ? 'Other' : 'UnknownWord' },
    rule,
    ignoreForIncompleteSentence: false,
    contextForSureMatch: 0,
  }
}
