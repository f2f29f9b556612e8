/** Spellings in the forms in which they are compared. */

const LONG_RUN = /(.)\1{3,}/gu

/** A word's letters. Past three, a letter's repeats tell nothing more. */
export const spell = (word: string) => [...word.replace(LONG_RUN, '$1$1$1')]

/** The consonants, without repeats. Elongating a word or dropping or changing its vowels leaves these as they were. */
export function skeletonOf(word: string, vowels: string): string {
  let skeleton = ''
  for (const letter of word) if (!vowels.includes(letter) && !skeleton.endsWith(letter)) skeleton += letter
  return skeleton
}

/** Whether `short` is `long` with letters left out, but not the first. */
export function abbreviates(short: string, long: string): boolean {
  let matched = 0
  for (let at = 0; at < long.length; at++) if (long[at] === short[matched]) matched++
  return short[0] === long[0] && matched === short.length
}
