import type { Correction } from '../../operations/api.ts'
import type { Passage } from './passage.ts'
import type { CheckRequest, Match } from './schemas.ts'

const CATEGORY = { id: 'TYPOS', name: 'Possible Typo' }
const CONTEXT_REACH = 40
const SENTENCE_REACH = 200
const SENTENCE_BREAK = /(?<=\p{Sentence_Terminal})\s+|\n/u

const DESCRIPTIONS: Record<Correction['kind'], string> = {
  misspelling: 'Possible spelling mistake',
  'real-word': 'Possibly the wrong word',
  apostrophe: 'Missing or misplaced apostrophe',
  elongation: 'Repeated letters',
  spacing: 'Missing or extra space',
  abbreviation: 'Shortened word',
}

const ruleId = (kind: Correction['kind']) => `NEARWORD_${kind.toUpperCase().replace('-', '_')}`

/** Whether the caller wants an edit, by the rules and categories that it has switched on and off. */
export function ruleFilter(request: CheckRequest): (edit: Correction) => boolean {
  const idsIn = (...lists: (string | undefined)[]) => new Set(lists.join().split(/[\s,]+/))
  const enabled = idsIn(request.enabledRules, request.enabledCategories)
  const disabled = idsIn(request.disabledRules, request.disabledCategories)
  // A rule's own setting counts before its category's.
  return ({ kind }) => {
    const id = [ruleId(kind), CATEGORY.id].find((id) => enabled.has(id) || disabled.has(id))
    return id ? !disabled.has(id) : request.enabledOnly !== 'true'
  }
}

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
  const description = DESCRIPTIONS[edit.kind]
  return {
    message: `${description}. Did you mean “${edit.replacement}”?`,
    shortMessage: description,
    offset,
    length: edit.end - edit.start,
    replacements: [edit.replacement, ...edit.alternatives.map(({ word }) => word)].map((value) => ({ value })),
    context: contextOf(passage.text, edit),
    sentence: sentenceOf(passage.text, edit),
    type: { typeName: edit.kind === 'real-word' ? 'Other' : 'UnknownWord' },
    rule: { id: ruleId(edit.kind), description, issueType: 'misspelling', category: CATEGORY },
    ignoreForIncompleteSentence: false,
    contextForSureMatch: 0,
  }
}
