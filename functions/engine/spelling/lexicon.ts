import type { EditDistance } from '../structures/edit-distance.ts'
import { EditIndex, type VisitMatch } from '../structures/edit-index.ts'
import { lookUp } from '../structures/fingerprint-table.ts'
import { hashText } from '../structures/hash.ts'
import { NOT_FOUND, StringTable } from '../structures/string-table.ts'
import type { DomainShard, WordsShard } from './formats.ts'

const APOSTROPHE = "'"

/** A model's words and their traits, with those that it adds to the model it extends. */
export class Lexicon {
  readonly boundary: number
  readonly numberWord: number
  readonly index: EditIndex
  readonly #shard: WordsShard
  readonly #words: StringTable
  readonly #traits: Uint16Array
  readonly #added?: { words: StringTable; index: EditIndex; ids: Uint32Array }

  constructor(shard: WordsShard, domain?: Omit<DomainShard, 'share' | 'ngrams'>) {
    this.boundary = shard.boundary
    this.numberWord = shard.numberWord
    this.#shard = shard
    this.#words = new StringTable(shard.words)
    this.index = new EditIndex(this.#words, shard.index)
    this.#traits = (domain ?? shard).traits
    if (domain) {
      const words = new StringTable(domain.words)
      this.#added = { words, index: new EditIndex(words, domain.index), ids: domain.ids }
    }
  }

  get size(): number {
    return this.#traits.length
  }

  idOf(key: string): number {
    const id = this.#words.idOf(key)
    if (id !== NOT_FOUND || !this.#added) return id
    const place = this.#added.words.idOf(key)
    return place === NOT_FOUND ? NOT_FOUND : this.#added.ids[place]
  }

  at(id: number): string {
    const baseSize = this.#words.size
    return id < baseSize || !this.#added ? this.#words.at(id) : this.#added.words.at(id - baseSize)
  }

  traitsAt(id: number): number {
    return this.#traits[id]
  }

  /** Of any word, whether or not it has an id. */
  traitsOf(key: string, id = this.idOf(key)): number {
    if (id !== NOT_FOUND) return this.#traits[id]
    return Math.max(0, lookUp(this.#shard.rareTraits, hashText(key), key.length))
  }

  /** Whether a correction may give this word. */
  isOffered(id: number): boolean {
    return id !== NOT_FOUND && (id < this.index.size || id >= this.#words.size)
  }

  /** Visits the words that may be offered and lie within `edits` of `typed`. */
  within(typed: string, edits: number, visit: VisitMatch) {
    this.index.within(typed, edits, visit)
    const added = this.#added
    added?.index.within(typed, edits, (place, distance) => visit(added.ids[place], distance))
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

  /** The length of an ending such as `'s`, or 0. */
  cliticLength(key: string): number {
    const start = key.lastIndexOf(APOSTROPHE)
    return start > 0 && this.#shard.clitics.includes(key.slice(start)) ? key.length - start : 0
  }
}
