/** How common a model's words are, and so which words of a text say what it is about. */

import { type DataOf, defineFormat } from '../artifact/format.ts'
import type { Model } from '../model.ts'
import { createFingerprintTable, lookUp, store } from '../structures/fingerprint-table.ts'
import { hashText } from '../structures/hash.ts'
import { power } from '../structures/power.ts'
import { NOT_FOUND, StringTable, stringTableLayout } from '../structures/string-table.ts'
import { wordsOf } from '../text/tokenize.ts'
import { countEach } from './terms.ts'
import { type WeightedTerm, weighTerms } from './tfidf.ts'

export const FREQUENCIES_SHARD = 'relevance/frequencies'
/** Ids take 16 bits. */
export const MAX_WORDS = 0xffff

/**
 * `words` are commonest first, and a word's rarity is -log10 of its share of all text, in steps of 1/4096.
 * `variants` leads from the fingerprint of a non-standard spelling to its word, so the spelling itself is not stored.
 */
export const frequenciesFormat = defineFormat({
  kind: 'frequencies',
  version: 1,
  meta: {},
  sections: { words: stringTableLayout, rarities: Uint16Array, stopWords: stringTableLayout, variants: Uint16Array },
  check: ({ words, rarities, variants }) => words.starts.length === rarities.length + 1 && variants.length > 0,
})

const RARITY_STEPS = 4096
export const rarityOf = (share: number) => Math.min(Math.round(-Math.log10(share) * RARITY_STEPS), 0xffff)

export function packVariants(idOfVariant: Map<string, number>): Uint16Array {
  const table = createFingerprintTable(idOfVariant.size)
  for (const [variant, id] of idOfVariant) store(table, hashText(variant), variant.length, id)
  return table
}

/** A document is a message of this many words, whatever the length of the corpus's own. */
const MESSAGE_WORDS = 20
/** An unknown word is a name as often as a typo, so it weighs what the word this far down the vocabulary does. */
const UNKNOWN_WORD_QUANTILE = 0.05

export class Frequencies {
  readonly words: StringTable
  /** Words that are never keywords or collocates. */
  readonly stopWords: StringTable
  readonly #rarities: Uint16Array
  readonly #variants: Uint16Array

  constructor({ words, rarities, stopWords, variants }: DataOf<typeof frequenciesFormat>) {
    this.words = new StringTable(words)
    this.stopWords = new StringTable(stopWords)
    this.#rarities = rarities
    this.#variants = variants
  }

  shareOf(id: number): number {
    return power(10, -this.#rarities[id] / RARITY_STEPS)
  }

  /** The id of a word, or of the standard spelling that it stands for. */
  idOf(word: string): number {
    const id = this.words.idOf(word)
    return id === NOT_FOUND ? lookUp(this.#variants, hashText(word), word.length) : id
  }

  /** -log10 of the chance that a message has the word. */
  idfOf(word: string): number {
    if (this.words.size === 0) return 1
    const known = this.idOf(word)
    const id = known === NOT_FOUND ? Math.floor(this.words.size * UNKNOWN_WORD_QUANTILE) : known
    return -Math.log10(-Math.expm1(-MESSAGE_WORDS * this.shareOf(id)))
  }

  /** A text's words by TF-IDF against the model's corpus, heaviest first. Numbers, ids and links are not among them. */
  keywords(text: string): WeightedTerm[] {
    const words = wordsOf(text)
    const counts = countEach(words.filter((word) => this.stopWords.idOf(word) === NOT_FOUND))
    return weighTerms(counts, words.length, (word) => this.idfOf(word))
  }
}

export const loadFrequencies = async (model: Model) =>
  new Frequencies(await model.shard(frequenciesFormat, FREQUENCIES_SHARD))
