/** What the general model makes of the parts that were typed. A name has to be likelier than that. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { capitalise, casingOf } from '../../text/casing.ts'
import { differByApostrophes } from '../../text/letters.ts'
import { hasDigit, type Part, squash } from '../../text/name-parts.ts'
import { keyOf } from '../../text/tokenize.ts'
import type { Budget } from '../budget.ts'
import type { Candidate } from '../candidate.ts'
import { IN_TEXT } from '../candidates/search.ts'
import type { Kind } from '../correction.ts'
import { LEVEL } from '../lexicon/traits.ts'
import { usageOf } from '../lexicon/usage.ts'
import { readWord, type Word } from '../reading/words.ts'
import type { SpellingModel } from '../spelling-model.ts'

/** Of one particular number, and of one particular code. */
const LOG_PROBS = { number: -9, code: -20 }
const NUMBER = /^[\d.]+$/

export class TypedPart implements Part {
  readonly start: number
  readonly end: number
  readonly written: string
  readonly key: string
  /** Absent for a number or a code. */
  readonly word?: Word
  readonly id: number
  /** Out of context. */
  readonly prior: number
  /** Neither a word nor a number. */
  readonly isStrange: boolean
  readonly #model: SpellingModel
  #guesses?: Candidate[]

  constructor({ start, end, written, key }: Part, model: SpellingModel) {
    this.start = start
    this.end = end
    this.written = written
    this.key = key
    this.#model = model
    const isNumber = NUMBER.test(key)
    if (!hasDigit(key)) this.word = readWord({ kind: 'word', start, end, key: keyOf(written) }, written, ' ', { model })
    this.id = this.word?.id ?? NOT_FOUND
    this.prior = this.word ? model.priorOf(this.word, model.ngrams) : isNumber ? LOG_PROBS.number : LOG_PROBS.code
    this.isStrange = this.word?.isUnknown ?? !isNumber
  }

  /** Of the part as it was typed, after the word with this id. */
  logProbAfter(previous: number): number {
    return this.id === NOT_FOUND ? this.prior : this.#model.ngrams.bigram(previous, this.id)
  }

  /** For an unknown word, the general word that it likeliest stands for. */
  guess(budget: Budget): Candidate | undefined {
    if (!this.word?.isUnknown || this.#guesses) return this.#guesses?.[0]
    const model = this.#model
    const steps = model.search.steps
    const found = model.search.find(this.word.key, IN_TEXT, { model, ngrams: model.ngrams })
    budget.spend('searchStep', model.search.steps - steps)
    this.#guesses = topK(found, 1, ({ prior, cost }) => prior - cost)
    return this.#guesses[0]
  }
}

/** A word with a capital this often is a name, though a list has it in lower case, unless it is among the commonest. */
const NAME_CAPITAL_SHARE = 0.8

/** A word of the dictionary, whose capital is only a title's. */
export function isOrdinary(written: string, { lexicon, usage }: SpellingModel): boolean {
  const key = keyOf(written)
  const level = LEVEL.of(lexicon.traitsOf(key))
  if (level === 0 || casingOf(written) === 'mixed') return false
  return level === 1 || (usageOf(usage, key).capitalShare ?? 0) < NAME_CAPITAL_SHARE
}

/** People mistype a name more often than a word, and in ways that lists of misspellings do not have. */
const NAME_SLIPS = { discount: 1.5, mostPerEdit: 7.5 }

/** The channel's cost of a slip, as it is among names. */
export const asNameSlip = (cost: number, edits: number) =>
  Math.min(cost - NAME_SLIPS.discount, NAME_SLIPS.mostPerEdit * edits)

const WORD_IN_CAPITALS = /^(?=.*\p{Lu}{5})\P{Ll}*$/u

/** In the owner's case, unless the writer is shouting, or begins with a capital what has none. */
export function inOwnersCase(spelling: string, typed: string): string {
  if (WORD_IN_CAPITALS.test(typed)) return spelling.toUpperCase()
  return /^\p{Lu}/u.test(typed) && casingOf(spelling) === 'lower' ? capitalise(spelling) : spelling
}

/** A name's letters and spaces are mended under the same kinds as any word's. */
export function kindOf(original: string, replacement: string, parts: readonly TypedPart[]): Kind {
  const [typed, meant] = [keyOf(original), keyOf(replacement)]
  if (squash(typed) !== squash(meant)) return parts.some(({ isStrange }) => isStrange) ? 'misspelling' : 'real-word'
  if (typed === meant) return 'name'
  if (differByApostrophes(typed, meant)) return 'apostrophe'
  return typed.split(' ').length === meant.split(' ').length ? 'name' : 'spacing'
}

/** Whether the part at `at` stands where a password or a code would, which is meant letter for letter. */
export function isAnnounced(parts: readonly Part[], at: number, { cues }: SpellingModel): boolean {
  return cues.links.has(parts[at - 1]?.key) && cues.announcers.has(parts[at - 2]?.key)
}
