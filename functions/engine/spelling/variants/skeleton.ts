/** What an informal spelling keeps of its word, by which the word is looked up. */
import { isSubsequence } from '../../text/letters.ts'

/** The consonants, without repeats. Elongating a word or dropping or changing its vowels leaves these as they were. */
export function skeletonOf(word: string, vowels: string): string {
  let skeleton = ''
  for (const letter of word) if (!vowels.includes(letter) && !skeleton.endsWith(letter)) skeleton += letter
  return skeleton
}

/** Whether `short` is `long` with letters left out, but not the first. */
export const abbreviates = (short: string, long: string) => short[0] === long[0] && isSubsequence(short, long)
