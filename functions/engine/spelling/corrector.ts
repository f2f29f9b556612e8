import { isWord, keyOf } from '../text/tokenize.ts'
import { Budget } from './budget.ts'
import { CONFUSED, LISTED } from './candidates/candidate.ts'
import { correctText, findSites } from './correct.ts'
import type { Corrected, CorrectOptions, Suggestion } from './correction.ts'
import { rounded } from './edits/choose.ts'
import { isAccepted } from './lexicon/traits.ts'
import { Vocabulary, VocabularyCache } from './lexicon/vocabulary.ts'
import type { Ranker } from './ranker/ranker.ts'
import { readPassages } from './reading/passage.ts'
import { readWords } from './reading/words.ts'
import type { SpellingModel } from './spelling-model.ts'
import { siteOfLoneWord, suggestWords } from './suggest.ts'

/** A model and its ranker, as the operations use them. It reuses buffers, which is safe because no method is asynchronous. */
export class Corrector {
  readonly model: SpellingModel
  readonly ranker: Ranker
  readonly #vocabularies: VocabularyCache

  constructor(model: SpellingModel, ranker: Ranker) {
    this.model = model
    this.ranker = ranker
    this.#vocabularies = new VocabularyCache(
      (entries) => new Vocabulary(entries, model.lexicon, model.words.inflections),
    )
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
    const { model, ranker } = this
    const job = { model, vocabulary: this.#vocabularies.get(options.vocabulary), ranker, options, budget }
    return texts.map((text) => correctText(text, job))
  }

  suggest(word: string, limit: number): { known: boolean; suggestions: Suggestion[] } {
    const typed = word.trim()
    const site = isWord(typed) ? siteOfLoneWord(keyOf(typed), this.model) : undefined
    return { known: this.knows(typed), suggestions: site ? suggestWords(typed, site, this.ranker, limit) : [] }
  }

  /** Whether the model's lists give `typed` as a misspelling of `meant`. Both are keys. */
  isListedMisspelling(typed: string, meant: string): boolean {
    const hypotheses = siteOfLoneWord(typed, this.model)?.hypotheses ?? []
    return hypotheses.some(({ candidate }) => candidate.text === meant && candidate.is(LISTED | CONFUSED))
  }

  /** The likeliest correction of a word, as a key, however doubtful. `context` is a text that holds or precedes it. */
  intended(word: string, context = ''): Suggestion | undefined {
    const key = keyOf(word)
    const holding = readPassages(context, this).find(({ words }) => words.some((other) => other.key === key))
    const { sites } = findSites(holding ?? readPassages(key, this, context)[0], new Budget())
    const site = sites.find((other) => other.word.key === key)
    const likeliest = site && this.ranker.rank(site)[0]
    return likeliest && { word: likeliest.candidate.text, confidence: rounded(likeliest.confidence) }
  }
}
