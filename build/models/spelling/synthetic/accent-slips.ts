/** Loses and muddles accents, apostrophes and hyphens, as a writer of a language that has them would. */
import type { Lexicon } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import type { Orthography } from '../../../../functions/engine/spelling/orthography/orthography.ts'
import { restyle } from '../../../../functions/engine/text/casing.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Random } from '../../../support/random.ts'

/** The chance of each slip, for a word that could have it. */
interface Habit {
  lost: number
  muddled: number
  /** On a word that has a respelling with an accent. Other words get one far more rarely. */
  added: number
  apostrophe: number
  hyphen: number
}

/** Estimates: a careful writer, one who is unsure of the rules, and one whose keyboard has no accents. */
// biome-ignore format: a table
const HABITS: [Habit, share: number][] = [
  [{ lost: 0.015, muddled: 0.003, added: 0.0005, apostrophe: 0.003, hyphen: 0.05 }, 0.58],
  [{ lost: 0.15,  muddled: 0.04,  added: 0.008,  apostrophe: 0.03,  hyphen: 0.25 }, 0.35],
  [{ lost: 0.95,  muddled: 0,     added: 0,      apostrophe: 0.1,   hyphen: 0.5 },  0.07],
]
const ADDED_WITHOUT_RESPELLING = 0.15
/** Of those who lose accents, the share who spell them out where the language has a way to. */
const SPELLS_OUT = 0.35

export class AccentSlips {
  readonly #orthography: Orthography
  readonly #lexicon: Lexicon
  readonly #random: Random
  #habit = HABITS[0][0]
  #spellsOut = false

  constructor(orthography: Orthography, lexicon: Lexicon, random: Random) {
    this.#orthography = orthography
    this.#lexicon = lexicon
    this.#random = random
  }

  changeWriter() {
    this.#habit = this.#random.weighted(HABITS)
    this.#spellsOut = this.#random.chance(SPELLS_OUT)
  }

  losesHyphen(): boolean {
    return this.#random.chance(this.#habit.hyphen)
  }

  mistype(word: string): string {
    const key = keyOf(word)
    const accented = this.#orthography.accents.areIn(key) ? this.#spoilAccents(key) : this.#addAccent(key)
    const losesApostrophe = key.includes("'") && this.#random.chance(this.#habit.apostrophe)
    const typed = losesApostrophe ? accented.replace("'", this.#random.pick(['', ' '])) : accented
    return typed === key ? word : restyle(typed, word, "'")
  }

  #spoilAccents(key: string): string {
    const { accents, rules } = this.#orthography
    const random = this.#random
    if (random.chance(this.#habit.muddled)) return this.#withAccent(accents.strip(key), key)
    if (!random.chance(this.#habit.lost)) return key
    if (this.#spellsOut) {
      const takesApostrophe = rules.truncations.length > 0 && accents.areIn(key.slice(-1))
      return accents.transliterate(key) + (takesApostrophe ? "'" : '')
    }
    const losesAll = random.chance(Math.max(0.5, this.#habit.lost))
    const lost = random.pick([...key].filter((letter) => accents.areIn(letter)))
    return losesAll ? accents.strip(key) : key.replace(lost, accents.strip(lost))
  }

  #addAccent(key: string): string {
    const random = this.#random
    if (!random.chance(this.#habit.added)) return key
    const respellings = this.#orthography.respellingsOf(key).map((id) => this.#lexicon.at(id))
    return random.pick(respellings) ?? (random.chance(ADDED_WITHOUT_RESPELLING) ? this.#withAccent(key, key) : key)
  }

  /** `bare` with one accent somewhere, and not as in `right`. */
  #withAccent(bare: string, right: string): string {
    const spellings = [...bare].flatMap((letter, at) =>
      this.#orthography.accentedLetters
        .filter(([plain]) => plain === letter)
        .map(([, accented]) => bare.slice(0, at) + accented + bare.slice(at + 1)),
    )
    return this.#random.pick(spellings.filter((spelling) => spelling !== right)) ?? right
  }
}
