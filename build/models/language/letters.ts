/** Learns the costs of letter n-grams: a softmax regression from a word's n-grams to its language. */
import {
  createNgramBuffer,
  NGRAM_ROWS,
  STEPS_PER_NAT,
  writeNgramRows,
} from '../../../functions/engine/language/format.ts'
import { Random } from '../../support/random.ts'
import { slipsAt, type WordShares } from './typed-words.ts'

/** The rate falls from this to nothing. */
const LEARNING_RATE = 0.06
/** The words that the table lacks are rare ones and typos, so examples are drawn evenly from this many, and often spoilt. */
const DRAWN_WORDS = 60_000
const SHARE_SPOILT = 0.3

export function trainNgramCosts(languages: WordShares[], examples: number): Int8Array {
  const { length } = languages
  const random = new Random(1)
  const wordLists = languages.map((shares) => Array.from(shares.keys()).slice(0, DRAWN_WORDS))
  const weights = new Float32Array(NGRAM_ROWS * length)
  const rows = createNgramBuffer()
  const scores = new Float64Array(length)

  for (let example = 0; example < examples; example++) {
    const wanted = example % length
    const listed = random.pick(wordLists[wanted])
    const word = random.chance(SHARE_SPOILT) ? random.pick(slipsAt(listed, random.below(listed.length))) : listed
    const count = writeNgramRows(word, rows)

    let total = 0
    for (let language = 0; language < length; language++) {
      let score = 0
      for (let at = 0; at < count; at++) score += weights[rows[at] * length + language]
      scores[language] = Math.exp(score)
      total += scores[language]
    }
    const rate = LEARNING_RATE * (1 - example / examples)
    for (let language = 0; language < length; language++) {
      const step = rate * (Number(language === wanted) - scores[language] / total)
      for (let at = 0; at < count; at++) weights[rows[at] * length + language] += step
    }
  }
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(127, Math.round(-weight * STEPS_PER_NAT))))
}
