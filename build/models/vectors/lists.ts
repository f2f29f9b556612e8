/** What a recipe's word lists say about the words that may get a vector. */
import { INFORMAL, isAccepted, LEVEL, NAME } from '../../../functions/engine/spelling/lexicon/traits.ts'
import { EditIndex, packEditIndex } from '../../../functions/engine/structures/edit-index.ts'
import { packStringList, StringList } from '../../../functions/engine/structures/string-table.ts'
import { PARTS_OF_SPEECH } from '../../../functions/engine/wordnet/terms.ts'
import { type Definition, readGlossary } from '../../sources/glossary.ts'
import { readAll } from '../../sources/read-all.ts'
import { readObscenities } from '../../sources/word-list.ts'
import { lemmasOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { BuildContext } from '../../support/context.ts'
import type { Ingredients } from '../ingredients.ts'
import { readSpellingSources, type SpellingSources } from '../spelling/lexicon/sources.ts'
import { commonestFirst, gatherTraits, type Traits } from '../spelling/lexicon/traits.ts'

/** Dictionary levels: everyday words, and all but the obscure. */
const COMMON_LEVEL = 2
const STANDARD_LEVEL = 5
/** The ranks up to which a word is familiar enough to offer. */
const FAMILIAR_RANKS = { word: 100_000, name: 60_000, unlisted: 30_000 }

type Sources = SpellingSources & { withheld: string[]; glossary: Definition[] }
type ListFiles = Record<'withheld' | 'glossary', string[]>
type Knowledge = Pick<Ingredients, 'learned' | 'wordnet'>

export class WordLists {
  readonly glossary: Definition[]
  /** Without dictionaries, every trained word that was not learned to be a variant counts as real. */
  readonly #hasDictionaries: boolean
  readonly #traits: Traits
  readonly #spokenRanks: Map<string, number>
  readonly #misspellings: Set<string>
  readonly #withheld: Set<string>
  readonly #commonWords: EditIndex
  readonly #wordnet?: WordNetDatabase

  constructor(sources: Sources, { learned, wordnet }: Knowledge) {
    this.glossary = sources.glossary
    this.#hasDictionaries = sources.dictionaries.length > 0
    this.#traits = gatherTraits({ ...sources, spokenWords: [] }, [], learned ? commonestFirst(learned.words) : [])
    this.#spokenRanks = new Map(sources.spokenWords.map((word, rank) => [word, rank] as const).reverse())
    this.#misspellings = new Set(sources.misspellings.map(([typed]) => typed))
    this.#withheld = new Set([...sources.obscenities, ...sources.withheld])
    const common = [...this.#traits.keys()].filter((word) => this.#isWithin(word, COMMON_LEVEL))
    this.#commonWords = new EditIndex(new StringList(packStringList(common)), packEditIndex(common))
    this.#wordnet = wordnet
  }

  #traitsOf(word: string): number {
    return this.#traits.get(word) ?? 0
  }

  #isWithin(word: string, highestLevel: number): boolean {
    const level = LEVEL.of(this.#traitsOf(word))
    return level > 0 && level <= highestLevel
  }

  spokenRankOf(word: string): number {
    return this.#spokenRanks.get(word) ?? Infinity
  }

  /** Whether it is a word of the language, as against a name or a string that no list has. */
  isOrdinary(word: string): boolean {
    const traits = this.#traitsOf(word)
    return !this.#hasDictionaries || LEVEL.of(traits) > 0 || (traits & INFORMAL) !== 0
  }

  #isSlang(word: string): boolean {
    const traits = this.#traitsOf(word)
    return (traits & INFORMAL) !== 0 && LEVEL.of(traits) === 0
  }

  /** An unlisted word that is a known misspelling, or rare, or not frequent and one edit from a common word. */
  mayBeTypo(word: string, rank: number): boolean {
    if (!this.#hasDictionaries || isAccepted(this.#traitsOf(word))) return false
    if (this.#misspellings.has(word) || rank > FAMILIAR_RANKS.word) return true
    return rank > FAMILIAR_RANKS.unlisted && this.isCloseToCommonWord(word)
  }

  /** Whether it is in no list, and one edit from a common word. */
  isCloseToCommonWord(word: string): boolean {
    if (isAccepted(this.#traitsOf(word))) return false
    let closeWords = 0
    this.#commonWords.within(word, 1, () => closeWords++)
    return closeWords > 0
  }

  isFamiliar(word: string, rank: number): boolean {
    if (!this.#hasDictionaries || this.#isWithin(word, COMMON_LEVEL)) return true
    if (this.#isWithin(word, STANDARD_LEVEL)) return rank < FAMILIAR_RANKS.word
    return rank < (this.#traitsOf(word) & NAME ? FAMILIAR_RANKS.name : FAMILIAR_RANKS.unlisted)
  }

  /** Obscenities, with their inflections, and slang. */
  isWithheld(word: string): boolean {
    const wordnet = this.#wordnet
    const lemmas = wordnet ? PARTS_OF_SPEECH.flatMap((pos) => lemmasOf(wordnet, word, pos)) : []
    return this.#isSlang(word) || [word, ...lemmas].some((form) => this.#withheld.has(form))
  }
}

export async function readLists(context: BuildContext, knowledge: Knowledge, files: ListFiles): Promise<WordLists> {
  const withheld = await readAll(files.withheld.map(context.locate), readObscenities)
  const glossary = await readAll(files.glossary.map(context.locate), readGlossary)
  return new WordLists({ ...(await readSpellingSources(context)), withheld, glossary }, knowledge)
}
