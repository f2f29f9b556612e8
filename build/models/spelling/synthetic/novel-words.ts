/** Right words that a dictionary lacks, which the ranker must learn to leave alone. */
import { IN_TEXT } from '../../../../functions/engine/spelling/candidates/search.ts'
import { isAccepted, LEVEL } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { usageOf } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { capitalise } from '../../../../functions/engine/text/casing.ts'
import type { Random } from '../../../support/random.ts'
import { SLIP_LOG_ODDS } from './common-slips.ts'
import type { TypoMaker } from './typos.ts'

/** The rank from which a vocabulary's words are rare. */
const FIRST_RARE_RANK = 12_000
/** Many parts of names are this short, and so are a keystroke from a common word. */
const SHORT_NAME_LETTERS = 4
const COMMONEST_WORDS = 300

/** Of the novel words of an inflected language, the share that are regular forms of common ones. */
const INFLECTED_SHARE = 0.08
const INFLECTION_ATTEMPTS = 200
/** Where no Hunspell has refused such a word, it may only be missing from the lists. */
const SLIPS_AMONG_UNLISTED = 0.7

interface Vocabularies {
  /** A large vocabulary, commonest first. */
  ranked: string[]
  /** The dictionary's words, commonest first. */
  common: string[]
  misspelt: Set<string>
}

export class NovelWords {
  readonly #model: SpellingModel
  readonly #typos: TypoMaker
  readonly #random: Random
  readonly #misspelt: Set<string>
  readonly #rare: string[]
  readonly #common: string[]
  /** Short names and acronyms, commonest first. */
  readonly #shortNames: string[]
  /** The commonest short words, which a part of a name may resemble. */
  readonly #shortWords: string[]

  constructor(model: SpellingModel, { ranked, common, misspelt }: Vocabularies, typos: TypoMaker, random: Random) {
    this.#model = model
    this.#typos = typos
    this.#random = random
    this.#misspelt = misspelt
    this.#rare = ranked.slice(Math.min(FIRST_RARE_RANK, ranked.length >> 1)).filter((word) => !misspelt.has(word))
    this.#common = common
    const isShort = (word: string) => word.length > 1 && word.length <= SHORT_NAME_LETTERS
    this.#shortNames = ranked.filter((word) => isShort(word) && (usageOf(model.usage, word).capitalShare ?? 0) >= 0.5)
    this.#shortWords = common.slice(0, COMMONEST_WORDS).filter(isShort)
  }

  /** Most words that surprise are rare ones, or ordinary ones in a title. The rest are names, acronyms, brands, forms and ids. */
  any(): string {
    const random = this.#random
    const inflection = this.#model.formation && random.chance(INFLECTED_SHARE) && this.#unlistedInflection()
    if (inflection) return inflection
    const make = random.weighted([
      [() => this.rare(), 0.35],
      [() => this.#word(), 0.17],
      [() => this.#early(this.#shortNames), 0.22],
      [() => this.madeUp(), 0.1],
      [() => this.#respelt(), 0.03],
      [() => this.#letters(2 + random.below(3)), 0.05],
      [() => this.#word() + this.#word(), 0.02],
      [() => this.#derived(), 0.04],
      [() => this.#letters(1 + random.below(2)) + random.below(10) + this.#letters(random.below(2)), 0.03],
    ])
    const word = make()
    return this.#misspelt.has(word) ? this.any() : word
  }

  /** By Zipf's law. */
  rare(): string {
    const span = 1 + this.#rare.length / FIRST_RARE_RANK
    const word = this.#rare[Math.floor(FIRST_RARE_RANK * (span ** this.#random.next() - 1))]
    const isSlip = this.#isCommonSlip(word) && (this.#model.orthography || this.#random.chance(SLIPS_AMONG_UNLISTED))
    return isSlip ? this.rare() : word
  }

  /** A frequency list has misspellings too. A word's neighbours tell whether it may be one. */
  #isCommonSlip(word: string): boolean {
    const model = this.#model
    if (!model.usage || isAccepted(model.lexicon.traitsOf(word))) return false
    const { logProb } = usageOf(model.usage, word)
    const near = model.search.find(word, IN_TEXT, { model, ngrams: model.ngrams })
    return near.some(({ prior, cost }) => prior - cost > logProb + SLIP_LOG_ODDS)
  }

  /** The start of one rare word and the end of another, joined at a letter that they share. */
  madeUp(): string {
    const random = this.#random
    for (let attempts = 20; ; attempts--) {
      const [first, second] = [random.pick(this.#rare), random.pick(this.#rare)]
      const cut = 1 + random.below(Math.min(5, first.length - 1))
      const name = first.slice(0, cut) + second.slice(second.indexOf(first[cut], 1))
      const isFit = name.length > 2 && name.length < 11 && second.includes(first[cut], 1)
      if (attempts === 0 || (isFit && !isAccepted(this.#model.lexicon.traitsOf(name)))) return name
    }
  }

  /** The parts of a person's name, one of which looks like a typo of a common word. */
  fullName(): string[] {
    const random = this.#random
    const part = (): string => {
      const word = this.rare()
      return this.#isInDictionary(word) ? this.madeUp() : word
    }
    const parts = Array.from({ length: 1 + random.below(2) }, part)
    const lookalike = random.chance(0.6)
      ? this.#typos.misspell(this.#early(this.#shortWords))
      : this.#early(this.#shortNames)
    return parts.toSpliced(random.below(parts.length + 1), 0, lookalike).map(capitalise)
  }

  /** Mostly one of the first. */
  #early(words: string[]): string {
    return words[Math.floor(words.length * this.#random.next() ** 3)] ?? this.madeUp()
  }

  #isInDictionary(word: string): boolean {
    return LEVEL.of(this.#model.lexicon.traitsOf(word)) > 0
  }

  /** Names have many spellings. */
  #respelt(): string {
    const word = this.rare()
    return this.#isInDictionary(word) ? this.madeUp() : this.#typos.misspell(word)
  }

  /** Mostly from a name or a rare word, since common words already have their forms. */
  #derived(): string {
    const { endings } = this.#model.words
    const stem = this.#random.chance(0.7) ? this.rare() : this.#word()
    return stem + (endings[Math.floor(endings.length * this.#random.next() ** 2)] ?? '')
  }

  #unlistedInflection(): string | undefined {
    const { formation, lexicon } = this.#model
    for (let attempts = INFLECTION_ATTEMPTS; formation?.endings.size && attempts > 0; attempts--) {
      const [stem, place] = [this.#word(), this.#random.below(formation.endings.size)]
      const ending = formation.stemEndingsAt(place).find((stemEnding) => stem.endsWith(stemEnding))
      const form = ending && stem.slice(0, -ending.length) + formation.endings.at(place)
      if (form && !isAccepted(lexicon.traitsOf(form)) && formation.isWellFormed(form)) return form
    }
    return undefined
  }

  #letters(count: number): string {
    return Array.from({ length: count }, () => this.#random.pick(this.#word())).join('')
  }

  #word(): string {
    return this.#common[Math.floor(this.#common.length * (0.005 + 0.25 * this.#random.next() ** 2))]
  }
}
