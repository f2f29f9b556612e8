/** How a passage is written, which tells the ranker how likely its writer is to slip. */
import { FUNCTION_WORD_LOG_PROB, type LanguageModel } from '../../ngrams/language-model.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import type { Message, Word } from '../message.ts'
import { INFORMAL, LEVEL } from '../traits.ts'

/** Counts of the words of each sort. */
export class Habits {
  words = 0
  unknown = 0
  /** Unknown, and probably meant as another word. */
  misspelt = 0
  informal = 0
  foreign = 0
  names = 0
  functionWords = 0
  capitalised = 0
  upperCase = 0
  apostrophes = 0
  opaque = 0
  /** Handles and hashtags. */
  social = 0
  startsWithCapital = false
  endsWithStop = false

  constructor({ text, words }: Message, start: number, end: number, model: LanguageModel) {
    for (let at = start; at < end; at++) {
      const word = words[at]
      if (word.kind === 'word') this.#count(word, model)
      if (word.kind === 'opaque') this.opaque++
      if (word.kind === 'opaque' && '@#'.includes(text[word.start])) this.social++
    }
    const last = words[end - 1]
    this.endsWithStop = last.kind === 'stop' && last.end > last.start && text[last.start] !== '\n'
  }

  #count(word: Word, model: LanguageModel) {
    if (this.words++ === 0) this.startsWithCapital = word.casing === 'capital'
    if (word.isUnknown) this.unknown++
    else if (word.traits & INFORMAL) this.informal++
    else if (LEVEL.of(word.traits) === 0) this.names++
    if (word.likelyId !== word.id) this.misspelt++
    if (word.isForeign) this.foreign++
    if (word.likelyId !== NOT_FOUND && model.unigram(word.likelyId) > FUNCTION_WORD_LOG_PROB) this.functionWords++
    if (word.casing === 'capital') this.capitalised++
    if (word.casing === 'upper') this.upperCase++
    if (word.key.includes("'")) this.apostrophes++
  }
}
