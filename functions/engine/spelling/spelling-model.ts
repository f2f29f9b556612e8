import type { ContextNetwork } from '../network/network.ts'
import { averageOf, type LanguageModel } from '../ngrams/language-model.ts'
import { NgramTable } from '../ngrams/ngram-table.ts'
import { NOT_FOUND } from '../structures/string-table.ts'
import { WordSearch } from './candidates/search.ts'
import { EditCosts } from './channel/edit-costs.ts'
import { Keyboard } from './channel/keyboard.ts'
import { SoundKeys } from './channel/sound-key.ts'
import { WordNetwork } from './context/word-network.ts'
import type { ContextShard, DomainShard, ErrorsShard, WordsShard } from './formats.ts'
import { spellingLogProb } from './lexicon/letter-model.ts'
import { Lexicon } from './lexicon/lexicon.ts'
import { isAccepted, logProbOfTraits, WRITTEN } from './lexicon/traits.ts'
import { UNSEEN_LOG_PROB, type UsageShard, usageOf } from './lexicon/usage.ts'
import type { OrthographyShard } from './orthography/format.ts'
import { WordFormation } from './orthography/formation.ts'
import { Orthography } from './orthography/orthography.ts'
import { Domain, type Register } from './reading/domain.ts'
import type { Word } from './reading/words.ts'
import type { Variants } from './variants/variants.ts'

/** That a word in running text is one that no list has. */
const UNLISTED_LOG_PROB = -5
/** Some of the uses that were counted for such a word were typos, and not meant. */
const USAGE_DISCOUNT = 1.5

export interface SpellingParts {
  words: WordsShard
  context: ContextShard
  errors: ErrorsShard
  /** In the order in which the models extend each other. */
  domains?: DomainShard[]
  usage?: UsageShard
  network?: ContextNetwork
  domainNetwork?: ContextNetwork
  variants?: Variants
  orthography?: OrthographyShard
}

/** What a model knows about words, their sequences and their misspellings. */
export class SpellingModel {
  readonly words: WordsShard
  readonly errors: ErrorsShard
  readonly usage?: UsageShard
  readonly variants?: Variants
  readonly lexicon: Lexicon
  readonly orthography?: Orthography
  readonly formation?: WordFormation
  readonly cues: Record<keyof WordsShard['cues'], Set<string>>
  /** Of general text. A passage is judged by its own `Register`. */
  readonly ngrams: LanguageModel
  readonly domain?: Domain
  readonly network?: WordNetwork
  /** Takes its place in passages of the domain. */
  readonly domainNetwork?: WordNetwork
  readonly editCosts: EditCosts
  readonly keyboard: Keyboard
  readonly soundKeys: SoundKeys
  readonly search: WordSearch

  constructor({
    words,
    context,
    errors,
    domains = [],
    usage,
    network,
    domainNetwork,
    variants,
    orthography,
  }: SpellingParts) {
    this.words = words
    this.errors = errors
    this.usage = usage
    this.variants = variants
    this.lexicon = new Lexicon(words, domains)
    const { announcers, links, mentions, paths } = words.cues
    this.cues = {
      announcers: new Set(announcers),
      links: new Set(links),
      mentions: new Set(mentions),
      paths: new Set(paths),
    }
    this.ngrams = new NgramTable(context.ngrams)
    if (orthography) {
      this.orthography = new Orthography(orthography, this.lexicon, words.alphabet)
      this.formation = new WordFormation(orthography, this.orthography, this)
    }
    if (domains.length > 0) {
      const own = averageOf(domains.map(({ ngrams }) => new NgramTable(ngrams)))
      this.domain = new Domain(this.ngrams, own, domains[domains.length - 1].share)
    }
    this.network = network && new WordNetwork(network, this.lexicon)
    this.domainNetwork = domainNetwork && new WordNetwork(domainNetwork, this.lexicon)
    this.editCosts = new EditCosts(errors.editCosts)
    this.keyboard = new Keyboard(words.keyboard)
    this.soundKeys = new SoundKeys(words.sounds)
    this.search = new WordSearch(this)
  }

  registerOf(words: readonly Word[]): Register {
    return this.domain?.registerOf(words) ?? { ngrams: this.ngrams, inDomain: 0 }
  }

  /** The log probability, out of context, that a writer means exactly this word. */
  priorOf({ id, key, traits }: Word, ngrams: LanguageModel): number {
    if (id !== NOT_FOUND) return ngrams.unigram(id)
    const asNewWord = UNLISTED_LOG_PROB + spellingLogProb(this.words.letterGrams, key)
    const used = usageOf(this.usage, key).logProb
    if (used > UNSEEN_LOG_PROB) return Math.max(asNewWord, used - USAGE_DISCOUNT)
    return WRITTEN.of(traits) > 0 || isAccepted(traits) ? Math.max(asNewWord, logProbOfTraits(traits)) : asNewWord
  }
}
