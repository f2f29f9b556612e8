import { type LanguageModel, MixedModel } from '../ngrams/language-model.ts'
import { NgramTable } from '../ngrams/ngram-table.ts'
import { lookUp } from '../structures/fingerprint-table.ts'
import { hashText } from '../structures/hash.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import { Domain } from './domain.ts'
import type { ContextShard, DomainShard, ErrorsShard, WordsShard } from './formats.ts'
import { spellingLogProb } from './letter-model.ts'
import { Lexicon } from './lexicon.ts'
import type { Word } from './message.ts'
import { Topics } from './ranker/topics.ts'
import { EditCosts } from './search/edit-costs.ts'
import { SoundKeys } from './search/sound-key.ts'
import { isAccepted, logRankOfBand, WRITTEN } from './traits.ts'

/** That a word in running text is one that no list has seen. */
const UNSEEN_LOG_PROB = -5
const RAREST_LOG_PROB = -19
export const FULL_SUSPICION = 0xff

/** By Zipf's law, with the steeper tail that real vocabularies have. */
export const logProbOfTraits = (traits: number) =>
  WRITTEN.of(traits) > 0 ? Math.min(-13, 1 - 1.45 * logRankOfBand(WRITTEN.of(traits))) : RAREST_LOG_PROB

export interface SpellerShards {
  words: WordsShard
  context: ContextShard
  errors: ErrorsShard
  domain?: DomainShard
}

/** What a model knows about words, their sequences and their misspellings. */
export class Speller {
  readonly lexicon: Lexicon
  readonly model: LanguageModel
  readonly domain?: Domain
  readonly editCosts: EditCosts
  readonly soundKeys: SoundKeys
  readonly topics: Topics
  readonly words: WordsShard
  readonly context: ContextShard
  readonly errors: ErrorsShard

  constructor({ words, context, errors, domain }: SpellerShards) {
    const general = new NgramTable(context.ngrams)
    this.lexicon = new Lexicon(words, domain)
    const mixed = domain && new MixedModel(general, new NgramTable(domain.ngrams), domain.share)
    this.model = mixed ?? general
    this.domain = mixed && new Domain(mixed)
    this.editCosts = new EditCosts(errors.editCosts)
    this.soundKeys = new SoundKeys(words.sounds)
    this.topics = new Topics(context)
    this.words = words
    this.context = context
    this.errors = errors
  }

  /** From 0 to 1: how much a rare word is used as misspellings are. */
  suspicionOf(key: string): number {
    return Math.max(0, lookUp(this.errors.suspects, hashText(key), key.length)) / FULL_SUSPICION
  }

  spellingLogProbOf(word: Word): number {
    word.spellingLogProb ||= spellingLogProb(this.words.letterGrams, word.key)
    return word.spellingLogProb
  }

  /** The log probability, out of context, that a writer means exactly this word. */
  priorOf(word: Word): number {
    const { id, traits } = word
    if (id !== NOT_FOUND) return this.model.unigram(id)
    const asNewWord = UNSEEN_LOG_PROB + this.spellingLogProbOf(word)
    return WRITTEN.of(traits) > 0 || isAccepted(traits) ? Math.max(asNewWord, logProbOfTraits(traits)) : asNewWord
  }
}
