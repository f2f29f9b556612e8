/** fastText's lengths, less its longest, which few words share in a corpus small enough to need subwords. */
const SHORTEST_NGRAM = 3
const LONGEST_NGRAM = 5

/** The input rows whose mean is each word's vector: word `w` has `rows[starts[w] .. starts[w + 1])`, row `w` first. */
export interface Parts {
  starts: Uint32Array
  rows: Uint32Array
  rowCount: number
  mostOfOneWord: number
}

/** With `<` and `>` for the word's ends, as in fastText. */
function ngramsOf(word: string): Set<string> {
  const characters = [...`<${word}>`]
  const ngrams = new Set<string>()
  for (let length = SHORTEST_NGRAM; length <= LONGEST_NGRAM; length++) {
    for (let at = 0; at + length <= characters.length; at++) ngrams.add(characters.slice(at, at + length).join(''))
  }
  return ngrams
}

/**
 * Gives each word its own row and, where `isComposed`, the rows of its character n-grams. An n-gram has a row only if
 * two words share it, which keeps the table small without the collisions of a hashed one.
 */
export function findParts(words: string[], isComposed: (word: number) => boolean): Parts {
  const ngramsAt = (word: number) => (isComposed(word) ? ngramsOf(words[word]) : [])
  const seen = new Set<string>()
  const ngramRows = new Map<string, number>()
  for (const word of words.keys()) {
    for (const ngram of ngramsAt(word)) {
      if (!seen.has(ngram)) seen.add(ngram)
      else if (!ngramRows.has(ngram)) ngramRows.set(ngram, words.length + ngramRows.size)
    }
  }

  const starts = new Uint32Array(words.length + 1)
  const rows: number[] = []
  let mostOfOneWord = 0
  for (const word of words.keys()) {
    rows.push(word)
    for (const ngram of ngramsAt(word)) {
      const row = ngramRows.get(ngram)
      if (row !== undefined) rows.push(row)
    }
    starts[word + 1] = rows.length
    mostOfOneWord = Math.max(mostOfOneWord, rows.length - starts[word])
  }
  return { starts, rows: Uint32Array.from(rows), rowCount: words.length + ngramRows.size, mostOfOneWord }
}
