/** All that the ranker may see. A new source of evidence is one table of features, and one entry here. */
import { MEANT_FIT, TYPED_FIT } from './fit.ts'
import { HABITS } from './habits.ts'
import { ACCENT_HABITS, ACCENT_SLIP } from './orthographic.ts'
import type { HypothesisFeatures, SiteFeatures } from './site.ts'
import { SLIP } from './slip.ts'
import { SURROUNDINGS } from './surroundings.ts'
import { MEANT_WORD, TYPED_WORD } from './words.ts'

/** Shared by all of a site's hypotheses. Stored rankers know a feature by its name, so a name never changes its meaning. */
export const SITE_FEATURES: SiteFeatures = { ...HABITS, ...TYPED_WORD, ...SURROUNDINGS, ...TYPED_FIT, ...ACCENT_HABITS }
export const HYPOTHESIS_FEATURES: HypothesisFeatures = { ...MEANT_WORD, ...MEANT_FIT, ...SLIP, ...ACCENT_SLIP }

/**
 * Features that the engine no longer has, with their mean values. A stored ranker that has one sees that value always,
 * which costs it what the feature told and leaves its confidences centred.
 */
export const RETIRED_FEATURES: Record<string, number> = {
  suspicion: 0.03,
  typedLeftClass: -0.19,
  typedRightClass: -0.3,
  typedSimilarity: 0.31,
  topicWords: 0.73,
  leftClass: 0.35,
  rightClass: 0.43,
  classGain: 1.26,
  similarity: 0.54,
  hasEmbedding: 0.53,
}
