/** Words that were run together. */

import { Candidate, LETTER_FOR_SPACE, SPLIT } from '../candidate.ts'
import type { Passage } from '../reading/passage.ts'

/** The model, and the n-grams of the passage in hand. */
export type Setting = Pick<Passage, 'model' | 'ngrams'>

/** About one space in a thousand is lost, and one in eight thousand comes out as a particular letter. */
const LOST_SPACE_COST = 7
const LETTER_FOR_SPACE_COST = 9
/** Whoever loses one space loses the next more easily. */
const FURTHER_SPACE_COST = 3
const LONGEST_PIECE = 20
/** Almost any string can be cut into rare words of one, two or three letters, so short pieces must be common. */
const LOWEST_PIECE_LOG_PROB = [0, -6, -8.5, -12.5]
/** Of the ways to cut a word, how many go on to be judged in context. */
const MAX_SPLITS = 2

/** The likeliest words that end at one place in the typed word. */
interface Path {
  ids: number[]
  text: string
  logProb: number
}

const costOfSpaces = (spaces: number) => LOST_SPACE_COST + (spaces - 1) * FURTHER_SPACE_COST
const scoreOf = ({ ids, logProb }: Path) => logProb - costOfSpaces(ids.length - 1)

export const mayBePiece = ({ model, ngrams }: Setting, piece: string, id: number) =>
  model.lexicon.isOffered(id) && ngrams.unigram(id) >= (LOWEST_PIECE_LOG_PROB[piece.length] ?? -Infinity)

export function findSplits(setting: Setting, typed: string): Candidate[] {
  const { model, ngrams } = setting
  const paths: (Path | undefined)[] = new Array(typed.length)
  const whole: Path[] = []
  for (let start = 0; start < typed.length; start++) {
    const before = paths[start]
    if (start > 0 && !before) continue
    const lastEnd = Math.min(start + LONGEST_PIECE, start === 0 ? typed.length - 1 : typed.length)
    for (let end = start + 1; end <= lastEnd; end++) {
      const piece = typed.slice(start, end)
      const id = model.lexicon.idOf(piece)
      if (!mayBePiece(setting, piece, id)) continue
      const path = before
        ? {
            ids: [...before.ids, id],
            text: `${before.text} ${piece}`,
            logProb: before.logProb + ngrams.bigram(before.ids[before.ids.length - 1], id),
          }
        : { ids: [id], text: piece, logProb: ngrams.unigram(id) }
      const rival = paths[end]
      if (end === typed.length) whole.push(path)
      else if (!rival || scoreOf(path) > scoreOf(rival)) paths[end] = path
    }
  }
  return whole
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, MAX_SPLITS)
    .map(
      ({ ids, text, logProb }) =>
        new Candidate(text, ids, SPLIT, ids.length - 1, costOfSpaces(ids.length - 1), logProb),
    )
}

/** Two words with a letter between them, which a thumb hit in place of the space bar. */
export function findSplitsAtLetter(setting: Setting, typed: string): Candidate[] {
  const { model, ngrams } = setting
  const found: Candidate[] = []
  for (let at = 1; at < typed.length - 1; at++) {
    if (!model.keyboard.aboveSpace.includes(typed[at])) continue
    const pieces = [typed.slice(0, at), typed.slice(at + 1)]
    const ids = pieces.map((piece) => model.lexicon.idOf(piece))
    if (!pieces.every((piece, place) => mayBePiece(setting, piece, ids[place]))) continue
    const prior = ngrams.unigram(ids[0]) + ngrams.bigram(ids[0], ids[1])
    found.push(new Candidate(pieces.join(' '), ids, SPLIT | LETTER_FOR_SPACE, 1, LETTER_FOR_SPACE_COST, prior))
  }
  return found
}
