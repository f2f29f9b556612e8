/** Gives a text its writer's errors, and labels them. */
import { FUNCTION_WORD_LOG_PROB } from '../../../../functions/engine/ngrams/language-model.ts'
import { LOST_APOSTROPHE_COST } from '../../../../functions/engine/spelling/candidates/search.ts'
import { isAccepted } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { casingOf, restyle } from '../../../../functions/engine/text/casing.ts'
import { differByApostrophes, withoutApostrophes } from '../../../../functions/engine/text/letters.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Confusion } from '../../../sources/confusions.ts'
import type { LabelledText } from '../../../sources/labelled.ts'
import type { Random } from '../../../support/random.ts'
import { AccentSlips } from './accent-slips.ts'
import type { Draft } from './draft.ts'
import { logProbOf } from './restyler.ts'
import type { Style, Writer } from './styles.ts'
import type { TypoMaker } from './typos.ts'

// biome-ignore format: a table
const EDIT_COUNTS = { misspelling: [[1, 0.76], [2, 0.2], [3, 0.04]], slip: [[1, 0.92], [2, 0.08]] } as const
/** The share of misspellings that are real ones rather than made up. */
const ATTESTED_SHARE = 0.55
const USUAL_WORD_LENGTH = 4.5
/** Rarer slips, against a writer's rate of ordinary ones. */
// biome-ignore format: a table
const RARER_SLIPS = {
  lostSpace: 0.12, letterForSpace: 0.05, movedSpace: 0.03, straySpace: 0.02, splitCompound: 1.5,
  digit: 0.03, signForApostrophe: 0.6, lostFirstLetter: 0.5,
}
/** After one lost space. */
const NEXT_SPACE_LOST = 0.15
/** People take more care over a word that they give a capital. */
const CARE_WITH_NAMES = 0.5
/** By its length, how common a word must be to count as part of a compound. */
const LOWEST_PART_LOG_PROB = [0, 0, -6, -9.5, -12]
/** Most searchers leave out a possessive's apostrophe on purpose. */
const BARE_IN_QUERIES = 0.92
/** Searchers type compounds apart far more often than other writers. */
const APART_IN_QUERIES = 0.08
/** In nats: how much likelier one word makes the next, where people think of the two as one. */
const COLLOCATION = 3.5
const HIGHEST_CONFUSION_RATE = 0.6
const DIGITS = [...'1234567890']

export interface ErrorSources {
  /** Real misspellings by the word meant, and how many there are for each use of that word. */
  attested: Map<string, { typed: string[]; perUse: number }>
  confusions: Map<string, Confusion[]>
  misspellings: TypoMaker
  slips: TypoMaker
}

export interface SyntheticText extends LabelledText {
  /** Where the words start that are known to be right. */
  novelStarts: number[]
}

export class ErrorInjector {
  readonly #model: SpellingModel
  readonly #sources: ErrorSources
  readonly #random: Random
  readonly #accents?: AccentSlips

  constructor(model: SpellingModel, sources: ErrorSources, random: Random) {
    this.#model = model
    this.#sources = sources
    this.#random = random
    this.#accents = model.orthography && new AccentSlips(model.orthography, model.lexicon, random)
  }

