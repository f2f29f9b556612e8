/** Looks up particular words and phrases in a corpus, in one reading each. */
import type { Corpus } from '../../../counts/corpus.ts'

/** Enough to average out an odd context. The corrector reads each one, so more would slow the build. */
const LINES_PER_WORD = 8
/** Words on each side, which is more than the corrector's n-grams see. */
const WINDOW = 5

/** For each of `wanted`, a few distinct stretches of text around it, each cut short at a gap or the sentence's end. */
export function concordance({ words, blocks }: Corpus, wanted: readonly string[]): Map<string, string[]> {
  const lines = new Map(wanted.map((word): [string, string[]] => [word, []]))
  const linesById = words.map((word) => lines.get(word))
  for (const block of blocks()) {
    block.forEach((id, at) => {
      const found = id >= 0 && linesById[id]
      if (!found || found.length === LINES_PER_WORD) return
      let [first, last] = [at, at]
      while (at - first < WINDOW && block[first - 1] >= 0) first--
      while (last - at < WINDOW && block[last + 1] >= 0) last++
      const line = Array.from(block.subarray(first, last + 1), (id) => words[id]).join(' ')
      if (!found.includes(line)) found.push(line)
    })
  }
  return lines
}

/** How often each word, or run of words with spaces between, occurs. */
export function countPhrases({ words, rare, blocks }: Corpus, phrases: readonly string[]): Map<string, number> {
  const counts = new Map(phrases.map((phrase) => [phrase, rare.get(phrase) ?? 0]))
  const byFirstWord = new Map<string, string[][]>()
  for (const phrase of counts.keys()) {
    const parts = phrase.split(' ')
    byFirstWord.set(parts[0], [...(byFirstWord.get(parts[0]) ?? []), parts])
  }
  const byFirstId = words.map((word) => byFirstWord.get(word))
  for (const block of blocks()) {
    block.forEach((id, at) => {
      for (const parts of (id >= 0 && byFirstId[id]) || []) {
        if (!parts.every((part, offset) => words[block[at + offset]] === part)) continue
        const phrase = parts.join(' ')
        counts.set(phrase, (counts.get(phrase) ?? 0) + 1)
      }
    })
  }
  return counts
}
