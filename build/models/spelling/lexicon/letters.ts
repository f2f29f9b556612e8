import { COST_STEPS_PER_NAT } from '../../../../functions/engine/spelling/channel/edit-costs.ts'
import { forEachLetter, HISTORY_MASKS } from '../../../../functions/engine/spelling/lexicon/letter-model.ts'
import { createFingerprintTable, store } from '../../../../functions/engine/structures/fingerprint-table.ts'

/** A letter rarer than this, among those of all words, belongs to loan words. */
const LOWEST_LETTER_SHARE = 2e-4
/** Added to a history's count, so that one seen rarely predicts nothing for certain. */
const EXTRA_HISTORIES = 4
/** Rarer sequences could give away a word. */
const MIN_COUNT = 3

const tally = <Key>(counts: Map<Key, number>, key: Key) => counts.set(key, (counts.get(key) ?? 0) + 1)

export function alphabetOf(words: readonly string[]): string[] {
  const counts = new Map<string, number>()
  const letters = words.join('').split('')
  for (const letter of letters) tally(counts, letter)
  return [...counts]
    .flatMap(([letter, count]) => (count >= LOWEST_LETTER_SHARE * letters.length ? [letter] : []))
    .sort()
}

export function packLetterGrams(words: Iterable<string>): Uint16Array {
  const lettersAfter = new Map<number, Map<number, number>>()
  for (const word of words) {
    forEachLetter(word, (history, letter) => {
      for (const mask of HISTORY_MASKS) {
        const letters = lettersAfter.get(history & mask) ?? new Map<number, number>()
        if (letters.size === 0) lettersAfter.set(history & mask, letters)
        tally(letters, letter)
      }
    })
  }

  const entries = [...lettersAfter].flatMap(([history, letters]) => {
    const total = [...letters.values()].reduce((sum, count) => sum + count, EXTRA_HISTORIES)
    const frequent = [...letters].filter(([, count]) => count >= MIN_COUNT)
    return frequent.map(([letter, count]) => ({ history, letter, cost: Math.log(total / count) }))
  })
  const table = createFingerprintTable(entries.length)
  for (const { history, letter, cost } of entries) store(table, history, letter, Math.round(cost * COST_STEPS_PER_NAT))
  return table
}
