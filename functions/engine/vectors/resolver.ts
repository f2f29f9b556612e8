/** Finds a vector for a word or phrase that has none of its own. */

import { NearwordError } from '../error.ts'
import type { Model } from '../model.ts'
import { keyOfText } from '../relevance/terms.ts'
import type { Suggestion } from '../spelling/correction.ts'
import type { Corrector } from '../spelling/corrector.ts'
import { spellingLogProb } from '../spelling/lexicon/letter-model.ts'
import { loadCorrector } from '../spelling/load.ts'
import { withoutAccents } from '../text/letters.ts'
import { keyOf, wordsOf } from '../text/tokenize.ts'
import { addScaled, normalize } from './arithmetic.ts'
import { Deriver } from './derive.ts'
import { AFFIXES_SHARD, affixesFormat } from './format.ts'
import { asPhrase, lookUp, type Resolution } from './resolution.ts'
import { loadVectorTable, type VectorTable } from './table.ts'
import { RARE_RANK } from './weights.ts'

/** Each costs a search for its correction, and this many take about a third of a second. */
export const MAX_UNKNOWN_WORDS = 4000
/** A likely correction is preferred to deriving the word from its parts. A possible one is used only if that fails. */
const CONFIDENCES = { likely: 0.3, possible: 0.08 }
/** The characters on each side of a word that count as its context. */
const CONTEXT_REACH = 200
/** A word's parts only hint at its meaning, so its context is added with this weight, where the parts have 1. */
const CONTEXT_WEIGHT = 0.4
/** In nats. Names and new words score above this, and keyboard mash scores below it. */
const LOWEST_LOG_PROB_PER_LETTER = -3.4
const ONE_LETTER_REPEATED = /^(.)\1{2,}$/u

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
  (context: string): FindIntended =>
  (word, corrector) =>
    corrector.intended(word, near(word, context))

/** Corrects the phrase once, when a word first needs it. Once for each word would take quadratic time. */
function intendedInPhrase(phrase: string): FindIntended {
  let intended: Map<string, Suggestion> | undefined
  return (word, corrector) => {
    intended ??= new Map(
      corrector
        .correct(phrase, { minConfidence: CONFIDENCES.possible })
        .corrections.map(({ original, replacement, confidence }) => [
          wordsOf(original)[0],
          { word: keyOf(replacement), confidence },
        ]),
    )
    return intended.get(word)
  }
}

export class Resolver {
  readonly #model: Model
  readonly #table: VectorTable
  readonly #deriver: Deriver

  constructor(model: Model, table: VectorTable, deriver: Deriver) {
    this.#model = model
    this.#table = table
    this.#deriver = deriver
  }

  /** Takes the word as rightly spelt, and so never needs the corrector. */
  asWritten(word: string): Resolution | undefined {
    return lookUp(this.#table, word) ?? this.#derived(word)
  }

  /** `context` is a text that holds or precedes the terms. */
  async resolve(keys: ReadonlySet<string>, context = ''): Promise<Map<string, Resolution | undefined>> {
    const unknownWords = [...keys].flatMap(wordsOf).filter((word) => !this.#table.get(word)).length
    if (unknownWords > MAX_UNKNOWN_WORDS) {
      const found = `The request has ${unknownWords} words without a vector, and at most ${MAX_UNKNOWN_WORDS} are resolved`
      throw new NearwordError('limit_exceeded', `${found}. Send fewer pairs in each request.`)
    }
    const resolutions = new Map<string, Resolution | undefined>()
    const contextKey = keyOfText(context)
    for (const key of keys) resolutions.set(key, await this.#term(key, contextKey))
    return resolutions
  }

  async #term(key: string, context: string): Promise<Resolution | undefined> {
    const words = wordsOf(key)
    if (words.length === 1) return this.#word(words[0], context)
    // `ice-cream`, `e mail` and `log-in` are known in another spelling.
    for (const joiner of key.includes('-') ? [' ', ''] : [' ', '-']) {
      const whole = lookUp(this.#table, words.join(joiner))
      if (whole) return { ...whole, via: 'phrase' }
    }
    const findIntended = context ? intendedInContext(context) : intendedInPhrase(key)
    const parts: Resolution[] = []
    for (const word of words) {
      const part = lookUp(this.#table, word) ?? (await this.#unknown(word, findIntended))
      if (part) parts.push(part)
    }
    return asPhrase(parts)
  }

  async #word(word: string, wholeContext: string): Promise<Resolution | undefined> {
    const known = lookUp(this.#table, word)
    if (known) return known
    const context = near(word, wholeContext)
    const guessed = await this.#unknown(word, intendedInContext(context))
    if (guessed && guessed.via !== 'subword') return guessed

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
  const [table, affixes] = await Promise.all([loadVectorTable(model), model.shard(affixesFormat, AFFIXES_SHARD)])
  return new Resolver(model, table, new Deriver(table, affixes))
}
