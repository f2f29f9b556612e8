import { tokenize } from '../../../../functions/engine/text/tokenize.ts'

/** A word, and whatever stands between it and the next. */
export interface Piece {
  word: string
  gap: string
}

/** A text whose words are easy to change. `lead` comes before the first. */
export interface Draft {
  lead: string
  pieces: Piece[]
}

export function draftOf(text: string): Draft {
  const words = tokenize(text).filter(({ kind }) => kind === 'word')
  return {
    lead: text.slice(0, words[0]?.start),
    pieces: words.map(({ start, end }, at) => ({
      word: text.slice(start, end),
      gap: text.slice(end, words[at + 1]?.start),
    })),
  }
}
