import { lookUpText } from '../../structures/fingerprint-table.ts'
import { hashText } from '../../structures/hash.ts'
import { postingsOf } from '../../structures/posting-table.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { withoutAccents } from '../../text/letters.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import { Accents } from './accents.ts'
import { EVEN_HYPHEN_ODDS, HYPHEN_STEPS_PER_NAT, type OrthographyShard, type Rules, witnessOf } from './format.ts'

/** With a shorter stem, two endings make two words. */
const SHORTEST_STEM = 2

/** A language's accents, elisions and hyphens. */
export class Orthography {
  readonly rules: Rules
  readonly accents: Accents
  /** Each of the language's accented letters, after the letter without its accent. */
  readonly accentedLetters: [bare: string, accented: string][]
  readonly #shard: OrthographyShard
  readonly #lexicon: Lexicon

  constructor(shard: OrthographyShard, lexicon: Lexicon, alphabet: string) {
    this.rules = shard.rules
    this.accents = new Accents(shard.rules.transliterations)
    this.accentedLetters = [...alphabet]
      .filter((letter) => this.accents.areIn(letter))
      .map((letter) => [this.accents.strip(letter), letter])
    this.#shard = shard
    this.#lexicon = lexicon
  }

  /** The ids of the offered words that differ from `key` only in accents and apostrophes. */
  respellingsOf(key: string): number[] {
    const lexicon = this.#lexicon
    const forms = this.accents.bareFormsOf(key)
    const ids = [...postingsOf(this.#shard.byBareForm, forms.map(hashText)), ...forms.map((form) => lexicon.idOf(form))]
    return [...new Set(ids)].filter((id) => lexicon.isOffered(id) && this.accents.slipBetween(key, lexicon.at(id)))
  }

  mayFollowElision(key: string): boolean {
    return key !== '' && this.rules.elidedBefore.includes(withoutAccents(key[0]))
  }

  /** That two words have a hyphen between them and not a space, given the words around. Nothing if they never had one. */
  hyphenLogOdds(before: string, first: string, second: string, after: string): number | undefined {
    const pair = `${first}-${second}`
    const own = this.#storedLogOdds(pair)
    if (own === undefined) return undefined
    return own + (this.#storedLogOdds(`${before} ${pair}`) ?? 0) + (this.#storedLogOdds(`${pair} ${after}`) ?? 0)
  }

  #storedLogOdds(key: string): number | undefined {
    const steps = lookUpText(this.#shard.hyphens, key)
    const isStored = steps !== NOT_FOUND && lookUpText(this.#shard.hyphens, witnessOf(key)) === steps
    return isStored ? (steps - EVEN_HYPHEN_ODDS) / HYPHEN_STEPS_PER_NAT : undefined
  }

  /** Whether two words are one stem with two of the endings that alternate. */
  alternate(a: string, b: string): boolean {
    const { alternations } = this.rules
    return alternations.some((ending) => {
      const stem = a.slice(0, a.length - ending.length)
      const isShared = stem.length >= SHORTEST_STEM && a.endsWith(ending) && b.startsWith(stem)
      return isShared && alternations.includes(b.slice(stem.length))
    })
  }
}
