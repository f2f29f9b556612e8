import { Candidate, VARIANT } from '../candidate.ts'
import { OBSCENE } from '../lexicon/traits.ts'
import type { Passage } from '../reading/passage.ts'

/** The standard spelling of a word that the model knows as a variant, or that its recipe replaces. */
export function standardSpelling({ model, ngrams, words }: Passage, at: number): Candidate | undefined {
  const { key, isUnknown, mayChange, casing } = words[at]
  if (!model.variants || !isUnknown || !mayChange || casing === 'mixed') return undefined
  // Variants are kept without their case, so an acronym among words in lower case can look like one.
  if (casing === 'upper' && words.some((other) => other.key && other.casing === 'lower')) return undefined

  const found = model.variants.standardOf(key)
  if (!found || model.lexicon.traitsOf(found.standard) & OBSCENE) return undefined
  const ids = found.standard.split(' ').map((word) => model.lexicon.idOf(word))
  return new Candidate(found.standard, ids, VARIANT, 1, -Math.log(found.confidence), ngrams.unigram(ids[0]))
}
