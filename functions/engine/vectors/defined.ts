/** WordNet has more words than there is room for vectors. Its synonyms and definitions place the rest. */
import type { Model } from '../model.ts'
import { keyOf, wordsOf } from '../text/tokenize.ts'
import { loadWordNet, type WordNet } from '../wordnet/wordnet.ts'
import { blend } from './arithmetic.ts'
import { asPhrase, lookUp, type Resolution } from './resolution.ts'
import type { VectorTable } from './table.ts'

/** A rare word seldom has more senses. */
const MOST_SENSES = 3
/** A definition is less exact than a synonym, which counts 1. */
const DEFINITION_WEIGHT = 0.8

export const keyOfLemma = (lemma: string) => keyOf(lemma.replaceAll('_', ' '))

export async function wordNetOf(model: Model): Promise<WordNet | undefined> {
  const hasOne = Object.keys(model.manifest.shards).some((shard) => shard.startsWith('wordnet/'))
  return hasOne ? model.part(loadWordNet) : undefined
}

/** Its `words` are the synonyms of the first sense, or else the words of its definition. */
export async function byDefinition(
  word: string,
  wordnet: WordNet,
  table: VectorTable,
): Promise<Resolution | undefined> {
  const meanOf = (keys: string[]) => asPhrase(keys.flatMap((key) => lookUp(table, key) ?? []))
  const parts = (await wordnet.synsetsOf(word)).slice(0, MOST_SENSES).flatMap(({ lemmas, definition }) => {
    const [synonyms, defining] = [meanOf(lemmas.map(keyOfLemma)), meanOf(wordsOf(definition))]
    return [
      ...(synonyms ? [{ ...synonyms, weight: 1 }] : []),
      ...(defining ? [{ ...defining, weight: DEFINITION_WEIGHT }] : []),
    ]
  })
  if (parts.length === 0) return undefined
  const { words, via, rank } = parts[0]
  return { words, via, rank, vector: blend(parts.map(({ vector, weight }) => [vector, weight])) }
}
