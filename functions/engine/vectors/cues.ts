/** What a model knows of the terms that can make two texts conflict. docs/meaning.md says what each kind does. */
import { lookUpText } from '../structures/fingerprint-table.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import { type CueData, KINDS, type Kind, SIDES_PER_SCALE } from './format.ts'

/** Each kind's bit. */
export const IS = Object.fromEntries(KINDS.map((kind, place) => [kind, 1 << place])) as Record<Kind, number>

/** Shorter stems are found in other words by chance. */
const MIN_STEM_LENGTH = 3

export interface Cue {
  /** The bits of its kinds. */
  kinds: number
  /** Its poles are `poles[from .. to)` of the data, in rising order. A pole is one side of a scale, as `hot` is. */
  from: number
  to: number
}

const NO_CUE: Cue = { kinds: 0, from: 0, to: 0 }
const scaleOf = (pole: number) => Math.floor(pole / SIDES_PER_SCALE)

/** What is left of a word without an affix that is written as in a dictionary: `un-`, `-less`. */
function withoutAffix(word: string, affix: string): string | undefined {
  const length = affix.length - 1
  if (word.length < length + MIN_STEM_LENGTH) return undefined
  if (affix[0] === '-') return word.endsWith(affix.slice(1)) ? word.slice(0, -length) : undefined
  return word[0] === affix[0] && word.startsWith(affix.slice(0, -1)) ? word.slice(length) : undefined
}

export class Cues {
  readonly #data: CueData['cues']
  readonly #keys: Map<string, string>
  readonly #affixes: string[]

  /** Copies all that it needs, so `data` can be freed. */
  constructor({ cues: { entries, kinds, starts, poles }, sameTerms, affixes }: CueData) {
    this.#data = { entries: entries.slice(), kinds: kinds.slice(), starts: starts.slice(), poles: poles.slice() }
    this.#keys = new Map(sameTerms.flatMap((terms) => terms.map((term) => [term, terms[0]])))
    this.#affixes = affixes
  }

  /** Of a term, or of a phrase of terms with spaces between them. */
  find(text: string): Cue | undefined {
    const { entries, kinds, starts } = this.#data
    const entry = lookUpText(entries, text)
    return entry === NOT_FOUND ? undefined : { kinds: kinds[entry], from: starts[entry], to: starts[entry + 1] }
  }

  of(text: string): Cue {
    return this.find(text) ?? NO_CUE
  }

  /** The first of the terms that count as one with this. */
  keyOf(term: string): string {
    return this.#keys.get(term) ?? term
  }

  /** `lock` and the cue of `un-`, of `unlock`. A stem may be no word, as `cle` of `uncle`, and then no text has it. */
  split(word: string): { stem: string; affix: Cue } | undefined {
    for (const affix of this.#affixes) {
      const stem = withoutAffix(word, affix)
      if (stem) return { stem, affix: this.of(affix) }
    }
  }

  /** -1 if two cues are on different sides of at least half of the scales that they share, else 1, and 0 if they share none. */
  relation(a: Cue, b: Cue): number {
    const { poles } = this.#data
    let [same, opposed] = [0, 0]
    for (let [own, other] = [a.from, b.from]; own < a.to && other < b.to; ) {
      const order = scaleOf(poles[own]) - scaleOf(poles[other])
      if (order === 0 && poles[own] === poles[other]) same++
      else if (order === 0) opposed++
      if (order <= 0) own++
      if (order >= 0) other++
    }
    return opposed > 0 && opposed >= same ? -1 : Math.sign(same)
  }
}
