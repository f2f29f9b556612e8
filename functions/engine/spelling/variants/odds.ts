/**
 * Three accounts of a spelling compete. It is a word of its own, made letter by letter; or a variant of another word,
 * as `dgn` is of `dengan`; or a relative of one, as `cards` is of `card`. The last two are made edit by edit.
 */

/** The letter and edit models are surer than they have a right to be. */
const TEMPER = 0.8
/** A long word of rare letters would otherwise round to nothing. */
const LEAST_CHANCE = 1e-280

/** How many spellings derive from a word grows with the root of its count. */
export const fertilityOf = (count: number) => Math.sqrt(count)

/** The odds of one derivation against a word of its own. `rate` is how common such derivations are. */
export const derivationOdds = (rate: number, fertility: number, editsChance: number, lettersChance: number) =>
  ((rate * fertility * editsChance) / Math.max(lettersChance, LEAST_CHANCE)) ** TEMPER

export interface Respelling {
  standard: string
  confidence: number
}

/** The standard with the most weight behind it. Several sources can lead to the same one. */
export function likeliestStandard(weighted: Iterable<readonly [standard: string, weight: number]>) {
  const totals = new Map<string, number>()
  let likeliest: Respelling | undefined
  for (const [standard, weight] of weighted) {
    const confidence = (totals.get(standard) ?? 0) + weight
    totals.set(standard, confidence)
    if (!likeliest || confidence > likeliest.confidence) likeliest = { standard, confidence }
  }
  return likeliest
}
