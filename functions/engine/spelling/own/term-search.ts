/** The terms of a catalogue that some typed parts may stand for. */
import type { Catalogue } from '../../catalogue/catalogue.ts'
import { EditDistance, MAX_COMPARED_LENGTH } from '../../structures/edit-distance.ts'
import { MAX_EDITS } from '../../structures/edit-index.ts'
import { hashText } from '../../structures/hash.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { hasDigit, mayBeSlipOf, swapsOf } from '../../text/name-parts.ts'
import { keyOf } from '../../text/tokenize.ts'
import type { Budget } from '../budget.ts'
import { nearSounds } from '../channel/sound-key.ts'
import { stemsOf } from '../lexicon/lexicon.ts'
import { isAccepted, OBSCENE } from '../lexicon/traits.ts'
import type { SpellingModel } from '../spelling-model.ts'
import { asNameSlip, isOrdinary } from './typed.ts'

/** Terms, and minus the log probability of typing them so. */
export interface Terms {
  readonly terms: readonly number[]
  readonly cost: number
}

/** Of a space too many or too few. */
export const SPACE_COST = 3
/** The most that it costs to spell a name as it sounds, however unlike the letters are. */
const BY_EAR = { cost: 6, perEdit: 0.8, otherSound: 2.5 }
/** A shorter word's sound key is near almost every other. */
const SHORTEST_SOUNDED_OUT = 6
/** The shortest typed keys in which a second edit, and a third, are looked for. */
const SHORTEST_FOR_EDITS = { two: 5, three: 8 }
/** A shorter piece of a run-on word is not searched for slips, since it is near too many terms. */
const SHORTEST_MISTYPED_PIECE = 4
const MOST_SPLIT_TERMS = 4
/** How many near terms get a channel cost, and how many of those are kept. */
const NEAR_TERMS = { costed: 24, kept: 8 }

export class TermSearch {
  readonly #catalogue: Catalogue
  readonly #model: SpellingModel
  readonly #distance = new EditDistance()

  constructor(catalogue: Catalogue, model: SpellingModel) {
    this.#catalogue = catalogue
    this.#model = model
  }

  /** Of a term among the general words. */
  idOf(term: number): number {
    return this.#model.lexicon.idOf(keyOf(this.#catalogue.spellingOf(term)))
  }

