import { isWord, keyOf } from '../text/tokenize.ts'
import { apostropheOf, restyle } from './casing.ts'
import {
  applyCorrections,
  type Corrected,
  type Correction,
  type CorrectOptions,
  combine,
  DEFAULT_MIN_CONFIDENCE,
  type Suggestion,
} from './correction.ts'
import { confidenceOf, editAt } from './edits.ts'
import type { RankerShard, VariantsShard } from './formats.ts'
import { readMessage } from './message.ts'
import { Ranker } from './ranker/ranker.ts'
import { type Vocabulary, VocabularyCache } from './search/vocabulary.ts'
import { type Budget, newBudget, type Site, SiteFinder } from './sites.ts'
import { Speller, type SpellerShards } from './speller.ts'
import { isAccepted } from './traits.ts'
import type { RespellingData } from './variants/format.ts'
import { Variants } from './variants/variants.ts'

const LOWEST_SUGGESTED = 0.15
const MAX_ALTERNATIVES = 3
/** In characters. A longer text is not worth twice the time for one doubtful word. */
const LONGEST_REREAD = 5000

export interface CorrectorShards extends SpellerShards {
  ranker: RankerShard
  variants?: VariantsShard
  respelling?: RespellingData
}

/** What the texts of one call share. */
interface Request {
  options: CorrectOptions
  vocabulary?: Vocabulary
  budget: Budget
}

/** Corrects texts and suggests words. It reuses its buffers, which is safe because no method is asynchronous. */
export class Corrector {
  readonly speller: Speller
  readonly sites: SiteFinder
  readonly #ranker: Ranker
  readonly #vocabularies = new VocabularyCache()

  constructor(shards: CorrectorShards) {
    this.speller = new Speller(shards)
    this.sites = new SiteFinder(this.speller, shards.variants && new Variants(shards.variants, shards.respelling))
    this.#ranker = new Ranker(shards.ranker, this.speller)
  }

  /** Whether a word counts as rightly spelt. */
  knows(word: string): boolean {
    const { lexicon } = this.speller
    const key = keyOf(word)
    const stem = key.slice(0, key.length - lexicon.cliticLength(key))
    return isAccepted(lexicon.traitsOf(key)) || isAccepted(lexicon.traitsOf(stem))
  }

  correct(text: string, options: CorrectOptions = {}): Corrected {
    return this.#correct(text, this.#requestOf(options))
  }

  correctAll(texts: readonly string[], options: CorrectOptions = {}): Corrected[] {
    const request = this.#requestOf(options)
    return texts.map((text) => this.#correct(text, request))
  }

  #requestOf(options: CorrectOptions): Request {
    return { options, vocabulary: this.#vocabularies.get(options.vocabulary), budget: newBudget() }
  }

  /** An edit changes the context of a doubtful word, so a text that has both is read again. */
  #correct(text: string, request: Request): Corrected {
    const first = this.#readOnce(text, request)
    const isSettled = first.corrections.length === 0 || first.suggestions.length === 0 || text.length > LONGEST_REREAD
    return isSettled ? first : combine(text, first, this.#readOnce(first.corrected, request))
  }

  #readOnce(text: string, { options, vocabulary, budget }: Request): Corrected {
    const { minConfidence = DEFAULT_MIN_CONFIDENCE, kinds, before } = options
    const corrections: Correction[] = []
    const suggestions: Correction[] = []
    const lowest = Math.min(minConfidence, LOWEST_SUGGESTED)
    let apostrophe: string | undefined

    const decide = (site: Site) => {
      const ranked = this.#ranker.rank(site, 1 + MAX_ALTERNATIVES)
      if (ranked[0].confidence < lowest) return undefined
      apostrophe ??= apostropheOf(text)
      const edit = editAt(site, ranked, apostrophe)
      if (kinds && !kinds.includes(edit.kind)) return undefined
      const list = edit.confidence >= minConfidence ? corrections : suggestions
      list.push(edit)
      return list === corrections ? ranked[0] : undefined
    }
    this.sites.forEachSite(readMessage(text, this.speller.lexicon, before, vocabulary), decide, budget)
    return { corrected: applyCorrections(text, corrections), corrections, suggestions }
  }

  /** Best first. The confidences take it as given that the word is not what was meant. */
  suggest(word: string, limit: number): { known: boolean; suggestions: Suggestion[] } {
    const typed = word.trim()
    const site = isWord(typed) ? this.sites.alone(keyOf(typed)) : undefined
    const suggestions = (site ? this.#ranker.rankAlone(site, limit) : []).map((candidate) => ({
      word: restyle(candidate.text, typed, "'"),
      confidence: confidenceOf(candidate),
    }))
    return { known: this.knows(typed), suggestions }
  }

  /** The likeliest correction of a word, as a key, however doubtful. `context` is a text that holds or precedes it. */
  intended(word: string, context = ''): Suggestion | undefined {
    const key = keyOf(word)
    const { lexicon } = this.speller
    const inContext = readMessage(context, lexicon)
    const message = inContext.words.some((other) => other.key === key) ? inContext : readMessage(key, lexicon, context)
    let intended: Suggestion | undefined
    this.sites.forEachSite(message, (site) => {
      const [likeliest] = this.#ranker.rank(site, 1)
      if (site.word.key === key) intended ??= { word: likeliest.text, confidence: confidenceOf(likeliest) }
      return likeliest.confidence >= DEFAULT_MIN_CONFIDENCE ? likeliest : undefined
    })
    return intended
  }
}
