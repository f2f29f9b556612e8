/** What the use of two words says about how they are related, as likelihood ratios against their being unrelated. */

import { skeletonOf } from '../../../../functions/engine/spelling/variants/skeleton.ts'
import { power } from '../../../../functions/engine/structures/power.ts'
import { isStretched, squeeze } from '../../../../functions/engine/text/letters.ts'
import { clamp } from '../../../support/arithmetic.ts'

/** A measurement, with the variance that comes from having few occurrences. */
export interface Estimate {
  value: number
  variance: number
}

export interface Evidence {
  /** That one is another spelling of the other. */
  variant: number
  /** That one is inflected or derived from the other. */
  relative: number
}

type Normal = readonly [mean: number, deviation: number]

/** The contextual fit under each hypothesis. A variant falls short of 1 because its neighbours are informal too. */
const FITS = { variant: [0.7, 0.22], relative: [0.25, 0.3], unrelated: [0, 0.15] } as const
/** This share of unrelated pairs are of one word class, such as two pronouns, and fit as well as relatives do. */
const SAME_CLASS_SHARE = 0.03
/** The register gap under each hypothesis. A word that belongs to one topic can be far off in either direction. */
const GAPS = { variant: [0.5, 0.3], other: [0, 0.2], topical: [0, 0.5] } as const
/** A variant's messages must be more informal than its standard's, by about a tenth at least. */
const LEAST_VARIANT_GAP = 0.1
/** The weight of topical words beside the others. It keeps a wide gap from being proof by itself. */
const TOPICAL_SHARE = 0.1
/** The share of a language's words that reach a count falls by this power of the count. */
const ZIPF_EXPONENT = 0.8

/** Whether a word looks like a variant in any language: it has no vowel, or a letter three times over. */
export const isObviousVariant = (word: string, vowels: string) =>
  isStretched(word) || skeletonOf(word, vowels) === squeeze(word)

function density({ value, variance }: Estimate, [mean, deviation]: Normal): number {
  const spread = variance + deviation ** 2
  return Math.exp(-((value - mean) ** 2) / (2 * spread)) / Math.sqrt(spread)
}

/** That the true value is above `least`, by the logistic approximation of the normal distribution. */
const probabilityAbove = ({ value, variance }: Estimate, least: number) =>
  1 / (1 + Math.exp((1.7 * (least - value)) / Math.sqrt(variance)))

export function evidenceOfFit({ value, variance }: Estimate): Evidence {
  // Far out in the tails, the ratio of two normal densities means nothing.
  const fit = { value: clamp(value, -0.2, 1), variance }
  const relative = density(fit, FITS.relative)
  const unrelated = density(fit, FITS.unrelated) + SAME_CLASS_SHARE * relative
  return { variant: density(fit, FITS.variant) / unrelated, relative: relative / unrelated }
}

/** For the variant hypothesis only, since a relative is of the same register as its source. */
export function evidenceOfRegister({ value, variance }: Estimate): number {
  const gap = { value: clamp(value, -1, 1), variance }
  const ifVariant = probabilityAbove(gap, LEAST_VARIANT_GAP) * density(gap, GAPS.variant)
  return ifVariant / (density(gap, GAPS.other) + TOPICAL_SHARE * density(gap, GAPS.topical))
}

/** Few words are common by chance, while a derived one may have any count up to about its source's. */
export function evidenceOfCounts(word: number, source: number, lowest: number): number {
  const ifDerived = 1 / (1 + word / (2 * source)) / Math.log((3 * source) / lowest)
  return ifDerived * power(Math.min(word, source) / lowest, ZIPF_EXPONENT)
}
