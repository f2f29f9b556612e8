/** Apostrophes at the edges of words, in a language that has them. The tokenizer knows no language, so it cannot tell. */
import { FUNCTION_WORD_LOG_PROB, type LanguageModel } from '../../ngrams/language-model.ts'
import type { Token } from '../../text/tokenize.ts'
import { APOSTROPHES } from '../../text/tokenize.ts'
import { isAccepted } from '../lexicon/traits.ts'
import type { SpellingModel } from '../spelling-model.ts'

const APOSTROPHE = new RegExp(`[${APOSTROPHES}]`)
const OPENS_QUOTE = /(?<![\p{L}\p{N}])['‘]\p{L}/u
/** A quotation that began further back than this many characters is not looked for. */
const LONGEST_QUOTATION = 200

/** Two words follow each other this much more often than by chance, in nats, if they belong together. */
const USUAL_PAIR_LIFT = 1
/** Shorter elisions are no words by themselves, whatever a dictionary says of single letters. */
const SHORTEST_FULL_WORD = 2

/** The ids of the words on both sides of an apostrophe, if they are usually written with a space: the first is not elided. */
export function wordsApart(key: string, { lexicon }: SpellingModel, ngrams: LanguageModel): number[] | undefined {
  const pieces = key.split("'")
  const ids = pieces.map((piece) => lexicon.idOf(piece))
  if (ids.length !== 2 || pieces[0].length < SHORTEST_FULL_WORD || !ids.every((id) => lexicon.isOffered(id)))
    return undefined
  const isUsual =
    ngrams.unigram(ids[0]) > FUNCTION_WORD_LOG_PROB &&
    ngrams.bigram(ids[0], ids[1]) - ngrams.unigram(ids[1]) > USUAL_PAIR_LIFT
  return isUsual ? ids : undefined
}

/**
 * The elision and the word after it, unless the model knows the two together. It does know the common pairs, with
 * n-grams of their own.
 */
export function splitElision(text: string, token: Token, model: SpellingModel): [Token, Token] | undefined {
  const { orthography, lexicon } = model
  const { start, end, key } = token
  const cut = key.indexOf("'")
  if (cut < 0 || !orthography?.rules.elisions.includes(key.slice(0, cut))) return undefined
  const isKnown = (id: number) => lexicon.at(id).includes("'")
  if (isAccepted(lexicon.traitsOf(key)) || orthography.respellingsOf(key).some(isKnown)) return undefined
  if (wordsApart(key, model, model.ngrams)) return undefined
  const middle = start + text.slice(start, end).search(APOSTROPHE) + 1
  return [
    { kind: 'word', start, end: middle, key: key.slice(0, cut) },
    { kind: 'word', start: middle, end, key: key.slice(cut + 1) },
  ]
}

/** The token with the apostrophe after it, if that stands for an accent on its last letter. */
export function withApostropheForAccent(text: string, token: Token, { orthography }: SpellingModel): Token {
  const { start, end, key } = token
  const truncations = orthography?.rules.truncations ?? []
  if (truncations.length === 0 || !APOSTROPHE.test(text.charAt(end)) || truncations.includes(key)) return token
  const isQuoted = OPENS_QUOTE.test(text.slice(Math.max(0, start - LONGEST_QUOTATION), end))
  const isAccent = !isQuoted && orthography?.respellingsOf(`${key}'`).length
  return isAccent ? { ...token, end: end + 1, key: `${key}'` } : token
}
