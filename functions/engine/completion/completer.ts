/** What a search box offers while someone types: the whole text, with its last word finished and its typos mended. */
import type { Model } from '../model.ts'
import type { LanguageModel } from '../ngrams/language-model.ts'
import type { Budget } from '../spelling/budget.ts'
import { applyCorrections } from '../spelling/correction.ts'
import type { Corrector } from '../spelling/corrector.ts'
import { contextFormat, SHARDS } from '../spelling/formats.ts'
import { OBSCENE } from '../spelling/lexicon/traits.ts'
import { loadCorrector, loadDomains } from '../spelling/load.ts'
import { OF_QUERY } from '../spelling/own/query-decoder.ts'
import { TypedPart } from '../spelling/own/typed.ts'
import { NOT_FOUND, StringList } from '../structures/string-table.ts'
import { hasDigit, type Part, stretchesOf } from '../text/name-parts.ts'
import { APOSTROPHES, keyOf, wordsOf } from '../text/tokenize.ts'
import type { Ending } from './prefixes.ts'
import { TermCompleter } from './terms.ts'
import { WordCompleter } from './words.ts'

export interface Completion {
  text: string
  /** From 0 to 1: its share of all the ways to finish the text that were found. */
  score: number
}

/** In log odds behind the best. A word that is further behind gives its place to a phrase. */
const WIDEST_MARGIN = 10
/** What may follow a word that is still being typed. */
const INSIDE_WORD = new RegExp(`^[-${APOSTROPHES}]?$`)
const BEFORE_NEXT_WORD = /^[ \u00a0]+$/
const SCORE_DIGITS = 3

export class Completer {
  readonly #corrector: Corrector
  readonly #words: WordCompleter
  readonly #terms?: TermCompleter

  constructor(corrector: Corrector, words: WordCompleter) {
    this.#corrector = corrector
    this.#words = words
    this.#terms = corrector.queries && new TermCompleter(corrector.queries, corrector.model.keyboard)
  }

  /** Best first. */
  complete(typed: string, limit: number, budget: Budget): Completion[] {
    let text = typed
    let endings = this.#endingsOf(text, limit)
    if (endings.length === 0) {
      // The last word may be whole, and too far from any beginning.
      text = this.#corrector.correct(typed, {}, budget).corrected
      endings = text === typed ? [] : this.#endingsOf(text, limit)
      if (endings.length === 0) return this.#asItStands(text)
    } else if (this.#mayHaveTypos(text.slice(0, endings[0].start), endings[0])) {
      // The earlier words are mended beside the likeliest ending, and may then call for other endings.
      const [{ start, replacement }] = endings
      const { corrections } = this.#corrector.correct(text.slice(0, start) + replacement, {}, budget)
      const earlier = corrections.filter(({ end }) => end <= start)
      text = applyCorrections(text, earlier)
      if (earlier.length > 0) endings = this.#endingsOf(text, limit)
    }
    return this.#choose(text, endings, limit)
  }

  /** The words before an ending need no second look if they are a catalogue's own, and lead to it. */
  #mayHaveTypos(before: string, { isSupported }: Ending): boolean {
    const { queries, hasLessons } = this.#corrector
    const parts = stretchesOf(before).flat()
    return parts.length > 0 && (hasLessons || !isSupported || !parts.every(({ written }) => queries?.has(written)))
  }

  #isObscene(text: string): boolean {
    const { lexicon } = this.#corrector.model
    const stemOf = (key: string) => key.slice(0, key.length - lexicon.cliticOf(key).length)
    return wordsOf(text).some((key) => lexicon.traitsOf(stemOf(key)) & OBSCENE)
  }

  /** A text with nothing to finish is offered if it ends in a right word. */
  #asItStands(text: string): Completion[] {
    const last = stretchesOf(text).at(-1)?.at(-1)?.written
    const isRight = last && (hasDigit(last) || this.#corrector.knows(last) || this.#corrector.queries?.has(last))
    return isRight && !this.#isObscene(text) ? [{ text: text.trim(), score: 1 }] : []
  }

  /** Best first. */
  #endingsOf(text: string, limit: number): Ending[] {
    const parts = stretchesOf(text).at(-1)
    if (!parts) return []
    const last = parts[parts.length - 1]
    const after = text.slice(last.end)
    const isOpen = INSIDE_WORD.test(after)
    if (!isOpen && !BEFORE_NEXT_WORD.test(after)) return []
    const next: Part = { start: text.length, end: text.length, written: '', key: '' }
    const terms = this.#terms?.endings(text, isOpen ? parts : [...parts, next], limit) ?? []

    // A shop offers only what it has, unless the words before are plainly no query.
    const { model, queries } = this.#corrector
    const isProse = queries?.isProse(parts.slice(0, -1).map((part) => new TypedPart(part, model)))
    const wantsWords = isOpen && !hasDigit(last.key) && (terms.length === 0 || isProse)
    const words = wantsWords ? this.#words.endings(text.replace(/-$/, ''), last.start, limit) : []
    const weighed = terms.map((term) => ({
      ...term,
      logProb: term.logProb + (isProse ? Math.log(OF_QUERY.afterProse) : 0),
    }))
    return [...weighed, ...words].sort((a, b) => b.logProb - a.logProb)
  }

  /** Different words come before phrases, since a phrase is a guess on top of a guess. */
  #choose(text: string, endings: Ending[], limit: number): Completion[] {
    const close = endings.filter(({ logProb }) => logProb > endings[0].logProb - WIDEST_MARGIN)
    const total = close.reduce((sum, { logProb }) => sum + Math.exp(logProb - close[0].logProb), 0)
    const chosen = new Map<string, Completion>()
    const offer = ({ start, replacement, logProb }: Ending, rest = '', share = 1) => {
      const whole = (text.slice(0, start) + replacement + rest).trim()
      if (chosen.size === limit || chosen.has(keyOf(whole)) || this.#isObscene(whole)) return
      const score = (share * Math.exp(logProb - close[0].logProb)) / total
      chosen.set(keyOf(whole), { text: whole, score: Number(score.toPrecision(SCORE_DIGITS)) })
    }
    for (const ending of close) offer(ending)
    for (const ending of close.slice(0, limit)) {
      if (chosen.size < limit) for (const [rest, share] of ending.phrases?.() ?? []) offer(ending, rest, share)
    }
    return [...chosen.values()].sort((a, b) => b.score - a.score)
  }
}

/** For `model.part(loadCompleter)`. */
export async function loadCompleter(model: Model): Promise<Completer> {
  const [corrector, domains, context] = await Promise.all([
    model.part(loadCorrector),
    loadDomains(model),
    model.shard(contextFormat, SHARDS.context),
  ])
  const { words, lexicon, ngrams: general } = corrector.model
  const offered = [
    { list: new StringList(words.words), size: lexicon.index.size },
    ...domains.map(({ words, index, ids }) => ({ list: new StringList(words), size: index.signatures.length, ids })),
  ]
  // Version 0.1 kept the n-grams that a single message had. Only a published language model has a word for numbers.
  const isGeneralSafe = !context.keepsLoneNgrams || lexicon.numberWord !== NOT_FOUND
  const areDomainsSafe = domains.every(({ countsSources }) => countsSources)
  const safeNgrams = (ngrams: LanguageModel) => (isGeneralSafe ? (areDomainsSafe ? ngrams : general) : undefined)
  return new Completer(corrector, new WordCompleter(corrector.model, offered, safeNgrams))
}