  isObscene(term: number): boolean {
    return (this.#model.lexicon.traitsOf(keyOf(this.#catalogue.spellingOf(term))) & OBSCENE) !== 0
  }

  /** The term that this key is another form of: a right word's plural or singular, or a name's plural. */
  inflectedTerm(key: string): number {
    const { lexicon, words } = this.#model
    const isRight = isAccepted(lexicon.traitsOf(key))
    const forms = [...stemsOf(key, words.inflections), ...(isRight ? words.inflections.map((end) => key + end) : [])]
    for (const form of forms) {
      const term = this.#catalogue.keys.idOf(form)
      if (term === NOT_FOUND || !lexicon.areInflections(key, form)) continue
      const isNamesPlural = key === form + words.inflections[0] && key.at(-1) !== form.at(-1)
      if (isRight || (isNamesPlural && !isOrdinary(this.#catalogue.spellingOf(term), this.#model))) return term
    }
    return NOT_FOUND
  }

  /** The likeliest terms that `key` is a slip for, within `mostEdits` or by ear. With context, a sound may differ too. */
  near(key: string, mostEdits: number, budget: Budget, hasContext = false): Terms[] {
    if (key.length > MAX_COMPARED_LENGTH) return []
    const catalogue = this.#catalogue
    const { editCosts, soundKeys } = this.#model
    const distances = new Map<number, number>()
    const add = (term: number, distance: number) => distances.set(term, distance)
    const edits = Math.min(mostEdits, key.length < SHORTEST_FOR_EDITS.two ? 1 : MAX_EDITS)
    catalogue.index.within(key, edits, add)
    for (const swap of hasDigit(key) ? swapsOf(key) : []) add(catalogue.keys.idOf(swap), 1)
    distances.delete(NOT_FOUND)

    const sound = mostEdits > 1 && !hasDigit(key) ? soundKeys.of(key) : undefined
    const same = sound === undefined ? [] : catalogue.withSounds([hashText(sound)])
    const isSoundedOut = sound && hasContext && key.length >= SHORTEST_SOUNDED_OUT
    const nearly = isSoundedOut ? catalogue.withSounds(nearSounds(sound, soundKeys.sounds)) : []
    const alike = [...same, ...nearly]
    this.#distance.from(key)
    for (const term of alike) {
      const distance = this.#distance.toListed(catalogue.keys, term, catalogue.index.lengthOf(term))
      if (distance <= key.length >> 1) add(term, distance)
    }
    const looksFurther = distances.size === 0 && mostEdits > MAX_EDITS && key.length >= SHORTEST_FOR_EDITS.three
    if (looksFurther) catalogue.index.withSameInitial(key, mostEdits, add)
    const compared = alike.length + distances.size + (looksFurther ? catalogue.index.size / 32 : 0)
    budget.spend('comparison', compared)
    budget.spend('searchStep', 2 * edits + 3 * Number(hasContext) + Math.min(distances.size, NEAR_TERMS.costed))

    const commonness = (term: number) => Math.log(catalogue.count(term))
    const roughScore = ([term, distance]: number[]) => commonness(term) - BY_EAR.cost * distance
    const found = topK(distances, NEAR_TERMS.costed, roughScore).flatMap(([term, distance]) => {
      const meant = catalogue.keys.at(term)
      if (distance === 0 || !mayBeSlipOf(key, [meant]) || this.isObscene(term)) return []
      const ofSound = same.includes(term) ? 0 : nearly.includes(term) ? BY_EAR.otherSound : Infinity
      const byEar = BY_EAR.cost + BY_EAR.perEdit * distance + ofSound
      return { terms: [term], cost: Math.min(byEar, asNameSlip(editCosts.of(key, meant, distance), distance)) }
    })
    return topK(found, NEAR_TERMS.kept, ({ terms, cost }) => commonness(terms[0]) - cost)
  }

  /** Ways to cut `key` into terms. With `mayBeMistyped`, one of two may have a slip, if a title has them side by side. */
  splits(key: string, mayBeMistyped: boolean, budget: Budget, most = MOST_SPLIT_TERMS): Terms[] {
    const catalogue = this.#catalogue
    const found: Terms[] = []
    const exact = (piece: string): Terms[] => {
      const term = catalogue.keys.idOf(piece)
      return term === NOT_FOUND ? [] : [{ terms: [term], cost: 0 }]
    }
    const mistyped = (piece: string) =>
      mayBeMistyped && piece.length >= SHORTEST_MISTYPED_PIECE ? this.near(piece, 1, budget) : []
    const join = (heads: Terms[], tails: Terms[], mustBeSeen: boolean) => {
      for (const head of heads) {
        for (const tail of tails) {
          if (mustBeSeen && catalogue.countPair(head.terms[0], tail.terms[0]) === 0) continue
          found.push({ terms: [...head.terms, ...tail.terms], cost: head.cost + SPACE_COST + tail.cost })
        }
      }
    }

    budget.spend('piece', 2 * key.length)
    const isCode = hasDigit(key)
    for (let cut = 1; cut < key.length; cut++) {
      if (isCode && /^[\d.]{2}/.test(key.slice(cut - 1))) continue
      const head = key.slice(0, cut)
      const tail = key.slice(cut)
      const heads = exact(head)
      // Without a slip, a cut needs a term before it.
      if (heads.length === 0 && !mayBeMistyped) continue
      const tails = exact(tail)
      join(heads, tails, isCode || Math.min(head.length, tail.length) < SHORTEST_MISTYPED_PIECE - 1)
      if (heads.length > 0 && tails.length === 0) {
        if (most > 2) join(heads, this.splits(tail, false, budget, most - 1), true)
        join(heads, mistyped(tail), true)
      }
      if (tails.length > 0 && heads.length === 0) join(mistyped(head), tails, true)
    }
    return topK(found, NEAR_TERMS.kept, ({ cost }) => -cost).filter(
      ({ terms }) => !terms.some((term) => this.isObscene(term)),
    )
  }
}
