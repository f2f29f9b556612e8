/** How often each word is typed in a language: as the lists have it, without its accents, and with a slip. */
import { withoutAccents, withoutApostrophes } from '../../../functions/engine/text/letters.ts'

/** Probabilities by key. */
export type WordShares = Map<string, number>

/** Of the words that have accents or apostrophes, in chat. */
const SHARE_TYPED_BARE = 0.2
const SHARE_MISTYPED = 0.02
/** Only common words have typos that are frequent enough to pass for another language's words. */
const MISTYPED_WORDS = 1500

/** Letters that Unicode does not take apart into a base and an accent. */
const BARE_LETTERS: Record<string, string> = { ß: 'ss', ł: 'l', đ: 'd', ı: 'i', ø: 'o', œ: 'oe', æ: 'ae' }
const bare = (word: string) =>
  withoutApostrophes(withoutAccents(word).normalize('NFC')).replace(/[ßłđıøœæ]/g, (letter) => BARE_LETTERS[letter])

/** The word with the letter at `at` dropped, doubled, or swapped with the next. */
export function slipsAt(word: string, at: number): string[] {
  const [head, letter, tail] = [word.slice(0, at), word[at], word.slice(at + 1)]
  return [head + tail, head + letter + letter + tail, head + tail.slice(0, 1) + letter + tail.slice(1)]
}

export function addShare(shares: WordShares, word: string, share: number) {
  shares.set(word, (shares.get(word) ?? 0) + share)
}

export function withBareForms(written: WordShares): WordShares {
  const typed: WordShares = new Map()
  for (const [word, share] of written) {
    const bareWord = /^[a-z]*$/.test(word) ? word : bare(word)
    addShare(typed, word, share * (1 - SHARE_TYPED_BARE))
    addShare(typed, bareWord, share * SHARE_TYPED_BARE)
  }
  return typed
}

/** Adds the typos of the first words of `shares`. */
export function addTypos(shares: WordShares) {
  for (const [word, share] of Array.from(shares).slice(0, MISTYPED_WORDS)) {
    if (word.length < 3) continue
    const typos = Array.from(word, (_, at) => slipsAt(word, at)).flat()
    for (const typo of typos) addShare(shares, typo, (share * SHARE_MISTYPED) / typos.length)
  }
}
