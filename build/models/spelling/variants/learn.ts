import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { BuildContext } from '../../../support/context.ts'
import { estimateNgrams } from '../../ngrams/kneser-ney.ts'
import { countContexts } from './contexts.ts'
import type { Learned, Variants } from './learned.ts'
import { standardise } from './rewrite-corpus.ts'
import { learnStandards } from './standards.ts'
import { findTypos } from './typos.ts'

/** A recipe that has a dictionary and extends nothing has no need to learn which spellings are right. */
export async function learnFromCorpus(
  { recipe, base, stage }: BuildContext,
  corpus: Corpus,
): Promise<Learned | undefined> {
  if (corpus.words.length === 0 || (!base && recipe.spelling.dictionaries.length > 0)) return undefined
  const { learning } = recipe
  const learnWithout = (wrong: Variants) =>
    stage('Count n-grams', () => {
      const standardised = standardise(corpus, wrong)
      const words = new Map(standardised.words.map((word, id) => [word, standardised.counts[id]]))
      return { words, variants: new Map(), ngrams: estimateNgrams(standardised, learning) }
    })
  if (!learning.variants) return learnWithout(new Map())

  const kept = new Set(learning.keep.map(keyOf))
  const contexts = await stage('Compare the contexts of words', () => countContexts(corpus, learning.countingMegabytes))
  if (base) return learnWithout(await stage('Tell new terms from typos', () => findTypos(base, corpus, contexts, kept)))

  const standards = await stage('Learn the standard spellings', (advance) =>
    learnStandards(corpus, contexts, kept, advance),
  )
  return { ...(await learnWithout(standards.variants)), ...standards }
}
