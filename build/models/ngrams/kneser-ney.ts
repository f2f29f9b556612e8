/**
 * A trigram model with interpolated, modified Kneser-Ney smoothing (Chen and Goodman), written in back-off form.
 * All that it needs of the bigrams `v w` and the trigrams `u v w` follows from the surroundings of `v` alone.
 * An n-gram that too few sources have is pruned: a corrector's choices would otherwise give away who wrote what.
 */
import { countTrigrams, markIds, type Sentences, type Surroundings, type Trigrams } from '../../counts/ngrams.ts'
import { DEFAULT_ESTIMATION } from '../../recipes/sections/learning.ts'
import {
  LOG_ZERO,
  type NgramList,
  NgramListWriter,
  type NgramModel,
  SENTENCE_END,
  SENTENCE_START,
} from '../../sources/ngrams/ngram-model.ts'

export interface EstimationOptions {
  /** The most memory that counting takes, beside the vocabulary and the finished model. */
  countingMegabytes: number
  /** The most bigrams and trigrams to keep. The rarest go first. */
  maxNgrams: number
}

/** Higher counts are tallied together. So few n-grams reach it that pruning never has to tell them apart. */
const HIGHEST_TALLIED_COUNT = 1 << 16
/** KenLM's, for counts of 0, 1, 2 and more. */
const FALLBACK_DISCOUNTS = [0, 0.5, 1, 1.5]

type Marks = ReturnType<typeof markIds>
type Discount = (count: number) => number

/** How many n-grams have each count. */
class CountsOfCounts {
  readonly ngrams = new Float64Array(HIGHEST_TALLIED_COUNT + 1)

  add(count: number) {
    this.ngrams[Math.min(count, HIGHEST_TALLIED_COUNT)]++
  }

  /** One discount each for counts of 1, 2 and more. A small or repetitive corpus cannot estimate them. */
  discount(): Discount {
    const { ngrams } = this
    const scale = ngrams[1] / (ngrams[1] + 2 * ngrams[2])
    const estimated = [1, 2, 3].map((count) => count - ((count + 1) * scale * ngrams[count + 1]) / ngrams[count])
    const isSound = estimated.every((discount, index) => discount > 0 && discount < index + 1)
    const discounts = isSound ? [0, ...estimated] : FALLBACK_DISCOUNTS
    return (count) => discounts[Math.min(count, 3)]
  }
}

/** The words that follow one word. Reused from word to word. */
class Followers {
  words: number[] = []
  readonly counts: Float64Array
  /** Distinct words before the bigram. Nothing is known of a gap, so each one counts as a new word. */
  readonly continuations: Float64Array
  readonly #gap: number

  constructor({ gap }: Marks) {
    this.counts = new Float64Array(gap)
    this.continuations = new Float64Array(gap)
    this.#gap = gap
  }

