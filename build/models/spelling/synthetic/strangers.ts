/** Right words that a dictionary lacks, which the ranker must learn to leave alone. */

import type { Lexicon } from '../../../../functions/engine/spelling/lexicon.ts'
import { WORD_END, WORD_START } from '../../../../functions/engine/spelling/search/edit-costs.ts'
import type { Speller } from '../../../../functions/engine/spelling/speller.ts'
import { isAccepted, LEVEL } from '../../../../functions/engine/spelling/traits.ts'
import type { Random } from '../../../support/random.ts'
import type { TypoMaker } from './typos.ts'

const HISTORY = 3
/** The rank from which a vocabulary's words are rare. */
const FIRST_RARE_RANK = 12_000

interface Vocabularies {
  /** A large vocabulary without its misspellings, commonest first. */
  ranked: string[]
  /** The dictionary's words, commonest first. */
  common: string[]
  misspelt: Set<string>
}

export class Strangers {
  readonly #lexicon: Lexicon
  readonly #misspeller: TypoMaker
  readonly #misspelt: Set<string>
  readonly #rare: string[]
  readonly #common: string[]
  readonly #endings: string[]
  /** The letters that follow each three, as often as they do in rare words. */
  readonly #following = new Map<string, string[]>()

  constructor({ lexicon, words }: Speller, { ranked, common, misspelt }: Vocabularies, misspeller: TypoMaker) {
    this.#misspelt = misspelt
    this.#misspeller = misspeller
    this.#lexicon = lexicon
    this.#rare = ranked.slice(Math.min(FIRST_RARE_RANK, ranked.length >> 1))
    this.#common = common
    this.#endings = words.endings
    const names = this.#rare.filter((word) => LEVEL.of(lexicon.traitsOf(word)) === 0)
    for (const word of names.length > 0 ? names : this.#rare) {
      const marked = WORD_START.repeat(HISTORY) + word + WORD_END
      for (let at = HISTORY; at < marked.length; at++) {
        const history = marked.slice(at - HISTORY, at)
        if (!this.#following.get(history)?.push(marked[at])) this.#following.set(history, [marked[at]])
      }
    }
  }

  /** A rare word or name that the vocabulary has, by Zipf's law. */
  seen(random: Random): string {
    const span = 1 + this.#rare.length / FIRST_RARE_RANK
    return this.#rare[Math.floor(FIRST_RARE_RANK * (span ** random.next() - 1))]
  }

  /** A word that no list has: a new name, an acronym, a brand of two words, or a word with a new ending. */
  unseen(random: Random): string {
    const make = random.weighted([
      [() => this.name(random), 0.45],
      [() => this.#respelt(random), 0.15],
      [() => Array.from({ length: 2 + random.below(3) }, () => random.pick(this.#word(random))).join(''), 0.2],
      [() => this.#word(random) + this.#word(random), 0.1],
      [() => this.#derived(random), 0.1],
    ])
    const word = make()
    return this.#misspelt.has(word) ? this.unseen(random) : word
  }

  name(random: Random): string {
    for (let attempts = 20; ; attempts--) {
      let marked = WORD_START.repeat(HISTORY)
      while (!marked.endsWith(WORD_END)) marked += random.pick(this.#following.get(marked.slice(-HISTORY)) ?? WORD_END)
      const name = marked.slice(HISTORY, -1)
      if (attempts === 0 || (name.length > 2 && name.length < 13 && !isAccepted(this.#lexicon.traitsOf(name))))
        return name
    }
  }

  /** Names have many spellings. */
  #respelt(random: Random): string {
    const word = this.seen(random)
    return LEVEL.of(this.#lexicon.traitsOf(word)) === 0 ? this.#misspeller.misspell(word, 1, random) : this.name(random)
  }

  /** Mostly from a name or a rare word, since common words already have their forms. */
  #derived(random: Random): string {
    const stem = random.chance(0.7) ? this.seen(random) : this.#word(random)
    return stem + (this.#endings[Math.floor(this.#endings.length * random.next() ** 2)] ?? '')
  }

  #word(random: Random): string {
    return this.#common[Math.floor(this.#common.length * (0.005 + 0.25 * random.next() ** 2))]
  }
}