  inject(draft: Draft, style: Style): SyntheticText {
    const writer = this.#random.weighted(style.writers)
    this.#accents?.changeWriter()
    const result: SyntheticText = { text: '', edits: [], ignore: [], novelStarts: [] }
    for (let at = 0; at < draft.length; at++) {
      const { word, isNovel } = draft[at]
      const misspelt = word && !isNovel ? this.#mistype(word, at, writer, style) : word
      const mistyped = (word && !isNovel && this.#accents?.mistype(misspelt)) || misspelt
      const { typed, words } = (mistyped === word && !isNovel && this.#misplaceSpace(draft, at, writer, style)) || {
        typed: mistyped,
        words: 1,
      }
      const meant = draft
        .slice(at, at + words)
        .map((piece) => piece.word)
        .join(draft[at].gap)
      const start = result.text.length
      const isCustom =
        style.name === 'query' && this.#isBarePossessive(typed, meant) && this.#random.chance(BARE_IN_QUERIES)
      if (keyOf(typed) !== keyOf(meant) && !isCustom)
        result.edits.push({ start, end: start + typed.length, replacement: meant })
      if (isNovel || isCustom) result.novelStarts.push(start)
      at += words - 1
      result.text += typed + draft[at].gap
    }
    return result
  }

  #isBarePossessive(typed: string, meant: string): boolean {
    const key = keyOf(meant)
    const stem = key.slice(0, key.length - this.#model.lexicon.cliticOf(key).length)
    return (
      stem !== key && keyOf(typed) === withoutApostrophes(key) && logProbOf(this.#model, stem) < FUNCTION_WORD_LOG_PROB
    )
  }

  #mistype(word: string, at: number, writer: Writer, style: Style): string {
    const key = keyOf(word)
    const care = at > 1 && casingOf(word) === 'capital' && word.length > 4 ? CARE_WITH_NAMES : 1
    const isStretched = !key.includes("'") && this.#random.chance(style.stretching)
    const apart =
      style.name === 'query' && key.length > 4 && this.#random.chance(APART_IN_QUERIES) && this.#breakUp(key)
    if (apart) return apart
    const typed = isStretched
      ? this.#stretch(key)
      : (this.#confuse(key, writer, style) ??
        this.#misspell(key, care * writer.misspellings) ??
        this.#slip(key, at, care * writer.slips) ??
        this.#survivor(key, writer))
    if (!typed) return word
    if (!this.#isWord(typed) || (differByApostrophes(typed, key) && !this.#isBarePossessive(typed, key)))
      return restyle(typed, word, "'")
    // A wrong inflection is grammar, which is not the corrector's job.
    const isKept = !this.#areForms(typed, key) && this.#random.chance(style.realWordErrors)
    return isKept || (style.name === 'query' && this.#isBarePossessive(typed, key)) ? restyle(typed, word, "'") : word
  }

  #areCollocation(first: string, second: string): boolean {
    const { lexicon, ngrams } = this.#model
    const [firstId, secondId] = [lexicon.idOf(keyOf(first)), lexicon.idOf(keyOf(second))]
    return ngrams.bigram(firstId, secondId) - ngrams.unigram(secondId) > COLLOCATION
  }

  #areForms(a: string, b: string): boolean {
    return this.#model.lexicon.areInflections(a, b) || (this.#model.orthography?.alternate(a, b) ?? false)
  }

  #isWord(key: string): boolean {
    return isAccepted(this.#model.lexicon.traitsOf(key))
  }

  #confuse(key: string, writer: Writer, style: Style): string | undefined {
    const possessive = this.#model.lexicon.cliticOf(key)
    const bare = possessive ? [{ typed: withoutApostrophes(key), rate: Math.exp(-LOST_APOSTROPHE_COST) }] : []
    return (this.#sources.confusions.get(key) ?? bare).find(({ typed, rate }) => {
      // In a casual text, even a careful writer leaves apostrophes out, unless a phone puts them in.
      const scale = differByApostrophes(typed, key)
        ? writer.confusions + (writer.slips > 0 ? 2 * style.casualness : 0)
        : writer.confusions
      return this.#random.chance(Math.min(HIGHEST_CONFUSION_RATE, rate * scale))
    })?.typed
  }

