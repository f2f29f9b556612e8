/** Weighs every candidate against the typed word, by the n-grams and by the network, and keeps the plausible few. */
import { RARE, UNKNOWN } from '../../network/symbols.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { type Candidate, type Candidates, VARIANT } from '../candidate.ts'
import { type Context, LOWEST_NETWORK_ODDS, lowestNgramOdds, type NgramFit, priorOfTyped } from '../context/context.ts'
import { usageOf } from '../lexicon/usage.ts'
import { isOfDomain } from '../reading/domain.ts'
import { Habits, liftAt } from './habits.ts'
import type { Hypothesis, Reading, Site } from './site.ts'

/** How many of the network's best get the n-grams' opinion too, and how many of those the ranker's. */
const KEPT = { fitted: 7, ranked: 5 }
/** In log odds behind the best. No other evidence makes up for more. */
const WIDEST_MARGIN = 8
/** The network is the better judge, but it has not read a domain's corpus. */
const NETWORK_SHARE = { general: 0.7, inDomain: 0.3 }
/** How many places away a slip still misleads the network. */
export const REACH = 2

const NO_FIT: NgramFit = { left: 0, right: 0, far: 0 }
const byNgrams = (prior: number, { left, right, far }: NgramFit) => prior + left + right + far

function readAsTyped(context: Context, at: number, span: number): Reading {
  const { passage, network } = context
  const ids = passage.words.slice(at, at + span).map(({ id }) => id)
  const priors = ids.map((_, offset) => priorOfTyped(passage, at + offset))
  const second = span === 1 ? 0 : passage.ngrams.bigram(ids[0], ids[1]) + (ids[1] === NOT_FOUND ? priors[1] : 0)
  const prior = priors[0] + second
  const fit = context.ngramFit(at, span, ids)
  return { prior, fit, logProb: network ? network.logProbOfTyped(at, span, priors) : byNgrams(prior, fit) }
}

function hypothesisOf(context: Context, at: number, candidate: Candidate, meant: Reading, typed: Reading): Hypothesis {
  const { model, words, inDomain } = context.passage
  const { prior, fit, logProb } = meant
  const ngramOdds = byNgrams(prior, fit) - candidate.cost - byNgrams(typed.prior, typed.fit)
  const networkOdds = logProb - candidate.cost - typed.logProb
  const share = NETWORK_SHARE.general + inDomain * (NETWORK_SHARE.inDomain - NETWORK_SHARE.general)
  const odds = share * networkOdds + (1 - share) * ngramOdds
  const keystroke = candidate.span === 1 ? model.keyboard.keystrokeOf(words[at].key, candidate.text) : undefined
  const usage = usageOf(model.usage, candidate.text)
  return { candidate, prior, fit, logProb, ngramOdds, networkOdds, odds, keystroke, usage }
}

function weighAt(context: Context, at: number, candidates: Candidates): Pick<Site, 'typed' | 'hypotheses'> {
  const { network, passage } = context
  const typed = readAsTyped(context, at, 1)
  const pair = candidates.some(({ span }) => span === 2) ? readAsTyped(context, at, 2) : typed
  const rivalOf = ({ span }: Candidate) => (span === 2 ? pair : typed)

  const scored = candidates.map((candidate) => ({ candidate, logProb: network?.logProbOfCandidate(at, candidate) }))
  const shortlist =
    network && !isOfDomain(passage)
      ? topK(scored, KEPT.fitted, ({ candidate, logProb = 0 }) => logProb - candidate.cost - rivalOf(candidate).logProb)
      : scored
  const all = shortlist.map(({ candidate, logProb }) => {
    const { prior, span, ids } = candidate
    const fit = context.ngramFit(at, span, ids)
    return hypothesisOf(
      context,
      at,
      candidate,
      { prior, fit, logProb: logProb ?? byNgrams(prior, fit) },
      rivalOf(candidate),
    )
  })

  const mayBeWrong = ({ candidate, ngramOdds, networkOdds }: Hypothesis) =>
    passage.words[at].isUnknown ||
    ngramOdds > lowestNgramOdds(candidate.cost) ||
    (network !== undefined && networkOdds > LOWEST_NETWORK_ODDS)
  const best = topK(all.filter(mayBeWrong), KEPT.ranked, ({ odds }) => odds)
  const isClose = ({ odds, candidate }: Hypothesis) => odds > best[0].odds - WIDEST_MARGIN || candidate.is(VARIANT)
  return { typed, hypotheses: best.filter(isClose) }
}

type Weighed = Pick<Site, 'at' | 'typed' | 'hypotheses' | 'openness'>

function siteOf(
  context: Context,
  { at, typed, hypotheses, openness }: Weighed,
  habits: Habits,
  nearbyOdds: number,
): Site {
  const { words, model } = context.passage
  const [previous, word, next] = [words[at - 1], words[at], words[at + 1]]
  const usage = usageOf(model.usage, word.key)
  const lifts = [liftAt(context, at - 1), liftAt(context, at), liftAt(context, at + 1)] as const
  return { context, at, word, previous, next, typed, usage, openness, lifts, hypotheses, nearbyOdds, habits }
}

/** The sites of a passage, in order. Most passages have none. */
export function weighCandidates(context: Context, candidates: readonly Candidates[]): Site[] {
  const weighed: Weighed[] = []
  candidates.forEach((found, at) => {
    if (found.length === 0) return
    const { typed, hypotheses } = weighAt(context, at, found)
    if (hypotheses.length === 0) return
    const { network } = context
    const openness = network && { unknown: network.logProbOfRow(at, UNKNOWN), rare: network.logProbOfRow(at, RARE) }
    weighed.push({ at, typed, hypotheses, openness })
  })
  if (weighed.length === 0) return []

  const habits = new Habits(context)
  return weighed.map((own, index) => {
    let nearbyOdds = -Infinity
    for (const { at, hypotheses } of weighed.slice(Math.max(0, index - REACH), index + REACH + 1)) {
      const [{ candidate, odds }] = hypotheses
      const overlaps = at < own.at + own.hypotheses[0].candidate.span && own.at < at + candidate.span
      const misleads = Math.abs(at - own.at) <= REACH && !context.passage.words[at].isUnknown
      if (at !== own.at && (overlaps || misleads)) nearbyOdds = Math.max(nearbyOdds, odds)
    }
    return siteOf(context, own, habits, nearbyOdds)
  })
}

/** The site of a word that has no context, with every candidate. */
export function weighAlone(context: Context, at: number, candidates: Candidates): Site {
  const alone = (prior: number): Reading => ({ prior, fit: NO_FIT, logProb: prior })
  const typed = alone(priorOfTyped(context.passage, at))
  const hypotheses = candidates.map((candidate) => hypothesisOf(context, at, candidate, alone(candidate.prior), typed))
  hypotheses.sort((a, b) => b.odds - a.odds)
  return siteOf(context, { at, typed, hypotheses }, new Habits(context), -Infinity)
}
