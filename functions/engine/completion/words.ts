/** Finishes a text's last word with the model's own words. */
import type { LanguageModel } from '../ngrams/language-model.ts'
import { NetworkPass } from '../spelling/context/word-network.ts'
import type { Lexicon } from '../spelling/lexicon/lexicon.ts'
import { INFORMAL, isAccepted, LEVEL, OBSCENE } from '../spelling/lexicon/traits.ts'
import { isOfDomain } from '../spelling/reading/domain.ts'
import { type Passage, readPassages } from '../spelling/reading/passage.ts'
import type { SpellingModel } from '../spelling/spelling-model.ts'
import { narrow } from '../structures/prefix-search.ts'
import { NOT_FOUND, type StringList } from '../structures/string-table.ts'
import { apostropheOf, restyle } from '../text/casing.ts'
import { keyOf } from '../text/tokenize.ts'
import { beginningsOf, bestOf, type Ending } from './prefixes.ts'

/** Sorted words that may be offered: the first `size` of the list. Without `ids`, a word's place is its id. */
export interface OfferedWords {
  readonly list: StringList
  readonly size: number
  readonly ids?: Uint32Array
}

/** So many words are judged by trigrams, for each that is asked for. The others only get a bigram. */
const SHORTLIST = { least: 20, perAsked: 2 }
/** A word that is rarer than this is not worth a bigram, unless the prefix leaves few. */
const CROWDED = { words: 2000, lowestLogProb: -13 }
/** The network knows more than the n-grams, but takes the text for finished. */
const NETWORK_SHARE = 0.5
/** An apostrophe is no slip, so it is put back before so many of the last letters. */
const LONGEST_AFTER_APOSTROPHE = 2
const LOST_APOSTROPHE_COST = 1

/** Shorter obscenities stand inside too many harmless words, and so does any inside a word of these levels. */
const HARMLESS = { letters: 3, levels: 3 }

/** A list lacks many compounds, respellings and pieces of slang. Nobody asked for the word, so a doubt is enough. */
function mayBeObscene(key: string, traits: number, lexicon: Lexicon): boolean {
  if (traits & (OBSCENE | INFORMAL)) return true
  if (LEVEL.of(traits) > 0 && LEVEL.of(traits) <= HARMLESS.levels) return false
  for (let length = HARMLESS.letters + 1; length < key.length; length++)
    if ((lexicon.traitsOf(key.slice(0, length)) | lexicon.traitsOf(key.slice(-length))) & OBSCENE) return true
  return false
}

export class WordCompleter {
  readonly #model: SpellingModel
  readonly #offered: readonly OfferedWords[]
  readonly #safeNgrams: (ngrams: LanguageModel) => LanguageModel | undefined

  /** `safeNgrams` gives those of a passage's n-grams that rest on several sources, if there are any. */
  constructor(
    model: SpellingModel,
    offered: readonly OfferedWords[],
    safeNgrams: (ngrams: LanguageModel) => LanguageModel | undefined,
  ) {
    this.#model = model
    this.#offered = offered
    this.#safeNgrams = safeNgrams
  }

  /** For the word from `start` to the text's end. */
  endings(text: string, start: number, limit: number): Ending[] {
    const model = this.#model
    const { lexicon, keyboard } = model
    const typed = text.slice(start)
    const key = keyOf(typed)
    const passage = readPassages(text, { model }).at(-1) as Passage
    const at = passage.words.findLastIndex((word) => word.kind !== 'stop' && word.start <= start)
    const [earlier, last] = [passage.words[at - 2]?.id ?? NOT_FOUND, passage.words[at - 1].id]
    // A model's own words are wanted from the first letters on, before the text can show what it is about.
    const register = model.registerOf(passage.words.slice(0, at))
    const { ngrams } = (isOfDomain(register) ? register : model.domain?.registerOfLoneWord()) ?? model
    const context = this.#safeNgrams(ngrams)
    const network = (isOfDomain(register) && model.domainNetwork) || model.network
    const pass = network && new NetworkPass(network, { ...passage, ngrams }, [])

    return this.#offered.flatMap(({ list, size, ids }) => {
      const run = { from: 0, to: size, depth: 0 }
      const contractions = Array.from({ length: Math.min(key.length - 1, LONGEST_AFTER_APOSTROPHE) }, (_, at) => ({
        ...narrow(list, run, [...`${key.slice(0, -1 - at)}'${key.slice(-1 - at)}`]),
        cost: LOST_APOSTROPHE_COST,
      }))
      const beginnings = [...beginningsOf(key, list, run, keyboard), ...contractions].sort((a, b) => a.cost - b.cost)
      const isCrowded = beginnings.reduce((count, { from, to }) => count + to - from, 0) > CROWDED.words
      const roughScore = (place: number) => {
        const id = ids ? ids[place] : place
        const alone = ngrams.unigram(id)
        return context && !(isCrowded && alone < CROWDED.lowestLogProb) ? context.bigram(last, id) : alone
      }
      return bestOf(beginnings, SHORTLIST.least + SHORTLIST.perAsked * limit, roughScore).flatMap(({ place, cost }) => {
        const id = ids ? ids[place] : place
        const traits = lexicon.traitsAt(id)
        if (!isAccepted(traits) || mayBeObscene(list.at(place), traits, lexicon)) return []
        const byNgrams = context ? context.trigram(earlier, last, id) : ngrams.unigram(id)
        const logProb = byNgrams + (pass ? NETWORK_SHARE * (pass.logProbOfId(at, id) - byNgrams) : 0) - cost
        return { start, replacement: restyle(list.at(place), typed, apostropheOf(text)), logProb }
      })
    })
  }
}
