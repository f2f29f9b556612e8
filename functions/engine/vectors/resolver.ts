/** Finds a vector for a word or phrase that has none of its own. */

import { NearwordError } from '../error.ts'
import type { Model } from '../model.ts'
import { keyOfText } from '../relevance/terms.ts'
import { Budget } from '../spelling/budget.ts'
import type { Suggestion } from '../spelling/correction.ts'
import type { Corrector } from '../spelling/corrector.ts'
import { spellingLogProb } from '../spelling/lexicon/letter-model.ts'
import { loadCorrector } from '../spelling/load.ts'
import { addScaled } from '../structures/add-scaled.ts'
import { withoutAccents } from '../text/letters.ts'
import { isWord, keyOf, wordsOf } from '../text/tokenize.ts'
import { dot, normalize } from './arithmetic.ts'
import { byDefinition, wordNetOf } from './defined.ts'
import { Deriver } from './derive.ts'
import { type Encoder, loadEncoder, markOf, type VectorOf } from './encoder.ts'
import { AFFIXES_SHARD, type AffixesData, affixesFormat } from './format.ts'
import { asPhrase, lookUp, type Resolution, withPlainSpaces } from './resolution.ts'
import { loadVectorTable, type VectorTable } from './table.ts'
import { termsOf } from './terms.ts'
import { RARE_RANK } from './weights.ts'

/** Each costs a search for its correction, and this many take about a third of a second. */
export const MAX_UNKNOWN_WORDS = 4000
/** Of a request's time, for correcting. Deriving and encoding take the rest. */
const CORRECTION_SHARE = 0.75
/** A likely correction is preferred to deriving the word from its parts. A possible one is used only if that fails. */
const CONFIDENCES = { likely: 0.3, possible: 0.08 }
/** The characters on each side of a word that count as its context. */
const CONTEXT_REACH = 200
/** A word's parts only hint at its meaning, so its context is added with this weight, where the parts have 1. */
const CONTEXT_WEIGHT = 0.4
/** What WordNet says of a word is added with this weight, since it knows where the parts only hint. */
const DEFINED_WEIGHT = 1.5
/** Training makes light of a name that it cannot know. In a vector that stands alone, it counts as a telling word does. */
const NAME_LENGTH = 2
/** The share of their similarity that two texts lose by a sure conflict. They are still about the same thing. */
const CONFLICT_PENALTY = 0.45
/** In nats. Names and new words score above this, and keyboard mash scores below it. */
const LOWEST_LOG_PROB_PER_LETTER = -3.4
const ONE_LETTER_REPEATED = /^(.)\1{2,}$/u

