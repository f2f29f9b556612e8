/** Finds the places in a text where something else may have been meant. */
import { NOT_FOUND } from '../structures/string-table.ts'
import { CALLERS, Candidate, CONFUSED, JOINED, withOthers } from './candidate.ts'
import { Context } from './context.ts'
import { type Message, readMessage, type Word } from './message.ts'
import { isMostlyUnknown, isOtherLanguage } from './other-language.ts'
import { Habits } from './ranker/habits.ts'
import { allConfusions, findJoin, likelyConfusions } from './search/confusions.ts'
import { QUICK, Search, THOROUGH, WIDE } from './search/search.ts'
import type { Vocabulary } from './search/vocabulary.ts'
import type { Speller } from './speller.ts'
import type { Variants } from './variants/variants.ts'

/** A passage ends at the first stop after `usual` tokens. */
const PASSAGE_TOKENS = { usual: 24, most: 96 }
/** A confusion as common as `dont` for `don't` needs no search for rivals. */
const SETTLED_COST = 3
const SPACE = 32
/** In one request. 200,000 characters of a learner's prose need a third of these; text made to be slow gets no more. */
const MAX_SEARCHES = 7000

export const newBudget = () => ({ searches: MAX_SEARCHES })
export type Budget = ReturnType<typeof newBudget>

export interface Site {
  message: Message
  at: number
  word: Word
  /** The id of the word before, as corrected. */
  previous: number
  /** The word as it stands, weighed like a candidate. */
  typed: Candidate
  /** Best evidence first. */
  candidates: Candidate[]
  habits: Habits
}

/** Decides a site. What it returns is the context of the words that follow. */
type Decide = (site: Site) => Candidate | undefined

/** Variants are kept without their case, so an acronym among words in lower case can look like one. */
const mayBeVariant = ({ isUnknown, mayChange, casing }: Word, sentence: Word[]) =>
  isUnknown &&
  mayChange &&
  casing !== 'mixed' &&
  (casing !== 'upper' || !sentence.some((other) => other.key && other.casing === 'lower'))

function endOfPassage(words: Word[], start: number): number {
  const limit = Math.min(words.length, start + PASSAGE_TOKENS.most)
  let end = Math.min(limit, start + PASSAGE_TOKENS.usual)
  while (end < limit && words[end - 1].kind !== 'stop') end++
  return end
}

export class SiteFinder {
  readonly #speller: Speller
  readonly #search: Search
  readonly #variants?: Variants

  constructor(speller: Speller, variants?: Variants) {
    this.#speller = speller
    this.#search = new Search(speller)
    this.#variants = variants
  }

  /** From left to right. An unknown word to the right counts as its likeliest correction. */
  forEachSite(message: Message, decide: Decide, budget = newBudget()) {
    const { words, first } = message
    const context = new Context(this.#speller, words, first)
    for (let start = first; start < words.length; ) {
      const end = endOfPassage(words, start)
      this.#speller.domain?.adaptTo(words, start, end)
      this.#searchPassage(message, start, end, budget)
      start = this.#walk(message, context, start, end, decide)
    }
  }

  /** A word by itself, known or not, with every candidate that a thorough search finds. */
  alone(key: string): Site | undefined {
    const speller = this.#speller
    const message = readMessage(key, speller.lexicon)
    const word = message.words[1]
    if (word.kind !== 'word') return undefined
    speller.domain?.adaptToLoneWord()
    const variant = word.isUnknown && this.#variants?.candidateFor(key, speller)
    const confusions = allConfusions(speller, word.id).filter((candidate) => candidate.is(CONFUSED))
    const candidates = withOthers(variant ? [variant] : confusions, this.#search.find(key, THOROUGH))
    const typed = this.#asTyped(word)
    for (const candidate of candidates) candidate.evidence = candidate.prior - candidate.cost - typed.prior
    candidates.sort((a, b) => b.evidence - a.evidence)
    return {
      message,
      at: 1,
      word,
      previous: NOT_FOUND,
      typed,
      candidates,
      habits: new Habits(message, 1, 2, speller.model),
    }
  }

  #asTyped(word: Word): Candidate {
    return new Candidate(word.key, [word.id], 0, 0, 0, this.#speller.priorOf(word))
  }

  #searchPassage(message: Message, start: number, end: number, budget: Budget) {
    const isMash = end - start >= PASSAGE_TOKENS.usual && isMostlyUnknown(message.words.slice(start, end))
    for (let first = start, last = start; last < end; last++) {
      if (message.words[last].kind !== 'stop' && last + 1 < end) continue
      this.#searchSentence(message.words.slice(first, last + 1), isMash ? { searches: 0 } : budget, message.vocabulary)
      first = last + 1
    }
  }

  /** Gives candidates to each word that has no ready confusions, unless the sentence is in another language. */
  #searchSentence(sentence: Word[], budget: Budget, vocabulary?: Vocabulary) {
    const speller = this.#speller
    for (const word of sentence) {
      const variant = mayBeVariant(word, sentence) && this.#variants?.candidateFor(word.key, speller)
      if (variant) word.offer([variant], true)
    }
    const isLeftAlone = isOtherLanguage(sentence)
    for (const word of sentence) {
      if (isLeftAlone) word.leaveAlone()
      if (budget.searches === 0 || !word.mayChange || !word.needsSearch || word.candidates.length > 0) continue
      budget.searches--
      const found = this.#candidatesFor(word, vocabulary)
      word.offer(found, found.length > 0 && found[0].prior - found[0].cost > speller.priorOf(word))
    }
  }

  #candidatesFor({ key, id, casing }: Word, vocabulary?: Vocabulary): Candidate[] {
    if (casing === 'mixed')
      return vocabulary ? this.#search.find(key, QUICK, vocabulary).filter((found) => found.is(CALLERS)) : []
    const confusions = allConfusions(this.#speller, id)
    if (confusions.some(({ cost }) => cost < SETTLED_COST)) return confusions
    return withOthers(confusions, this.#search.find(key, this.#speller.domain?.isAtHome ? WIDE : QUICK, vocabulary))
  }

  /** Returns where the next passage starts. */
  #walk(message: Message, context: Context, start: number, end: number, decide: Decide): number {
    let habits: Habits | undefined
    let at = start
    for (; at < end; at++) {
      const word = message.words[at]
      const found =
        word.mayChange && word.casing !== 'mixed' ? this.#candidatesAt(message, at, context) : word.candidates
      let chosen: Candidate | undefined
      if (found.length > 0) {
        const typed = this.#asTyped(word)
        const candidates = context.weigh(typed, found, at)
        if (candidates.length > 0) {
          habits ??= new Habits(message, start, end, this.#speller.model)
          chosen = decide({ message, at, word, previous: context.previous, typed, candidates, habits })
        }
      }
      if (chosen) for (const id of chosen.ids) context.pass(id)
      else context.pass(word.id)
      if (chosen?.is(JOINED)) at++
    }
    return at
  }

  #candidatesAt({ text, words }: Message, at: number, { previous }: Context): readonly Candidate[] {
    const word = words[at]
    const next = words[at + 1]
    const own = word.needsSearch ? word.candidates : likelyConfusions(this.#speller, previous, word.id, next.likelyId)
    const mayJoin = next.mayChange && next.start === word.end + 1 && text.charCodeAt(word.end) === SPACE
    const join = mayJoin && findJoin(this.#speller, word, next)
    return join ? [...own, join] : own
  }
}
