/** How well the typed word and each candidate fit among their neighbours, by the n-grams and by the network. */
import { FUNCTION_WORD_LOG_PROB } from '../../ngrams/language-model.ts'
import { type Hypothesis, type HypothesisFeatures, type Site, type SiteFeatures, within } from './site.ts'
import { appearsElsewhere } from './words.ts'

/** How far a hypothesis leads the best of the others, or trails it if negative. They come in the order of these odds. */
const leadOf = (hypothesis: Hypothesis, { hypotheses }: Site) =>
  hypothesis.odds - (hypotheses[hypothesis === hypotheses[0] ? 1 : 0]?.odds ?? -Infinity)

/** The same by the n-grams alone. */
function ngramLeadOf(hypothesis: Hypothesis, { hypotheses }: Site): number {
  let best = -Infinity
  for (const other of hypotheses) if (other !== hypothesis && other.ngramOdds > best) best = other.ngramOdds
  return hypothesis.ngramOdds - best
}
const margin = (lead: number) => Math.min(Math.max(0, lead) / 4, 2)

const likelihood = (logProb: number) => Math.max(-3, (logProb + 8) / 4)

export const TYPED_FIT: SiteFeatures = {
  typedLeftFit: ({ typed }) => typed.fit.left / 3,
  typedRightFit: ({ typed }) => typed.fit.right / 3,
  typedFarFit: ({ typed }) => typed.fit.far / 3,
  typedLikelihood: ({ typed }) => likelihood(typed.logProb) / 2,
  typedLift: ({ typed }) => within(3, (typed.logProb - typed.prior) / 3),
  typedInNetwork: ({ context, word }) => context.network?.hasRow(word.id) ?? false,
  unknownFit: ({ openness }) => (openness ? likelihood(openness.unknown) - 1 : 0),
  rareFit: ({ openness }) => (openness ? likelihood(openness.rare) - 1 : 0),
  liftBefore: ({ lifts }) => within(2, lifts[0] / 3),
  liftAfter: ({ lifts }) => within(2, lifts[2] / 3),
  outdoneNearby: ({ nearbyOdds, hypotheses }) => Math.min(2, Math.max(0, nearbyOdds - hypotheses[0].odds + 3) / 3),
}

export const MEANT_FIT: HypothesisFeatures = {
  odds: ({ odds }) => within(4, odds / 10),
  nearOdds: ({ odds }) => within(1, odds / 4),
  trailing: (hypothesis, site) => margin(-leadOf(hypothesis, site)),
  leading: (hypothesis, site) => margin(leadOf(hypothesis, site)),

  networkOdds: ({ networkOdds }) => within(2, networkOdds / 6),
  likelihood: ({ logProb }) => likelihood(logProb),
  lift: ({ logProb, prior }) => within(3, (logProb - prior) / 3),
  inNetwork: ({ candidate }, { context }) => context.network?.hasRow(candidate.ids[0]) ?? false,

  evidence: ({ ngramOdds }) => within(4, ngramOdds / 10),
  nearEvidence: ({ ngramOdds }) => within(1, ngramOdds / 4),
  behindBest: (hypothesis, site) => margin(-ngramLeadOf(hypothesis, site)),
  aheadOfNext: (hypothesis, site) => margin(ngramLeadOf(hypothesis, site)),
  leftFit: ({ fit }) => fit.left / 3,
  rightFit: ({ fit }) => fit.right / 3,
  farFit: ({ fit }) => fit.far / 3,
  bothFit: ({ fit }) => Math.min(fit.left, fit.right) / 3,
  elsewhere: ({ candidate, prior }, site) => prior < FUNCTION_WORD_LOG_PROB && appearsElsewhere(site, candidate.text),
}
