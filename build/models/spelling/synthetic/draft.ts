import { tokenize } from '../../../../functions/engine/text/tokenize.ts'

/** A word, and whatever stands between it and the next. */
export interface Piece {
  word: string
  gap: string
  /** It was put in, and so is known to be right. A word of real text may be a typo that nobody marked. */
  isNovel?: boolean
}

/** A text whose words are easy to change. The first piece has no word: its gap is what comes before the first. */
export type Draft = Piece[]

export function draftOf(text: string): Draft {
  const words = tokenize(text).filter(({ kind }) => kind === 'word')
  const pieces = words.map(({ start, end }, at) => ({
    word: text.slice(start, end),
    gap: text.slice(end, words[at + 1]?.start),
  }))
  return [{ word: '', gap: text.slice(0, words[0]?.start) }, ...pieces]
}
