/** Where there is no space, the tokenizer can only guess at a word's ends. The lexicon knows better, both ways. */
import { isFunctionWord } from '../../ngrams/language-model.ts'
import { casingOf } from '../../text/casing.ts'
import { keyOf, type Token } from '../../text/tokenize.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import { isAccepted, LEVEL } from '../lexicon/traits.ts'
import type { SpellingModel } from '../spelling-model.ts'
import type { Word } from './words.ts'

/** A gap with no space, or an apostrophe or hyphen that has one on one side only. */
const MAY_BE_INSIDE_WORD = /^(?:[^ ]*|['’-] | ['’])$/

/** Whether two words are one that something has cut: a hyphen, or a sign that was once an apostrophe. */
export function arePiecesOfOneWord(previous: Word, word: Word, earlier: Word | undefined, lexicon: Lexicon): boolean {
  const first = previous.kind === 'stop' && previous.gap === '' && previous.written !== '\n' ? earlier : previous
  if (first?.kind !== 'word' || word.kind !== 'word' || !MAY_BE_INSIDE_WORD.test(word.gap)) return false
  return ['', "'"].some((between) => isAccepted(lexicon.traitsOf(first.key + between + word.key)))
}

const ALTERNATIVES = /^(["“(]?)(\p{L}{2,}(?:\/\p{L}{2,}){1,2})["”),:;]?$/u
const UNSPACED_STOP = /^(\p{L}{3,})\.(\p{L}[\p{L}'’]*)$/u
/** Shorter words are also the endings of domains, such as `it` and `to`. */
const SHORTEST_SAFE_ENDING = 3

const wordAt = (written: string, start: number): Token => ({
  kind: 'word',
  start,
  end: start + written.length,
  key: keyOf(written),
})

/**
 * The words in an opaque token that is prose after all: choices with a slash between them, or two sentences with no
 * space after the stop. `earlierKeys` gives the words before it, which may say that it is a path.
 */
export function wordsGluedIn(
  written: string,
  start: number,
  { lexicon, ngrams, cues }: SpellingModel,
  earlierKeys: () => string[],
): Token[] | undefined {
  const isOrdinary = ({ key }: Token) => LEVEL.of(lexicon.traitsOf(key)) > 0
  const alternatives = ALTERNATIVES.exec(written)
  if (alternatives) {
    const words = Array.from(alternatives[2].matchAll(/[^/]+/g), ({ 0: part, index }) =>
      wordAt(part, start + alternatives[1].length + index),
    )
    const isPath = [...words.map(({ key }) => key), ...earlierKeys()].some((key) => cues.paths.has(key))
    // A model that has no such cues cannot tell a path from prose.
    return cues.paths.size > 0 && !isPath && words.filter(isOrdinary).length >= words.length - 1 ? words : undefined
  }

  const sentences = UNSPACED_STOP.exec(written)
  if (!sentences) return undefined
  const [last, first] = [wordAt(sentences[1], start), wordAt(sentences[2], start + sentences[1].length + 1)]
  const id = lexicon.idOf(first.key)
  const opensWithFunctionWord = isFunctionWord(id, ngrams)
  const beginsSentence =
    (casingOf(sentences[2]) === 'capital' && (opensWithFunctionWord || isOrdinary(last) || isOrdinary(first))) ||
    (opensWithFunctionWord && first.key.length >= SHORTEST_SAFE_ENDING)
  const isCode = casingOf(sentences[1]) !== 'lower' || [last, first].some(({ key }) => cues.paths.has(key))
  return beginsSentence && !isCode
    ? [last, { kind: 'stop', start: last.end, end: first.start, key: '' }, first]
    : undefined
}
