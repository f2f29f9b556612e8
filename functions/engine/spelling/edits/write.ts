/** Makes edits in a passage, and turns those of all its rounds into corrections of the text as it was sent. */
import { keyOf } from '../../text/tokenize.ts'
import { type Correction, overlap } from '../correction.ts'
import { type Passage, passageOf } from '../reading/passage.ts'
import { frozen, readWord } from '../reading/words.ts'
import type { Edit } from './choose.ts'

/** Each word of a replacement, with the space or hyphen before it. */
const PIECES = /([ -]?)([^ -]+)/g

/** The passage after `edits`. An edit that brings back what an `earlier` one replaced is the last at its place. */
export function revise(passage: Passage, edits: readonly Edit[], earlier: readonly Edit[]): Passage {
  const words = [...passage.words]
  for (const { at, span, start, end, replacement, kind } of edits.toReversed()) {
    const goesBack = earlier.some((edit) => edit.start === start && keyOf(edit.original) === keyOf(replacement))
    const { gap, isGlued } = words[at]
    const written = Array.from(replacement.matchAll(PIECES), ({ 1: between, 2: piece }) => {
      const word = readWord({ kind: 'word', start, end, key: keyOf(piece) }, piece, between || gap, passage, isGlued)
      // An elision that no list has with its word would be read as one unknown word.
      return goesBack || (word.isUnknown && kind === 'apostrophe' && passage.model.orthography) ? frozen(word) : word
    })
    words.splice(at, span, ...written)
  }
  return passageOf(words, passage, passage.leading, passage.trailing)
}

/** As replies give it: in the terms of `text`, and without an ending such as `'s` that it leaves as it was. */
export function correctionOf(text: string, edit: Edit): Correction {
  const { start, clitic, confidence, kind, alternatives } = edit
  const end = edit.end - clitic.length
  const replacement = edit.replacement.slice(0, edit.replacement.length - clitic.length)
  return { start, end, original: text.slice(start, end), replacement, confidence, kind, alternatives }
}

/** One correction for each place, however many rounds changed it. `passage` is the result of all the `edits`. */
export function mergeEdits(text: string, passage: Passage, edits: readonly Edit[]): Correction[] {
  const merged: Edit[] = []
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (!last || !overlap(last, edit)) {
      merged.push(edit)
      continue
    }
    const place = { start: last.start, end: Math.max(last.end, edit.end) }
    const words = passage.words.slice(passage.leading).filter((word) => overlap(word, place))
    const replacement = words.map(({ gap, written }, index) => (index === 0 ? '' : gap) + written).join('')
    const confidence = Math.min(last.confidence, edit.confidence)
    merged[merged.length - 1] = { ...last, ...place, replacement, confidence, clitic: '', alternatives: [] }
  }
  return merged.map((edit) => correctionOf(text, edit)).filter(({ original, replacement }) => original !== replacement)
}
