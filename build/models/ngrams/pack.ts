/** Packs language models under the lexicon's ids: mixed, pruned to a budget, and quantised. */

import { type LanguageModel, MixedModel } from '../../../functions/engine/ngrams/language-model.ts'
import {
  entryOf,
  type NgramSections,
  NgramTable,
  trigramContext,
} from '../../../functions/engine/ngrams/ngram-table.ts'
import type { Lexicon } from '../../../functions/engine/spelling/lexicon/lexicon.ts'
import { createFingerprintTable, lookUp, store } from '../../../functions/engine/structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../../functions/engine/structures/string-table.ts'
import { type NgramModel, SENTENCE_END, SENTENCE_START } from '../../sources/ngrams/ngram-model.ts'
import type { Advance } from '../../support/progress.ts'

type Ids = Pick<Lexicon, 'idOf' | 'size' | 'boundary'>

/** A bigram has no `earlier` word. In natural logarithms. */
type VisitNgram = (earlier: number, previous: number, word: number, logProb: number, backoff: number) => void

/** A model whose words are the lexicon's ids. */
export interface Ngrams {
  logProbs: Float32Array
  backoffs: Float32Array
  /** At least as many as `forEach` visits. */
  count: number
  forEach(visit: VisitNgram): void
}

/** `absent` gives the log probability of a word that the model lacks. */
export function renumber({ words, orders }: NgramModel, lexicon: Ids, absent = (_id: number) => -Infinity): Ngrams {
  const [unigrams, bigrams, trigrams] = orders
  const idsWith = (mark: string) =>
    Int32Array.from(words, (word) =>
      word === mark ? lexicon.boundary : word.startsWith('<') ? NOT_FOUND : lexicon.idOf(word),
    )
  const [asContext, asPredicted] = [idsWith(SENTENCE_START), idsWith(SENTENCE_END)]
  const logProbs = Float32Array.from({ length: lexicon.size }, (_, id) => absent(id))
  const backoffs = new Float32Array(lexicon.size)
  for (let word = 0; word < words.length; word++) {
    if (asPredicted[word] !== NOT_FOUND) logProbs[asPredicted[word]] = unigrams.logProbs[word] * Math.LN10
    if (asContext[word] !== NOT_FOUND) backoffs[asContext[word]] = unigrams.backoffs[word] * Math.LN10
  }

  function forEach(visit: VisitNgram) {
    bigrams.logProbs.forEach((logProb, at) => {
      const [previous, word] = [asContext[bigrams.ids[2 * at]], asPredicted[bigrams.ids[2 * at + 1]]]
      if ((previous | word) >= 0)
        visit(NOT_FOUND, previous, word, logProb * Math.LN10, bigrams.backoffs[at] * Math.LN10)
    })
    trigrams.logProbs.forEach((logProb, at) => {
      const [earlier, previous] = [asContext[trigrams.ids[3 * at]], asContext[trigrams.ids[3 * at + 1]]]
      const word = asPredicted[trigrams.ids[3 * at + 2]]
      const isWhole = (earlier | previous | word) >= 0 && previous !== lexicon.boundary
      if (isWhole) visit(earlier, previous, word, logProb * Math.LN10, 0)
    })
  }
  return { logProbs, backoffs, count: bigrams.logProbs.length + trigrams.logProbs.length, forEach }
}

const firstKeyOf = (earlier: number, previous: number) =>
  earlier === NOT_FOUND ? previous : trigramContext(earlier, previous)

export function packNgrams({ logProbs, backoffs, count, forEach }: Ngrams): NgramSections {
  const contexts = createFingerprintTable(count)
  forEach((earlier, previous) => earlier === NOT_FOUND || store(contexts, earlier, previous, 1))

  const slots = createFingerprintTable(count)
  forEach((earlier, previous, word, logProb, backoff) => {
    if (earlier !== NOT_FOUND) return store(slots, trigramContext(earlier, previous), word, entryOf(logProb))
    const isContext = lookUp(contexts, previous, word) !== NOT_FOUND
    store(slots, previous, word, entryOf(logProb, isContext ? backoff : undefined))
  })
  return { unigrams: Uint16Array.from(logProbs, (logProb, id) => entryOf(logProb, backoffs[id])), slots }
}

/** Gives the n-grams of `extra` their interpolated probabilities. The rest keep their own, which is near enough. */
export function mixIn(main: Ngrams, extra: Ngrams, share: number): Ngrams {
  const general = new NgramTable(packNgrams(main))
  const extraTable = packNgrams(extra)
  const mixed = new MixedModel(general, new NgramTable(extraTable), share)
  return {
    logProbs: main.logProbs.map((_, id) => mixed.unigram(id)),
    backoffs: main.backoffs,
    count: main.count + extra.count,
    forEach(visit) {
      main.forEach((earlier, previous, word, logProb, backoff) => {
        if (lookUp(extraTable.slots, firstKeyOf(earlier, previous), word) === NOT_FOUND)
          visit(earlier, previous, word, logProb, backoff)
      })
      extra.forEach((earlier, previous, word) => {
        const backoff =
          earlier === NOT_FOUND ? general.trigram(previous, word, NOT_FOUND) - general.bigram(word, NOT_FOUND) : 0
        visit(earlier, previous, word, mixed.trigram(earlier, previous, word), backoff)
      })
    },
  }
}

/** How much is lost if an n-gram is left to back off: about its part of the relative entropy (Stolcke). */
function importanceOf(model: LanguageModel, earlier: number, previous: number, word: number, logProb: number) {
  const isBigram = earlier === NOT_FOUND
  const history = isBigram ? model.unigram(previous) : model.unigram(earlier) + model.bigram(earlier, previous)
  const backedOff = isBigram ? model.bigram(previous, NOT_FOUND) + model.unigram(word) : model.bigram(previous, word)
  // An n-gram that is less likely than it would seem is as telling to a corrector as one that is likelier.
  return Math.exp(history + Math.max(logProb, backedOff)) * Math.abs(logProb - backedOff)
}

/** Keeps about `limit` n-grams, and the bigram that each kept trigram begins with. */
export function prune(ngrams: Ngrams, limit: number, advance?: Advance): Ngrams {
  if (ngrams.count <= limit) return ngrams
  const model = new NgramTable(packNgrams(ngrams))
  advance?.(0.2)
  const importances = new Float32Array(ngrams.count)
  let at = 0
  ngrams.forEach((earlier, previous, word, logProb) => {
    importances[at++] = importanceOf(model, earlier, previous, word, logProb)
  })
  const threshold = importances.toSorted()[ngrams.count - limit]

  advance?.(0.5)
  const contexts = createFingerprintTable(ngrams.count)
  const forEach = (visit: VisitNgram) => {
    let place = 0
    ngrams.forEach((earlier, previous, word, logProb, backoff) => {
      const isImportant = importances[place++] >= threshold
      if (isImportant || (earlier === NOT_FOUND && lookUp(contexts, previous, word) !== NOT_FOUND)) {
        visit(earlier, previous, word, logProb, backoff)
      }
    })
  }
  forEach((earlier, previous) => earlier === NOT_FOUND || store(contexts, earlier, previous, 1))
  let count = 0
  forEach(() => count++)
  return { ...ngrams, count, forEach }
}
