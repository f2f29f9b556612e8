/** A digit or a semicolon in a word, hit in place of the key beside it. Most such tokens are ids, so few are tried. */
import { casingOf } from '../../text/casing.ts'
import { keyOf } from '../../text/tokenize.ts'
import { Candidate, type Candidates, NO_CANDIDATES, SIGN_FOR_LETTER } from '../candidate.ts'
import { isAccepted, LEVEL } from '../lexicon/traits.ts'
import type { Passage } from '../reading/passage.ts'

const ONE_SIGN = /^(\p{L}*)([\d;])([\p{L}'’]*)$/u
/** The semicolon is beside the apostrophe, and is seldom inside a word for any other reason. */
const COSTS = { digit: 10, semicolon: 5 }
/** A word of this many letters with a digit after it is a name with its number, such as a room's or a user's. */
const SHORTEST_NUMBERED = 3
/** After a leading digit, fewer letters are a unit or an ordinal's ending. */
const SHORTEST_AFTER_DIGIT = 3

export function signsForLetters({ model, ngrams, words }: Passage, at: number): Candidates {
  const { lexicon, keyboard } = model
  const { written } = words[at]
  const parts = ONE_SIGN.exec(written)
  if (!parts) return NO_CANDIDATES
  const [head, sign, tail] = parts.slice(1).map(keyOf)
  const isWord = (key: string) => isAccepted(lexicon.traitsOf(key))
  if (sign !== ';') {
    const isNumbered = tail === '' && head.length >= SHORTEST_NUMBERED && LEVEL.of(lexicon.traitsOf(head)) > 0
    const isQuantity = head === '' && (tail.length < SHORTEST_AFTER_DIGIT || isWord(tail))
    const isCode = casingOf(written) !== 'lower' && (casingOf(written) !== 'capital' || written.length < 4)
    if (isNumbered || isQuantity || isCode) return NO_CANDIDATES
  }

  const isInside = head !== '' && tail !== ''
  const letters = sign === ';' ? ["'"] : [...keyboard.near(sign), ...(isInside ? [''] : [])]
  return letters.flatMap((letter) => {
    const text = head + letter + tail
    const id = lexicon.idOf(text)
    if (!lexicon.isOffered(id) || LEVEL.of(lexicon.traitsAt(id)) === 0) return []
    return new Candidate(
      text,
      [id],
      SIGN_FOR_LETTER,
      1,
      sign === ';' ? COSTS.semicolon : COSTS.digit,
      ngrams.unigram(id),
    )
  })
}
