import { packCues } from '../../build/models/distil/cues.ts'
import { Learner } from '../../build/models/distil/learner.ts'
import { packAffixes } from '../../build/models/vectors/affixes.ts'
import { storeTerms } from '../../build/models/vectors/trained.ts'
import { readContrasts } from '../../build/sources/vectors/contrasts.ts'
import { packagePath } from '../../build/support/paths.ts'
import { Random } from '../../build/support/random.ts'
import { CLASSES } from '../../functions/engine/vectors/encoder.ts'
import { testModel } from './test-model.ts'
import { randomVectors } from './vectors.ts'

export const DIMENSIONS = 64
export const englishContrasts = await readContrasts(packagePath('build/recipes/en/vectors/contrasts.txt'))

/** Random vectors of these words, the first the commonest. */
export function randomTerms(words, seed = 1) {
  const vectors = randomVectors(words.length, DIMENSIONS, seed)
  return words.map((word, row) => ({ word, vector: vectors[row], rank: 1000 + row, offered: true }))
}

export const storedVectors = (terms) => storeTerms(terms, packAffixes([], DIMENSIONS))

/** An encoder before any training, whose rows are the terms' vectors, with English cues. */
export function untrainedEncoder(terms, wordVectors = '', pairs = []) {
  const classes = Object.keys(CLASSES).map((name) => ({ word: ` ${name}`, vector: new Float32Array(DIMENSIONS) }))
  const rows = [...classes, ...terms]
  const learner = new Learner(
    rows.map(({ vector }) => vector),
    pairs,
    new Random(1),
  )
  const names = rows.map(({ word }) => word)
  const store = () => ({ ...learner.store(names, 127), ...packCues(englishContrasts), wordVectors })
  return { learner, store }
}

/** The test model's shards whose names begin so. */
export async function shardsOf(feature) {
  const names = Object.keys(testModel.manifest.shards).filter((name) => name.startsWith(feature))
  const read = async (name) => [name, await testModel.read({ decode: (bytes) => bytes }, name)]
  return Object.fromEntries(await Promise.all(names.map(read)))
}
