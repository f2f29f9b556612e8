import { BREAK, DOCUMENT_END, DROPPED } from '../../build/counts/corpus.ts'

/** A corpus in memory, from lists of words, each a document. `?` is a dropped token. */
export function corpusOf(sentences, minCount = 1) {
  const tally = new Map()
  for (const word of sentences.flat()) if (word !== '?') tally.set(word, (tally.get(word) ?? 0) + 1)
  const kept = [...tally].filter(([, count]) => count >= minCount).sort((a, b) => b[1] - a[1])
  const ids = new Map(kept.map(([word], id) => [word, id]))
  const block = Int32Array.from(
    sentences.flatMap((words) => [...words.map((word) => ids.get(word) ?? DROPPED), BREAK, DOCUMENT_END]),
  )
  const rare = new Map([...tally].filter(([word]) => !ids.has(word)))
  const sources = { minCount: 1, of: (document) => document }
  return {
    rare,
    sources,
    words: [...ids.keys()],
    counts: Float64Array.from(kept, ([, count]) => count),
    blocks: () => [block],
  }
}

/** A model's entries by their words, such as `a b`. */
export function entriesOf({ words, orders }) {
  const entries = new Map()
  orders.forEach(({ ids, logProbs, backoffs }, index) => {
    logProbs.forEach((logProb, at) => {
      const ngram = Array.from(ids.subarray(at * (index + 1), (at + 1) * (index + 1)), (id) => words[id])
      entries.set(ngram.join(' '), { logProb, backoff: backoffs[at] ?? 0 })
    })
  })
  return entries
}

/** The base-10 log probability of an n-gram's last word, by the plain back-off rule. */
export function logProbOf(entries, ngram) {
  const entry = entries.get(ngram.join(' '))
  if (entry) return entry.logProb
  return (entries.get(ngram.slice(0, -1).join(' '))?.backoff ?? 0) + logProbOf(entries, ngram.slice(1))
}