  /** Longer words go wrong more often, above all by ignorance. */
  #misspell(key: string, rate: number): string | undefined {
    const random = this.#random
    const known = this.#sources.attested.get(key)
    if (known && random.chance(rate * ATTESTED_SHARE * known.perUse)) return random.pick(known.typed)
    const madeUpRate = rate * (1 - ATTESTED_SHARE) * 0.7 * (key.length / USUAL_WORD_LENGTH) ** 2.5
    if (key.length < 2 || !random.chance(madeUpRate)) return undefined
    return this.#sources.misspellings.misspell(key, key.length > 4 ? random.weighted(EDIT_COUNTS.misspelling) : 1)
  }

  /** An error that a spell checker lets through, because it makes another word. */
  #survivor(key: string, { survivors }: Writer): string | undefined {
    if (!survivors || key.length < 2 || !this.#random.chance((survivors.rate * key.length) / USUAL_WORD_LENGTH))
      return undefined
    const typed = this.#sources[survivors.of].misspell(key)
    return this.#isWord(typed) ? typed : undefined
  }

  #slip(key: string, at: number, rate: number): string | undefined {
    const random = this.#random
    const happens = (share: number) => key.length > 1 && random.chance(rate * share)
    if (happens(key.length / USUAL_WORD_LENGTH))
      return this.#sources.slips.misspell(key, random.weighted(EDIT_COUNTS.slip))
    // The box did not have the focus yet.
    if (at === 1 && key.length > 3 && happens(RARER_SLIPS.lostFirstLetter)) return key.slice(1)
    if (key.includes("'") && happens(RARER_SLIPS.signForApostrophe)) return key.replace("'", random.pick(';; '))
    if (happens(RARER_SLIPS.digit)) return this.#hitDigit(key)
    return key.length > 4 && happens(RARER_SLIPS.splitCompound) ? this.#breakUp(key) : undefined
  }

  #hitDigit(key: string): string | undefined {
    const choices = [...key].flatMap((letter, place) =>
      DIGITS.filter((digit) => this.#model.keyboard.near(digit).includes(letter)).map(
        (digit) => key.slice(0, place) + digit + key.slice(place + 1),
      ),
    )
    return this.#random.pick(choices)
  }

  /** A compound always, and another word sometimes. */
  #breakUp(key: string): string | undefined {
    const random = this.#random
    const cuts = Array.from({ length: Math.max(0, key.length - 3) }, (_, at) => [
      key.slice(0, at + 2),
      key.slice(at + 2),
    ])
    const compound = cuts.find((parts) =>
      parts.every((part) => logProbOf(this.#model, part) > LOWEST_PART_LOG_PROB[Math.min(part.length, 4)]),
    )
    const isAnywhere = random.chance(RARER_SLIPS.straySpace / RARER_SLIPS.splitCompound)
    return (isAnywhere ? random.pick(cuts) : compound)?.join(' ')
  }

  /** Repeats the last letter, or any other. */
  #stretch(key: string): string {
    const random = this.#random
    const at = random.chance(0.6) ? key.length - 1 : random.below(key.length)
    return key.slice(0, at) + key[at].repeat(1 + Math.floor(6 * random.next() ** 1.6)) + key.slice(at)
  }

  /** What the words from `at` on become if the space after the first goes wrong, and how many of them that takes. */
  #misplaceSpace(
    draft: Draft,
    at: number,
    { slips }: Writer,
    style: Style,
  ): { typed: string; words: number } | undefined {
    const random = this.#random
    const hasSpaceAfter = (place: number) => draft[place].word && draft[place].gap === ' ' && draft[place + 1]?.word
    if (draft[at].word && draft[at].gap === '-' && draft[at + 1]?.word && this.#accents?.losesHyphen())
      return { typed: `${draft[at].word} ${draft[at + 1].word}`, words: 2 }
    if (!hasSpaceAfter(at)) return undefined
    const [first, second] = [draft[at].word, draft[at + 1].word]
    if (random.chance(slips * RARER_SLIPS.letterForSpace))
      return {
        typed:
          first +
          restyle(random.pick(this.#model.keyboard.aboveSpace) ?? '', casingOf(first) === 'upper' ? first : '', "'") +
          second,
        words: 2,
      }
    if (random.chance(slips * RARER_SLIPS.movedSpace) && first.length > 1 && second.length > 1) {
      const cut = first.length + random.pick([-1, 1])
      return { typed: `${(first + second).slice(0, cut)} ${(first + second).slice(cut)}`, words: 2 }
    }
    const runsOn = style.runsTogether > 0 && this.#areCollocation(first, second) ? style.runsTogether : 0
    if (!random.chance(slips * RARER_SLIPS.lostSpace + runsOn)) return undefined
    let words = 2
    while (hasSpaceAfter(at + words - 1) && random.chance(NEXT_SPACE_LOST)) words++
    return {
      typed: draft
        .slice(at, at + words)
        .map(({ word }) => word)
        .join(''),
      words,
    }
  }
}
