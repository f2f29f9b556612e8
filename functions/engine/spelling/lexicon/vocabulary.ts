/** A caller's own words, which come with a request. */
import { NearStrings } from '../../structures/near-strings.ts'
import { tokenize } from '../../text/tokenize.ts'
import { type Lexicon, stemsOf } from './lexicon.ts'
import { isAccepted } from './traits.ts'

export class Vocabulary {
  /** The words that a typo may be corrected to, as the caller writes them, by their keys. */
  readonly spellings = new Map<string, string>()
  readonly near: NearStrings
  readonly inflections: readonly string[]
  readonly #keys = new Set<string>()

  constructor(entries: readonly string[], lexicon: Lexicon, inflections: readonly string[]) {
    this.inflections = inflections
    for (const entry of entries) {
      const tokens = tokenize(entry)
      for (const { kind, start, end, key } of tokens) {
        if (kind !== 'word') continue
        this.#keys.add(key)
        // An ordinary word has its capital only as part of the whole name.
        const isOrdinary = tokens.length > 1 && isAccepted(lexicon.traitsOf(key))
        if (!isOrdinary && !this.spellings.has(key)) this.spellings.set(key, entry.slice(start, end))
      }
    }
    this.near = new NearStrings([...this.spellings.keys()])
  }

  /** Whether it has this word, or the word that this is a plural or another inflection of. */
  has(key: string): boolean {
    return this.#keys.has(key) || stemsOf(key, this.inflections).some((stem) => this.spellings.has(stem))
  }

  /** One of its words, or an inflection of one, as the caller would write it. */
  spellingOf(key: string): string | undefined {
    const stem = [key, ...stemsOf(key, this.inflections)].find((form) => this.spellings.has(form))
    return stem && this.spellings.get(stem) + key.slice(stem.length)
  }
}
