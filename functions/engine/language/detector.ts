/**
 * Tells a text's language by naive Bayes: each word adds a cost to each language, and the cheapest wins if it leads by
 * enough. A common word's costs are one table lookup. Any other word, such as a typo, is judged by its letters.
 */
import { lookUpText } from '../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import { tokenize } from '../text/tokenize.ts'
import { createNgramBuffer, type DetectorTables, STEPS_PER_NAT, writeNgramRows } from './format.ts'
import { findScript, isInSharedScript, isToldByScript } from './scripts.ts'

/** The lead that names a language is `always + shared / words`: a word or two may be a loan, a name or a typo. */
const LEAD = { always: 0.25 * STEPS_PER_NAT, shared: 2 * STEPS_PER_NAT }
/** A language that trails the cheapest by no more than this, about 30 to 1, is not ruled out. */
const PLAUSIBLE_LAG = 3.5 * STEPS_PER_NAT
/** A word that is not in the table may be a name or a rare loan, so its letters count for at most this. */
export const MAX_NGRAM_COST = 4 * STEPS_PER_NAT
/** A capitalised word is often a name, which says less of the language. Much lower, and headlines go untold. */
const NAME_WEIGHT = 0.7
/** The rest of a longer text is read only if these tell nothing, as when it opens with code. */
const SAMPLE_CHARACTERS = 2000
/** Brands and terms in Latin letters are common in other scripts, and the reverse is rare. */
const OTHER_SCRIPT_WEIGHT = 2

const isCapitalised = (text: string, start: number, key: string) =>
  text.charCodeAt(start) !== key.charCodeAt(0) && text.charCodeAt(start + 1) === key.charCodeAt(1)

/** It reuses buffers, which is safe because no method is asynchronous. */
export class Detector {
  readonly #tables: DetectorTables
  readonly #costs: Float64Array
  readonly #ngramRows = createNgramBuffer()
  readonly #ngramSums: Int32Array

  constructor(tables: DetectorTables) {
    this.#tables = tables
    this.#costs = new Float64Array(tables.languages.length)
    this.#ngramSums = new Int32Array(tables.languages.length)
  }

  knows(language: string): boolean {
    return this.#tables.languages.includes(language) || isToldByScript(language)
  }

  /** A BCP 47 code, or null if there is too little to tell. */
  detect(text: string): string | null {
    return (text.length > SAMPLE_CHARACTERS && this.#judge(text.slice(0, SAMPLE_CHARACTERS))) || this.#judge(text)
  }

  #judge(text: string): string | null {
    const words = this.#weigh(text)
    const script = findScript(text)
    if (script && script.words * OTHER_SCRIPT_WEIGHT >= words) return script.language
    if (words === 0) return null

    const { languages, priors } = this.#tables
    const costs = this.#costs
    let best = 0
    let lowest = Infinity
    let second = Infinity
    for (let language = 0; language < costs.length; language++) {
      const cost = costs[language] + priors[language]
      if (cost < lowest) {
        second = lowest
        lowest = cost
        best = language
      } else if (cost < second) second = cost
    }
    return second - lowest >= LEAD.always + LEAD.shared / words ? languages[best] : null
  }

  /** A text that is too short to tell takes the language of `before`, unless its own words rule that out. */
  detectAll(texts: readonly string[], before?: string): (string | null)[] {
    let earlier: string | null | undefined
    return texts.map((text) => {
      const language = this.detect(text)
      if (language || !before) return language
      if (earlier === undefined) earlier = this.detect(before)
      return earlier && this.mayBeIn(text, earlier) ? earlier : null
    })
  }

  /** For a text that is too short to tell: whether it has words, and they leave this language open. */
  mayBeIn(text: string, language: string): boolean {
    if (this.#weigh(text) === 0) return false
    const column = this.#tables.languages.indexOf(language)
    return column < 0 || this.#costs[column] - Math.min(...this.#costs) <= PLAUSIBLE_LAG
  }

  /** Sets each language's cost for the text's words, and returns the words' total weight. */
  #weigh(text: string): number {
    this.#costs.fill(0)
    const tokens = tokenize(text)
    let words = 0
    for (let at = 0; at < tokens.length; at++) {
      const { kind, start, key } = tokens[at]
      if (kind !== 'word' || !isInSharedScript(key)) continue
      let weight = 1
      if (isCapitalised(text, start, key)) {
        // A sentence's first word has a capital anyway, so it counts as a name only if the next has one too.
        const next = tokens[at + 1]
        const isFirst = at === 0 || tokens[at - 1].kind === 'stop'
        if (!isFirst || (next?.kind === 'word' && isCapitalised(text, next.start, next.key))) weight = NAME_WEIGHT
      }
      this.#addWord(key, weight)
      words += weight
    }
    return words
  }

  #addWord(key: string, weight: number) {
    const { words, wordCosts } = this.#tables
    const costs = this.#costs
    const { length } = costs
    const row = lookUpText(words, key)
    if (row !== NOT_FOUND) {
      const start = row * length
      for (let language = 0; language < length; language++) costs[language] += weight * wordCosts[start + language]
    } else if (key.includes("'")) {
      // An elision or a possessive, whose parts are listed apart.
      for (const part of key.split("'")) this.#addWord(part, weight)
    } else this.#addNgrams(key, weight)
  }

  #addNgrams(key: string, weight: number) {
    const costs = this.#costs
    const sums = this.#ngramSums
    const lowest = sumNgramCosts(this.#tables.ngramCosts, this.#ngramRows, key, sums)
    for (let language = 0; language < costs.length; language++)
      costs[language] += weight * Math.min(sums[language] - lowest, MAX_NGRAM_COST)
  }
}

/** Sets `sums` to each language's cost for a word's letters, and returns the lowest. `rows` is a buffer. */
export function sumNgramCosts(ngramCosts: Int8Array, rows: Int32Array, word: string, sums: Int32Array): number {
  const { length } = sums
  const count = writeNgramRows(word, rows)
  for (let at = 0; at < count; at++) rows[at] *= length
  let lowest = Infinity
  for (let language = 0; language < length; language++) {
    let sum = 0
    for (let at = 0; at < count; at++) sum += ngramCosts[rows[at] + language]
    sums[language] = sum
    if (sum < lowest) lowest = sum
  }
  return lowest
}
