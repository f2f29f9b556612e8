/** Spellings that differ only in accents and apostrophes, which are most of the errors in the languages that have them. */
import { withoutAccents, withoutApostrophes } from '../../text/letters.ts'

/** How a typed word's accents and apostrophes differ from those of the word meant. */
export type AccentSlip = 'lost' | 'partlyLost' | 'wrong' | 'moved' | 'added' | 'lostApostrophe' | 'addedApostrophe'

/** In nats. Across careful and careless writers, about one accent in twelve is left out. */
export const ACCENT_COSTS: Record<AccentSlip, number> = {
  lost: 2.5,
  partlyLost: 4,
  wrong: 4.5,
  moved: 6,
  added: 6.5,
  lostApostrophe: 4,
  addedApostrophe: 8,
}

const BEYOND_ASCII = /[^ -~]/

export class Accents {
  readonly #transliterations: [letter: string, spelling: string][]

  constructor(transliterations: Record<string, string>) {
    this.#transliterations = Object.entries(transliterations)
  }

  /** As a keyboard with no accents would have it. */
  transliterate(key: string): string {
    let spelt = key
    for (const [letter, spelling] of this.#transliterations) spelt = spelt.replaceAll(letter, spelling)
    return withoutAccents(spelt)
  }

  /** Without its accents. A letter that is no other's accented form, such as `ß`, is transliterated. */
  strip(key: string): string {
    return BEYOND_ASCII.test(key) ? this.transliterate(withoutAccents(key)) : key
  }

  areIn(key: string): boolean {
    return this.strip(key) !== key
  }

  /** One or two: with the accents left out, and with them spelt out. */
  bareFormsOf(key: string): string[] {
    const letters = withoutApostrophes(key)
    const stripped = this.strip(letters)
    const spelt = stripped === letters ? letters : this.transliterate(letters)
    return spelt === stripped ? [stripped] : [stripped, spelt]
  }

  /** Nothing if the two are equal, or differ in more than accents and apostrophes. */
  slipBetween(typed: string, meant: string): AccentSlip | undefined {
    const forms = this.bareFormsOf(typed)
    if (typed === meant || !this.bareFormsOf(meant).some((form) => forms.includes(form))) return undefined
    // An apostrophe at the end stands for an accent.
    if (typed.endsWith("'")) return this.areIn(meant.slice(-1)) ? 'lost' : undefined
    if (typed.includes("'") !== meant.includes("'")) return meant.includes("'") ? 'lostApostrophe' : 'addedApostrophe'
    if (!this.areIn(typed)) return 'lost'
    if (!this.areIn(meant)) return 'added'

    const [inTyped, inMeant] = [typed, meant].map((word) => [...word].filter((letter) => this.areIn(letter)).length)
    if (inTyped !== inMeant) return inTyped < inMeant ? 'partlyLost' : 'added'
    return [...typed].every((letter, at) => this.areIn(letter) === this.areIn(meant[at] ?? '')) ? 'wrong' : 'moved'
  }
}
