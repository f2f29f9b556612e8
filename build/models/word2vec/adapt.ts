/** Training that begins from given vectors, and keeps the corpus's words and all the others in one space. */
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { dot, normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import type { TrainingOptions } from '../../recipes/sections/training.ts'
import { type Embeddings, rowOf, rowsByWord } from '../../sources/vectors/embeddings.ts'
import { sum } from '../../support/arithmetic.ts'
import type { Advance } from '../../support/progress.ts'
import { placeNewWords } from './place-new-words.ts'
import { chooseSettings } from './settings.ts'
import { type TrainingText, trainWord2Vec } from './train.ts'

/** Start vectors that cover less of the text than this are too few to place the other words by. */
const LEAST_COVERAGE = 0.5

/**
 * Negative sampling pushes every word that it trains in one common direction. That says nothing of meaning, and would
 * part the corpus's words from those that it lacks, so each word's move along it is taken back.
 */
function removeDrift(pairs: { before: Float32Array; after: Float32Array }[], dimensions: number) {
  const drift = new Float32Array(dimensions)
  for (const { before, after } of pairs) addScaled(addScaled(drift, after, 1), before, -1)
  normalize(drift)
  for (const { before, after } of pairs) addScaled(after, drift, dot(before, drift) - dot(after, drift))
}

/** The words of both, with the vector from `trained` where there is one. A new word is as far down as it is there. */
function merge(start: Embeddings, startRows: Map<string, number>, trained: Embeddings): Embeddings {
  const { dimensions } = start
  const trainedRows = rowsByWord(trained)
  const newWords = trained.words.filter((word) => !startRows.has(word)).length
  const merged: Embeddings = {
    words: [],
    dimensions,
    values: new Float32Array((start.words.length + newWords) * dimensions),
  }
  const add = (word: string, rank: number) => {
    const row = trainedRows.get(word)
    const vector = row === undefined ? rowOf(start, rank) : rowOf(trained, row)
    rowOf(merged, merged.words.push(word) - 1).set(vector)
  }
  for (let rank = 0; rank < Math.max(start.words.length, trained.words.length); rank++) {
    if (rank < start.words.length) add(start.words[rank], rank)
    if (rank < trained.words.length && !startRows.has(trained.words[rank])) add(trained.words[rank], rank)
  }
  return merged
}

/** A vector for every word of `start` and of `text`, commonest first. */
export async function adaptVectors(
  text: TrainingText,
  options: Partial<TrainingOptions>,
  start: Embeddings,
  advance: Advance = () => {},
): Promise<Embeddings> {
  const { words, counts } = text
  const { dimensions, plasticity } = chooseSettings(options, sum(counts), start)
  const startRows = rowsByWord(start)
  const isKnown = (row: number) => startRows.has(words[row])
  if (sum(counts.filter((_, row) => isKnown(row))) < LEAST_COVERAGE * sum(counts)) {
    return merge(start, startRows, await trainWord2Vec(text, options, { start, advance }))
  }

  const hasNewWords = words.some((_, row) => !isKnown(row))
  // Subwords make the second run take about twice as long as the first.
  const firstShare = plasticity === 0 ? 0 : hasNewWords ? 1 / 3 : 1
  const adapted =
    plasticity === 0
      ? { words, dimensions, values: new Float32Array(words.length * dimensions) }
      : await trainWord2Vec(text, options, { start, advance: (share) => advance(share * firstShare) })
  const pairs = words.flatMap((word, row) => {
    const startRow = startRows.get(word)
    return startRow === undefined ? [] : [{ before: rowOf(start, startRow), after: rowOf(adapted, row) }]
  })
  if (plasticity === 0) for (const { before, after } of pairs) after.set(before)
  else removeDrift(pairs, dimensions)

  if (hasNewWords) {
    const afresh = await trainWord2Vec(
      text,
      { ...options, subwords: options.subwords ?? true },
      { advance: (share) => advance(firstShare + share * (1 - firstShare)) },
    )
    placeNewWords(adapted, afresh, isKnown)
  }
  return merge(start, startRows, adapted)
}