/** No phrase with a vector of its own is longer. */
const MAX_PHRASE_WORDS = 8
const NAME = /^\p{L}[\p{L}\p{M}'\u200c\u200d]*[-+#]*$/u

interface Text {
  written: string
  spaced: string
  terms: string[]
  /** The terms that are words without a vector. */
  unknown: string[]
}

/** A word, perhaps with its signs. A text of nothing but numbers, ids and signs has no meaning to speak of. */
const isNamed = (term: string) => NAME.test(term)

const isWordlike = (word: string, { model }: Corrector) =>
  spellingLogProb(model.words.letterGrams, word) / (word.length + 1) > LOWEST_LOG_PROB_PER_LETTER

/** The stretch of a context around the word, or its end if it lacks the word. */
function near(word: string, context: string): string {
  const at = context.includes(word) ? context.indexOf(word) : context.length
  return context.slice(Math.max(0, at - CONTEXT_REACH), at + word.length + CONTEXT_REACH)
}

/** Gives the likeliest correction of a word, however doubtful. */
type FindIntended = (word: string, corrector: Corrector) => Suggestion | undefined

const intendedInContext =
  (context: string, budget: Budget): FindIntended =>
  (word, corrector) =>
    corrector.intended(word, near(word, context), budget)

/** Corrects the phrase once, when a word first needs it. Once for each word would take quadratic time. */
function intendedInPhrase(phrase: string, budget: Budget): FindIntended {
  let intended: Map<string, Suggestion> | undefined
  return (word, corrector) => {
    intended ??= new Map(
      corrector
        .correct(phrase, { minConfidence: CONFIDENCES.possible }, budget)
        .corrections.map(({ original, replacement, confidence }) => [
          wordsOf(original)[0],
          { word: keyOf(replacement), confidence },
        ]),
    )
    return intended.get(word)
  }
}

export class Resolver {
  readonly encoder?: Encoder
  readonly dimensions: number
  readonly #model: Model
  readonly #table: VectorTable
  readonly #deriver: Deriver

  constructor(model: Model, table: VectorTable, affixes: AffixesData, encoder?: Encoder) {
    this.encoder = encoder
    this.dimensions = affixes.dimensions
    this.#model = model
    this.#table = table
    this.#deriver = new Deriver(table, affixes)
  }

  hasVector(word: string): boolean {
    return this.#table.has(word)
  }

  /**
   * The encoder's vector of terms that are taken as rightly spelt. A word that the model added overrules its row.
   * A caller that has the vectors of the terms without a row gives them by `ofRowless`.
   */
  encode(terms: readonly string[], ofRowless?: (term: string) => Float32Array | undefined): Float32Array | undefined {
    if (terms.length === 0) return undefined
    return this.encoder?.encode(terms, (term, hasRow) =>
      ofRowless && !hasRow ? ofRowless(term) : this.#vectorOf(term, hasRow),
    )
  }

  readonly #vectorOf: VectorOf = (term, hasRow) =>
    hasRow && !this.#table.isAdded(term) ? undefined : this.asWritten(term)?.vector

  /** The similarity of two texts whose vectors have this cosine. It is less if they conflict. */
  similarity(a: string, b: string, cosine: number): number {
    const conflicts = this.encoder?.conflicts
    if (!conflicts || cosine <= 0) return cosine
    // In one order, so that the result is the same both ways round.
    const [first, second] = [a, b].sort().map((text) => conflicts.mentionsIn(termsOf(withPlainSpaces(text))))
    const vectors = new Map([...first, ...second].map(({ term }) => [term, this.#table.get(term)?.vector]))
    const conflict = conflicts.between(first, second, (one, other) => {
      const [own, others] = [vectors.get(one), vectors.get(other)]
      return own && others ? dot(own, others) : 0
    })
    return cosine * (1 - CONFLICT_PENALTY * conflict)
  }

  /** Takes the word as rightly spelt, and so never needs the corrector. */
  asWritten(word: string): Resolution | undefined {
    return lookUp(this.#table, word) ?? this.#derived(word)
  }

  /** The resolution of each word, phrase or sentence. `context` is a text that holds or precedes them. */
  async resolve(texts: ReadonlySet<string>, context = ''): Promise<Map<string, Resolution | undefined>> {
    const read = Array.from(texts, (text) => this.#read(text))
    const unknownWords = read.reduce((sum, { unknown }) => sum + unknown.length, 0)
    if (unknownWords > MAX_UNKNOWN_WORDS) {
      const found = `The request has ${unknownWords} words without a vector, and at most ${MAX_UNKNOWN_WORDS} are resolved`
      throw new NearwordError('limit_exceeded', `${found}. Send less in each request.`)
    }
    const resolutions = new Map<string, Resolution | undefined>()
    const contextKey = keyOfText(context)
    const budget = Budget.ofRequest(CORRECTION_SHARE)
    for (const text of read) resolutions.set(text.written, await this.#text(text, contextKey, budget))
    return resolutions
  }

  /** Only an encoder can read numbers and signs. */
  #read(written: string): Text {
    const spaced = withPlainSpaces(written)
    const terms = this.encoder ? termsOf(spaced) : wordsOf(spaced)
    const unknown = terms.filter((term) => !this.encoder?.knows(term) && !this.#table.has(term) && isWord(term))
    return { written, spaced, terms, unknown }
  }

  async #text({ spaced, terms, unknown }: Text, context: string, budget: Budget): Promise<Resolution | undefined> {
    if (terms.length === 1 && isWord(terms[0])) return this.#word(terms[0], context, budget)
    // `ice-cream`, `e mail` and `log-in` are known in another spelling.
    const joiners = terms.length > MAX_PHRASE_WORDS ? [] : spaced.includes('-') ? [' ', ''] : [' ', '-']
    for (const joiner of joiners) {
      const whole = lookUp(this.#table, terms.join(joiner))
      if (whole) return { ...whole, via: 'phrase' }
    }
    const guesses = new Map<string, Resolution | undefined>()
    const findIntended = context ? intendedInContext(context, budget) : intendedInPhrase(spaced, budget)
    for (const word of unknown) if (!guesses.has(word)) guesses.set(word, await this.#unknown(word, findIntended))
    if (!this.encoder) return asPhrase(terms.flatMap((word) => guesses.get(word) ?? lookUp(this.#table, word) ?? []))

    const meant = (term: string) => (guesses.get(term)?.via === 'corrected' ? guesses.get(term)?.words : undefined)
    const words = terms.flatMap((term) => guesses.get(term)?.words ?? (guesses.has(term) || !isNamed(term) ? [] : term))
    if (words.length === 0) return undefined
    const isName = (term: string) => guesses.has(term) && !guesses.get(term)
    const vector = this.encoder.encode(
      terms.flatMap((term) => meant(term) ?? term),
      (term, hasRow) => (isName(term) ? markOf(term, this.dimensions, NAME_LENGTH) : this.#vectorOf(term, hasRow)),
    )
    return { words, via: 'phrase', vector, rank: RARE_RANK, isEncoded: true }
  }

  async #word(word: string, wholeContext: string, budget: Budget): Promise<Resolution | undefined> {
    const known = lookUp(this.#table, word)
    if (known) return known
    const context = near(word, wholeContext)
    const guessed = await this.#unknown(word, intendedInContext(context, budget))
    if (guessed && guessed.via !== 'subword') return guessed

    const wordnet = await this.#model.part(wordNetOf)
    const defined = wordnet && (await byDefinition(word, wordnet, this.#table))
    if (defined && guessed) normalize(addScaled(guessed.vector, defined.vector, DEFINED_WEIGHT))
    if (defined) return guessed ?? defined

    const surroundings = asPhrase(wordsOf(context).flatMap((other) => lookUp(this.#table, other) ?? []))
    if (!guessed) return isWordlike(word, await this.#model.part(loadCorrector)) ? surroundings : undefined
    if (surroundings) normalize(addScaled(guessed.vector, surroundings.vector, CONTEXT_WEIGHT))
    return guessed
  }

  async #unknown(word: string, findIntended: FindIntended): Promise<Resolution | undefined> {
    if (ONE_LETTER_REPEATED.test(word)) return undefined
    const unaccented = lookUp(this.#table, withoutAccents(word))
    if (unaccented) return { ...unaccented, via: 'corrected' }

    const derived = this.#derived(word)
    const corrector = await this.#model.part(loadCorrector)
    const intended = corrector.knows(word) ? undefined : findIntended(word, corrector)
    // A small model would correct a plural that it has not seen to the singular.
    if (!intended || (derived?.via === 'lemma' && derived.words[0] === intended.word)) return derived
    const isLikely = intended.confidence >= CONFIDENCES.likely
    const isLastResort = !derived && intended.confidence >= CONFIDENCES.possible && isWordlike(word, corrector)
    return isLikely || isLastResort ? (this.#corrected(intended.word) ?? derived) : derived
  }

  #corrected(correction: string): Resolution | undefined {
    const parts = correction.split(' ').flatMap((word) => this.asWritten(word) ?? [])
    const whole = lookUp(this.#table, correction) ?? asPhrase(parts)
    return whole && { ...whole, via: 'corrected' }
  }

  #derived(word: string): Resolution | undefined {
    const derived = this.#deriver.derive(word)
    if (!derived) return undefined
    const { stems, vector, isInflection } = derived
    return { words: stems, via: isInflection ? 'lemma' : 'subword', vector, rank: RARE_RANK }
  }
}

/** For `model.part`. It reads every vector shard; the spelling shards are read when a word first needs them. */
export async function loadResolver(model: Model): Promise<Resolver> {
  const [table, affixes, encoder] = await Promise.all([
    loadVectorTable(model),
    model.shard(affixesFormat, AFFIXES_SHARD),
    loadEncoder(model),
  ])
  return new Resolver(model, table, affixes, encoder)
}
