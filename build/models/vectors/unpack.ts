/** Reads a built model's vectors back, for a build that extends it. */
import type { Model } from '../../../functions/engine/model.ts'
import { StringList } from '../../../functions/engine/structures/string-table.ts'
import { ADDED_SHARD, countPartitions, partitionFormat } from '../../../functions/engine/vectors/format.ts'
import { loadVectorTable, type VectorTable } from '../../../functions/engine/vectors/table.ts'
import { type Embeddings, EmbeddingsBuilder } from '../../sources/vectors/embeddings.ts'
import type { Term } from './vocabulary.ts'

const termsOf = (table: VectorTable, words: string[]): Term[] =>
  words.flatMap((word) => {
    const entry = table.get(word)
    return entry ? { word, ...entry } : []
  })

/** The words that the model added to its own base. */
export async function readAddedTerms(model: Model): Promise<Term[]> {
  if (!model.has(ADDED_SHARD)) return []
  const { words } = await model.read(partitionFormat, ADDED_SHARD)
  return termsOf(await loadVectorTable(model), new StringList(words).toArray())
}

/** The model's vectors as floats of unit length, or nothing if it has none. */
export async function readModelEmbeddings(model: Model): Promise<Embeddings | undefined> {
  if (countPartitions(model.manifest) === 0) return undefined
  const table = await loadVectorTable(model)
  const terms = termsOf(table, table.words()).sort((a, b) => a.rank - b.rank)
  if (terms.length === 0) return undefined
  const embeddings = new EmbeddingsBuilder(terms[0].vector.length)
  for (const { word, vector } of terms) embeddings.add(word).set(vector)
  return embeddings.finish()
}
