import type { EditDistance } from '../../structures/edit-distance.ts'
import { EditIndex, type VisitMatch } from '../../structures/edit-index.ts'
import { lookUpText } from '../../structures/fingerprint-table.ts'
import { NOT_FOUND, StringTable } from '../../structures/string-table.ts'
import type { DomainShard, WordsShard } from '../formats.ts'

/** The words that one extending model adds. A word that had no id has `firstId` plus its place among them. */
interface Addition {
  words: StringTable
  index: EditIndex
  ids: Uint32Array
  firstId: number
}

/** With a shorter stem, what looks like an ending makes another word: `an` and `and`, `hi` and `his`. */
const SHORTEST_STEM = 3

/** A model's words and their traits, with those that each model extending it adds. */
export class Lexicon {
  readonly boundary: number
  readonly numberWord: number
  readonly index: EditIndex
  readonly #shard: WordsShard
  readonly #words: StringTable
  readonly #traits: Uint16Array
  readonly #additions: Addition[]

  /** `domains` are in the order in which they extend each other. */
  constructor(shard: WordsShard, domains: readonly Omit<DomainShard, 'share' | 'ngrams'>[] = []) {
    this.boundary = shard.boundary
    this.numberWord = shard.numberWord
    this.#shard = shard
    this.#words = new StringTable(shard.words)
    this.index = new EditIndex(this.#words, shard.index)
    this.#traits = (domains.at(-1) ?? shard).traits
    this.#additions = domains.map(({ words: sections, index, ids, traits }) => {
      const words = new StringTable(sections)
      return { words, index: new EditIndex(words, index), ids, firstId: traits.length - ids.length }
    })
  }

  get size(): number {
    return this.#traits.length
  }

  idOf(key: string): number {
    const id = this.#words.idOf(key)
    if (id !== NOT_FOUND) return id
    for (const { words, ids } of this.#additions) {
      const place = words.idOf(key)
      if (place !== NOT_FOUND) return ids[place]
    }
    return NOT_FOUND
  }

  #additionOf(id: number): Addition | undefined {
    return id < this.#words.size ? undefined : this.#additions.findLast(({ firstId }) => firstId <= id)
  }

  at(id: number): string {
    const addition = this.#additionOf(id)
    return addition ? addition.words.at(id - addition.firstId) : this.#words.at(id)
  }

  traitsAt(id: number): number {
    return this.#traits[id]
  }

  /** Of any word, whether or not it has an id. */
  traitsOf(key: string, id = this.idOf(key)): number {
    return id === NOT_FOUND ? Math.max(0, lookUpText(this.#shard.rareTraits, key)) : this.#traits[id]
  }

  /** Whether a correction may give this word. */
  isOffered(id: number): boolean {
    const addition = this.#additionOf(id)
    return addition ? id - addition.firstId < addition.index.size : id !== NOT_FOUND && id < this.index.size
  }

  /** Visits the words that may be offered and lie within `edits` of `typed`. */
  within(typed: string, edits: number, visit: VisitMatch) {
    this.index.within(typed, edits, visit)
    for (const { index, ids } of this.#additions)
      index.within(typed, edits, (place, distance) => visit(ids[place], distance))
  }

  /** To a word of the base's index, which is read in place. */
  distanceTo(id: number, distance: EditDistance): number {
    return distance.toListed(this.#words, id, this.index.lengthOf(id))
  }

  /** Whether all of a word's letters are the language's. */
  canSpell(key: string): boolean {
    for (let at = 0; at < key.length; at++) {
      if (key.charCodeAt(at) >= 0x80 && !this.#shard.alphabet.includes(key[at])) return false
    }
    return true
  }

  /** The word's ending if that is one such as `'s`, which any word may take. */
  cliticOf(key: string): string {
    const start = key.lastIndexOf("'")
    return start > 0 && this.#shard.clitics.includes(key.slice(start)) ? key.slice(start) : ''
  }

  /** Whether one word is the other with an inflection, which is a matter of grammar and not of spelling. */
  areInflections(a: string, b: string): boolean {
    const [stem, form] = a.length < b.length ? [a, b] : [b, a]
    return stem.length >= SHORTEST_STEM && stemsOf(form, this.#shard.inflections).includes(stem)
  }
}

/** What a word is left with after each inflection that it could have. An ending may share a letter: `charge`, `ed`. */
export function stemsOf(key: string, inflections: readonly string[]): string[] {
  const stems: string[] = []
  for (const ending of inflections) {
    if (!key.endsWith(ending) || key.length <= ending.length) continue
    stems.push(key.slice(0, -ending.length))
    if (ending.length > 1) stems.push(key.slice(0, 1 - ending.length))
  }
  return stems
}
