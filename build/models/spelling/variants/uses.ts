/** Looks up particular words and phrases in a corpus, in one reading each. */
import type { Corpus } from '../../../counts/corpus.ts'

const USES_PER_WORD = 8
const REACH = 5

/** For each of `wanted`, a few distinct stretches of text around it, which reach to a gap or the sentence's ends. */
export function sampleUses({ words, blocks }: Corpus, wanted: readonly string[]): Map<string, string[]> {
  const uses = new Map(wanted.map((word): [string, string[]] => [word, []]))
  const usesById = words.map((word) => uses.get(word))
  for (const block of blocks()) {
    block.forEach((id, at) => {
      const found = id >= 0 && usesById[id]
      if (!found || found.length === USES_PER_WORD) return
      let [first, last] = [at, at]
      while (at - first < REACH && block[first - 1] >= 0) first--
      while (last - at < REACH && block[last + 1] >= 0) last++
      const use = Array.from(block.subarray(first, last + 1), (id) => words[id]).join(' ')
      if (!found.includes(use)) found.push(use)
    })
  }
  return uses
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
