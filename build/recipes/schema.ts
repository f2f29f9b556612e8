import * as v from 'valibot'
import { credit, modelName } from '../../functions/engine/artifact/manifest.ts'
import { corpusSection } from './sections/corpus.ts'
import { learningSection } from './sections/learning.ts'
import { catalogueSection, feedbackSection } from './sections/own.ts'
import { relevanceSection } from './sections/relevance.ts'
import { spellingSection } from './sections/spelling.ts'
import { trainingSection } from './sections/training.ts'
import { vectorsSection } from './sections/vectors.ts'
import { wordnetSection } from './sections/wordnet.ts'

const sourceFields = {
  /** Subresource Integrity, as `npm view PACKAGE dist.integrity` prints it. */
  integrity: v.pipe(v.string(), v.regex(/^sha(256|384|512)-[\w+/]+=*$/, 'must look like "sha512-BASE64"')),
  /** Globs of the files to keep from an archive. */
  take: v.optional(v.array(v.string()), ['**']),
  licence: v.string(),
  notice: v.optional(v.string()),
}

const source = v.union([
  v.strictObject({ npm: v.pipe(v.string(), v.regex(/^(@[\w.-]+\/)?\w[\w.-]*@\d[\w.+-]*$/)), ...sourceFields }),
  v.strictObject({ url: v.pipe(v.string(), v.url()), ...sourceFields }),
])
export type Source = v.InferOutput<typeof source>

export const recipeSchema = v.strictObject({
  name: modelName,
  /** A BCP 47 tag. */
  language: v.optional(v.string()),
  extends: v.optional(modelName),
  sources: v.optional(v.record(v.string(), source), {}),
  /** For data that shaped the recipe's own files. */
  credits: v.optional(v.array(credit), []),
  corpus: corpusSection,
  catalogue: catalogueSection,
  feedback: feedbackSection,
  training: trainingSection,
  learning: learningSection,
  spelling: spellingSection,
  vectors: vectorsSection,
  wordnet: wordnetSection,
  relevance: relevanceSection,
})
export type Recipe = v.InferOutput<typeof recipeSchema>
