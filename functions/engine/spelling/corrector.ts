import type { Catalogue } from '../catalogue/catalogue.ts'
import { charactersOf, ListCache } from '../structures/list-cache.ts'
import { isWord, keyOf } from '../text/tokenize.ts'
import { Budget } from './budget.ts'
import { CONFUSED, LISTED } from './candidate.ts'
import { correctText, findSites, type OwnStage } from './correct.ts'
import type { Corrected, CorrectOptions, Suggestion } from './correction.ts'
import { rounded } from './edits/choose.ts'
import { Draft } from './edits/draft.ts'
import { isAccepted } from './lexicon/traits.ts'
import { Vocabulary } from './lexicon/vocabulary.ts'
import type { Lessons } from './own/lessons.ts'
import { Names } from './own/names.ts'
import { QueryDecoder } from './own/query-decoder.ts'
import { rewritesOf } from './own/rewrites.ts'
import type { Ranker } from './ranker/ranker.ts'
import { readPassages } from './reading/passage.ts'
import { readWords } from './reading/words.ts'
import type { SpellingModel } from './spelling-model.ts'
import { siteOfLoneWord, suggestWords, withOwnFirst } from './suggest.ts'

/** What a model's owner has added to it. */
export interface OwnParts {
  lessons?: Lessons
  catalogue?: Catalogue
}

/** A model and its ranker, as the operations use them. It reuses buffers, which is safe because no method is asynchronous. */
export class Corrector {
  readonly model: SpellingModel
  readonly ranker: Ranker
  readonly queries?: QueryDecoder
  readonly #lessons?: Lessons
  readonly #vocabularies: ListCache<{ vocabulary: Vocabulary; names: Names }>

  constructor(model: SpellingModel, ranker: Ranker, { lessons, catalogue }: OwnParts = {}) {
    this.model = model
    this.ranker = ranker
    this.queries = catalogue && new QueryDecoder(catalogue, model)
    this.#lessons = lessons
    this.#vocabularies = new ListCache((entries) => ({
      vocabulary: new Vocabulary(entries, model.lexicon, model.words.inflections),
      names: new Names(entries, model),
    }))
  }

  get hasLessons(): boolean {
    return this.#lessons !== undefined
  }

  /** Whether a word counts as rightly spelt. */
  knows(word: string): boolean {
    const { lexicon, orthography } = this.model
    const key = keyOf(word)
    const stem = key.slice(0, key.length - lexicon.cliticOf(key).length)
    if (isAccepted(lexicon.traitsOf(key)) || isAccepted(lexicon.traitsOf(stem))) return true
    // It may be a rare form, or have an elision.
    return orthography !== undefined && isWord(word) && !readWords(word, this).some(({ isUnknown }) => isUnknown)
  }

  correct(text: string, options: CorrectOptions = {}, budget?: Budget): Corrected {
    return this.correctAll([text], options, budget)[0]
  }

  /** Each text is corrected whole, and as it would be by itself. If the budget runs out, none is. */
  correctAll(texts: readonly string[], options: CorrectOptions = {}, budget = new Budget()): Corrected[] {
    const { model, ranker, queries } = this
    budget.spend('character', charactersOf(options.vocabulary))
    const { vocabulary, names } = this.#vocabularies.get(options.vocabulary) ?? {}
    // What a request brings comes before what the model was taught.
    const ownStages: OwnStage[] = []
    for (const finder of [rewritesOf(options, budget), names, this.#lessons?.rewrites, queries])
      if (finder) ownStages.push((draft) => finder.find(draft, budget, vocabulary))
    const job = { model, vocabulary, ranker, bias: this.#lessons?.logOddsOf, ownStages, options, budget }
    return texts.map((text) => correctText(text, job))
  }

  suggest(word: string, limit: number): { known: boolean; suggestions: Suggestion[] } {
    const typed = word.trim()
    const site = isWord(typed) ? siteOfLoneWord(keyOf(typed), this.model) : undefined
    const general = site ? suggestWords(typed, site, this.ranker, limit) : []
    const own = this.queries?.find(new Draft(typed), new Budget()).find(({ original }) => original === typed)
    const known = this.knows(typed) || (this.queries?.has(typed) ?? false)
    return { known, suggestions: own ? withOwnFirst(own, general).slice(0, limit) : general }
  }

  /** Whether the model's lists give `typed` as a misspelling of `meant`. Both are keys. */
  isListedMisspelling(typed: string, meant: string): boolean {
    const hypotheses = siteOfLoneWord(typed, this.model)?.hypotheses ?? []
    return hypotheses.some(({ candidate }) => candidate.text === meant && candidate.is(LISTED | CONFUSED))
  }

  /** The likeliest correction of a word, as a key, however doubtful. `context` is a text that holds or precedes it. */
  intended(word: string, context = '', budget = new Budget()): Suggestion | undefined {
    const key = keyOf(word)
    const holding = readPassages(context, this).find(({ words }) => words.some((other) => other.key === key))
    const { sites } = findSites(holding ?? readPassages(key, this, context)[0], budget)
    const site = sites.find((other) => other.word.key === key)
    const likeliest = site && this.ranker.rank(site)[0]
    return likeliest && { word: likeliest.candidate.text, confidence: rounded(likeliest.confidence) }
  }
}
