import { NOT_FOUND } from '../../../functions/engine/structures/string-table.ts'
import { NgramListWriter, type NgramModel, SENTENCE_END, SENTENCE_START } from '../../sources/ngrams/ngram-model.ts'
import { prune, renumber } from './pack.ts'

/** The model with only about `limit` bigrams and trigrams, the most telling ones. */
export function shrink(model: NgramModel, limit: number): NgramModel {
  const { words, orders } = model
  const ids = new Map(words.map((word, id) => [word, id]))
  const [start, end] = [words.indexOf(SENTENCE_START), words.indexOf(SENTENCE_END)]
  const numbering = { idOf: (word: string) => ids.get(word) ?? NOT_FOUND, size: words.length, boundary: start }
  const [bigrams, trigrams] = [new NgramListWriter(2), new NgramListWriter(3)]
  prune(renumber(model, numbering), limit).forEach((earlier, previous, word, logProb, backoff) => {
    const last = word === start ? end : word
    if (earlier === NOT_FOUND) bigrams.add([previous, last], logProb / Math.LN10, backoff / Math.LN10)
    else trigrams.add([earlier, previous, last], logProb / Math.LN10)
  })
  return { words, orders: [orders[0], bigrams.finish(), trigrams.finish()] }
}
