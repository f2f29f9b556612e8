import { keyOf } from '../../../functions/engine/text/tokenize.ts'
import type { Corpus } from '../../counts/corpus.ts'
import { type Embeddings, rowOf } from '../../sources/vectors/embeddings.ts'
import { readVectors } from '../../sources/vectors/file.ts'
import type { BuildContext } from '../../support/context.ts'
import { InputError } from '../../support/error.ts'
import { readModelEmbeddings } from '../vectors/unpack.ts'
import { adaptVectors } from './adapt.ts'
import { trainWord2Vec } from './train.ts'

/** The part of a build's context that training needs, which `nearword train` can give without a recipe. */
type TrainingContext = Pick<BuildContext, 'base' | 'locate' | 'stage'> & {
  recipe: Pick<BuildContext['recipe'], 'training'> & Partial<Pick<BuildContext['recipe'], 'vectors'>>
}

/** Puts the words in the form that a corpus has them in, in place. Of `Paris` and `paris`, the commoner stays. */
export function foldKeys(embeddings: Embeddings): Embeddings {
  const { dimensions, values } = embeddings
  const keys = new Set<string>()
  for (const [row, word] of embeddings.words.entries()) {
    const place = keys.size
    if (keys.add(keyOf(word)).size > place && place < row) values.set(rowOf(embeddings, row), place * dimensions)
  }
  return { words: [...keys], dimensions, values: values.subarray(0, keys.size * dimensions) }
}

/** The vectors of the model that the recipe extends, or else of the file that it names. */
export async function readStartVectors(context: TrainingContext): Promise<Embeddings | undefined> {
  const { recipe, base, locate, stage } = context
  const { start } = recipe.training
  if (base && start) throw new InputError('A model starts from the one that it extends. Leave out training.start.')
  const { trained, encoder } = recipe.vectors ?? {}
  if (trained && (base || start)) {
    throw new InputError(
      `vectors.trained are finished vectors, so they cannot go with ${base ? 'extends' : 'training.start'}.`,
    )
  }
  if (encoder && !trained) throw new InputError('vectors.encoder needs the vectors.trained that it was trained beside.')
  if (base) return stage("Read the base model's vectors", () => readModelEmbeddings(base))
  if (!start) return undefined
  return stage('Read the start vectors', async (advance) => foldKeys(await readVectors(locate(start), advance)))
}

/** A vector for every word of `start` and of `corpus`, commonest first. A recipe with finished vectors trains none. */
export async function trainEmbeddings(
  { recipe, base, stage }: TrainingContext,
  corpus: Corpus,
  start?: Embeddings,
): Promise<Embeddings> {
  if (corpus.words.length === 0 || recipe.vectors?.trained)
    return start ?? { words: [], dimensions: 0, values: new Float32Array() }
  // The base's shards ship unchanged, so its words must stay where they are.
  const options = base ? { ...recipe.training, plasticity: 0 } : recipe.training
  return stage('Train word2vec', (advance) =>
    start ? adaptVectors(corpus, options, start, advance) : trainWord2Vec(corpus, options, { advance }),
  )
}