  read(surroundings: Surroundings) {
    for (const word of this.words) this.counts[word] = this.continuations[word] = 0
    this.words = []
    surroundings((before, after, count) => {
      if (after === this.#gap) return
      if (this.counts[after] === 0) this.words.push(after)
      this.counts[after] += count
      this.continuations[after] += before === this.#gap ? count : 1
    })
  }
}

/** The lowest count that leaves at most `maxNgrams`. One count for both orders keeps each trigram's two bigrams. */
function lowestKeptCount({ ngrams }: CountsOfCounts, maxNgrams: number): number {
  for (let count = HIGHEST_TALLIED_COUNT, kept = 0; count > 0; count--) {
    kept += ngrams[count]
    if (kept > maxNgrams) return count === HIGHEST_TALLIED_COUNT ? Infinity : count + 1
  }
  return 1
}

/** The first sweep: the discounts, the unigram probabilities and the count below which n-grams are pruned. */
function survey(trigrams: Trigrams, marks: Marks, maxNgrams: number) {
  const [bigramCounts, trigramCounts, rawCounts] = [new CountsOfCounts(), new CountsOfCounts(), new CountsOfCounts()]
  const followers = new Followers(marks)
  // One is added to each word's continuations, so that a word that the sentences lack is still possible.
  const continuations = new Float64Array(marks.gap).fill(1)
  for (const [middle, surroundings, isSharedBigram] of trigrams) {
    followers.read(surroundings)
    for (const word of followers.words) {
      bigramCounts.add(followers.continuations[word])
      if (isSharedBigram(word)) rawCounts.add(followers.counts[word])
      continuations[word]++
    }
    surroundings((before, after, count, isShared) => {
      if (before === marks.gap) continuations[middle] += count
      else if (after !== marks.gap) {
        trigramCounts.add(count)
        if (isShared) rawCounts.add(count)
      }
    })
  }
  continuations[marks.start] = 0
  const total = continuations.reduce((sum, count) => sum + count)
  return {
    unigramProbs: continuations.map((count) => count / total),
    bigramDiscount: bigramCounts.discount(),
    trigramDiscount: trigramCounts.discount(),
    minCount: lowestKeptCount(rawCounts, maxNgrams),
  }
}

/** The share that a context's kept n-grams do not claim goes to the order below. */
const backoffOf = (claimed: number, total: number) => (total > 0 ? 1 - claimed / total : 1)

/** Copies the back-off weights of `contexts` to the same bigrams. In both lists, a word's followers are in id order. */
function fillBackoffs({ ids, backoffs }: NgramList, contexts: NgramList, words: number) {
  const nextBigram = new Uint32Array(words)
  for (let bigram = backoffs.length - 1; bigram >= 0; bigram--) nextBigram[ids[2 * bigram]] = bigram
  contexts.backoffs.forEach((backoff, context) => {
    const [first, second] = contexts.ids.subarray(2 * context, 2 * context + 2)
    while (ids[2 * nextBigram[first] + 1] < second) nextBigram[first]++
    backoffs[nextBigram[first]] = backoff
  })
}

export function estimateNgrams(sentences: Sentences, options: EstimationOptions = DEFAULT_ESTIMATION): NgramModel {
  const marks = markIds(sentences.words)
  const { gap } = marks
  const counted = countTrigrams(sentences, options.countingMegabytes)
  const { unigramProbs, bigramDiscount, trigramDiscount, minCount } = survey(counted, marks, options.maxNgrams)

  const [bigrams, contexts, trigrams] = [new NgramListWriter(2), new NgramListWriter(2), new NgramListWriter(3)]
  const unigramBackoffs = new Float32Array(gap)
  const followers = new Followers(marks)
  /** By the word after the one in hand. */
  const bigramProbs = new Float64Array(gap)
  /** By the word before it. */
  const [totals, claims] = [new Float64Array(gap), new Float64Array(gap)]

  function addBigrams(first: number, isShared: (second: number) => boolean) {
    const { words, counts, continuations } = followers
    const kept = words.filter((word) => counts[word] >= minCount && isShared(word)).sort((a, b) => a - b)
    const claim = (word: number) => continuations[word] - bigramDiscount(continuations[word])
    const total = words.reduce((sum, word) => sum + continuations[word], 0)
    const claimed = kept.reduce((sum, word) => sum + claim(word), 0)
    const backoff = backoffOf(claimed, total)
    unigramBackoffs[first] = Math.log10(backoff)
    for (const word of kept) {
      bigramProbs[word] = claim(word) / total + backoff * unigramProbs[word]
      bigrams.add([first, word], Math.log10(bigramProbs[word]))
    }
  }

  function addTrigrams(middle: number, surroundings: Surroundings) {
    const befores: number[] = []
    surroundings((before, after, count, isShared) => {
      if (before === gap || after === gap) return
      if (totals[before] === 0) befores.push(before)
      totals[before] += count
      if (count >= minCount && isShared) claims[before] += count - trigramDiscount(count)
    })
    surroundings((before, after, count, isShared) => {
      if (before === gap || after === gap || count < minCount || !isShared) return
      const lower = backoffOf(claims[before], totals[before]) * bigramProbs[after]
      trigrams.add([before, middle, after], Math.log10((count - trigramDiscount(count)) / totals[before] + lower))
    })
    for (const before of befores) {
      if (claims[before] > 0) contexts.add([before, middle], 0, Math.log10(backoffOf(claims[before], totals[before])))
      totals[before] = claims[before] = 0
    }
  }

  for (const [middle, surroundings, isSharedBigram] of counted) {
    followers.read(surroundings)
    addBigrams(middle, isSharedBigram)
    addTrigrams(middle, surroundings)
  }

  const unigrams = {
    ids: Uint32Array.from(unigramProbs.keys()),
    logProbs: Float32Array.from(unigramProbs, (probability) => Math.max(Math.log10(probability), LOG_ZERO)),
    backoffs: unigramBackoffs,
  }
  const orders: NgramModel['orders'] = [unigrams, bigrams.finish(), trigrams.finish()]
  fillBackoffs(orders[1], contexts.finish(), gap)
  return { words: [...sentences.words, SENTENCE_START, SENTENCE_END], orders }
}
