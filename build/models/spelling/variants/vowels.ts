import { sum } from '../../../support/arithmetic.ts'

/** A vowel's surplus is at least this share of its neighbours. The second letter of a common digraph has a small one too. */
const CLEAR_SURPLUS = 0.25

/** A language's vowels by Sukhotin's method: they are the letters that stand beside others more than beside each other. */
export function findVowels(words: readonly string[]): string {
  const neighbours = new Map<string, Map<string, number>>()
  const countNeighbour = (letter: string, other: string) => {
    const counts = neighbours.get(letter) ?? new Map<string, number>()
    neighbours.set(letter, counts.set(other, (counts.get(other) ?? 0) + 1))
  }
  for (const word of words) {
    const letters = [...word]
    for (let at = 1; at < letters.length; at++) {
      if (letters[at] === letters[at - 1]) continue
      countNeighbour(letters[at], letters[at - 1])
      countNeighbour(letters[at - 1], letters[at])
    }
  }

  /** For each letter that is not yet a vowel: how many more of its neighbours are consonants than vowels. */
  const surplus = new Map(Array.from(neighbours, ([letter, counts]) => [letter, sum(counts.values())]))
  let vowels = ''
  while (surplus.size > 0) {
    const [vowel, highest] = [...surplus].reduce((best, entry) => (entry[1] > best[1] ? entry : best))
    surplus.delete(vowel)
    if (highest <= CLEAR_SURPLUS * sum(neighbours.get(vowel)?.values() ?? [])) continue
    vowels += vowel
    for (const [letter, value] of surplus) surplus.set(letter, value - 2 * (neighbours.get(vowel)?.get(letter) ?? 0))
  }
  return vowels
}
