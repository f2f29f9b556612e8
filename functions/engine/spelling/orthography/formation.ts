/** Recognises right words that are too rare for any list: inflections, verbs with their pronouns, and compounds. */
import type { LanguageModel } from '../../ngrams/language-model.ts'
import { NOT_FOUND, StringList, StringTable } from '../../structures/string-table.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import { LEVEL } from '../lexicon/traits.ts'
import { UNSEEN_LOG_PROB, type UsageShard, usageOf } from '../lexicon/usage.ts'
import type { OrthographyShard } from './format.ts'
import type { Orthography } from './orthography.ts'

export const LONGEST_ENDING = 10
/** What is left of a word without its ending. */
export const SHORTEST_ROOT = 3
/** A verb takes one pronoun or two. Shorter words than this are made into verbs by chance. */
const ENCLITICS = { most: 2, shortestVerb: 4 }
/** Almost any long string can be cut into shorter or rarer words than these, and commoner ones join no compound. */
const PARTS = { most: 3, shortest: 4, shortestRare: 7, lowestLogProb: -15, highestLogProb: -6.5, shortLogProb: -10.5 }

export class WordFormation {
  /** Of regular inflections. */
  readonly endings: StringTable
  readonly #orthography: Orthography
  readonly #lexicon: Lexicon
  readonly #ngrams: LanguageModel
  readonly #usage?: UsageShard
  readonly #stemEndings: StringList

  constructor(
    shard: OrthographyShard,
    orthography: Orthography,
    { lexicon, ngrams, usage }: { lexicon: Lexicon; ngrams: LanguageModel; usage?: UsageShard },
  ) {
    this.#orthography = orthography
    this.#lexicon = lexicon
    this.#ngrams = ngrams
    this.#usage = usage
    this.endings = new StringTable(shard.endings)
    this.#stemEndings = new StringList(shard.stemEndings)
  }

  /** For a word that the lexicon lacks. */
  isWellFormed(key: string): boolean {
    // The dictionary was asked about each word that has been counted, and knows its own inflections better.
    const wasRefused = usageOf(this.#usage, key).logProb > UNSEEN_LOG_PROB
    return (!wasRefused && this.#isInflection(key)) || this.#hasEnclitics(key, ENCLITICS.most) || this.isCompound(key)
  }

  isCompound(key: string, parts = PARTS.most): boolean {
    for (const tail of this.tailsOf(key)) {
      const isLongWord = tail.length >= PARTS.shortestRare && (this.#isInDictionary(tail) || this.#isInflection(tail))
      if (isLongWord || this.isPart(tail) || (parts > 2 && this.isCompound(tail, parts - 1))) return true
    }
    return false
  }

  /** What is left of a word after each first part of a compound that it could begin with. */
  *tailsOf(key: string): Generator<string> {
    const { linkers } = this.#orthography.rules
    const lastCut = linkers.length > 0 ? key.length - SHORTEST_ROOT : 0
    for (let cut = SHORTEST_ROOT; cut <= lastCut; cut++) {
      const head = key.slice(0, cut)
      if (this.isPart(head)) {
        for (const linker of linkers) if (key.startsWith(linker, cut)) yield key.slice(cut + linker.length)
        // A first part may also lose what others gain.
      } else if (cut >= PARTS.shortest && linkers.some((linker) => linker && this.isPart(head + linker)))
        yield key.slice(cut)
    }
  }

  /** Whether a word may be part of a compound. */
  isPart(key: string): boolean {
    const id = this.#lexicon.idOf(key)
    if (key.length < SHORTEST_ROOT || !this.#lexicon.isOffered(id) || !this.#isInDictionary(key)) return false
    const logProb = this.#ngrams.unigram(id)
    if (key.length >= PARTS.shortest) return logProb < PARTS.highestLogProb && logProb > PARTS.lowestLogProb
    return logProb > PARTS.shortLogProb && this.hasCapital(key)
  }

  /** Whether the language writes this word with a capital wherever it stands. A compound goes by its last part. */
  hasCapital(key: string): boolean {
    if (!this.#orthography.rules.capitalNouns) return false
    const { capitalShare } = usageOf(this.#usage, key)
    if (capitalShare !== undefined || this.#lexicon.idOf(key) !== NOT_FOUND) return (capitalShare ?? 0) > 0.5
    return [...this.tailsOf(key)].some((tail) => (usageOf(this.#usage, tail).capitalShare ?? 0) > 0.5)
  }

  /** What the stem of a word with one of `endings` may end in. */
  stemEndingsAt(place: number): string[] {
    return this.#stemEndings.at(place).split(' ')
  }

  #isInDictionary(key: string): boolean {
    return LEVEL.of(this.#lexicon.traitsOf(key)) > 0
  }

  #isInflection(key: string): boolean {
    for (let cut = Math.max(SHORTEST_ROOT, key.length - LONGEST_ENDING); cut < key.length; cut++) {
      const place = this.endings.idOf(key.slice(cut))
      const stemEndings = place === NOT_FOUND ? [] : this.stemEndingsAt(place)
      if (stemEndings.some((ending) => this.#isInDictionary(key.slice(0, cut) + ending))) return true
    }
    return false
  }

  /** A pronoun may give its verb an accent. */
  #hasEnclitics(key: string, most: number): boolean {
    const { rules, accents } = this.#orthography
    return rules.enclitics.some((pronoun) => {
      const verb = key.slice(0, -pronoun.length)
      if (verb.length < ENCLITICS.shortestVerb || !key.endsWith(pronoun)) return false
      return this.#isInDictionary(accents.strip(verb)) || (most > 1 && this.#hasEnclitics(verb, most - 1))
    })
  }
}
