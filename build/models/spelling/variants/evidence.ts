/** What the use of two words says about their kinship, as likelihood ratios against their being unrelated. */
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

type Bell = readonly [mean: number, deviation: number]

/** How well a word fits in the other's places. */
const FITS = { variant: [0.7, 0.22], relative: [0.25, 0.3], unrelated: [0, 0.15] } as const
/** Unrelated words of one class, such as two pronouns, fit as relatives do. */
const SAME_CLASS_SHARE = 0.03
/** How much more informal a word's company is than the other's. A word that belongs to a topic can be far off. */
const GAPS = { variant: [0.5, 0.3], other: [0, 0.2], topical: [0, 0.5] } as const
const LEAST_VARIANT_GAP = 0.1
const TOPICAL_SHARE = 0.1
/** The share of a language's words that reach a count falls by this power of the count. */
const ZIPF_EXPONENT = 0.8

function density({ value, variance }: Estimate, [mean, deviation]: Bell): number {
  const spread = variance + deviation ** 2
  return Math.exp(-((value - mean) ** 2) / (2 * spread)) / Math.sqrt(spread)
}

/** That the true value is above `least`, by the logistic approximation of the normal distribution. */
const chanceAbove = ({ value, variance }: Estimate, least: number) =>
  1 / (1 + Math.exp((1.7 * (least - value)) / Math.sqrt(variance)))

export function evidenceOfFit({ value, variance }: Estimate): Evidence {
  // Beyond the bells' reach, a larger value says nothing more.
  const fit = { value: clamp(value, -0.2, 1), variance }
  const relative = density(fit, FITS.relative)
  const unrelated = density(fit, FITS.unrelated) + SAME_CLASS_SHARE * relative
  return { variant: density(fit, FITS.variant) / unrelated, relative: relative / unrelated }
}

/** For a variant alone: relatives keep the same company. */
export function evidenceOfRegister({ value, variance }: Estimate): number {
  const gap = { value: clamp(value, -1, 1), variance }
  const ifVariant = chanceAbove(gap, LEAST_VARIANT_GAP) * density(gap, GAPS.variant)
  return ifVariant / (density(gap, GAPS.other) + TOPICAL_SHARE * density(gap, GAPS.topical))
}

/** Few words are common by chance, while a derived one may have any count up to about its source's. */
export function evidenceOfCounts(word: number, source: number, lowest: number): number {
  const ifDerived = 1 / (1 + word / (2 * source)) / Math.log((3 * source) / lowest)
  return ifDerived * (Math.min(word, source) / lowest) ** ZIPF_EXPONENT
}
