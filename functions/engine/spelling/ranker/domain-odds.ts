/** The ranker was fitted on general text. This is what an extending model adds to its log odds. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { type Candidate, CONFUSED, SAME_SOUND } from '../candidate.ts'
import { type Hypothesis, type Site, within } from '../evidence/site.ts'
import { type Domain, isOfDomain } from '../reading/domain.ts'

/** The ranker has learned to doubt general n-grams. A domain's own are surer, for and against, by this much. */
const NGRAM_TRUST = { weight: 0.6, limit: 10 }
/** An adapted network has read the same phrases, and is surer than it should be against the words that they lack. */
const ADAPTED = { ngramWeight: 0.3, caution: 1.5 }
/** A right word is seldom typed for one that is two edits away and sounds otherwise. */
const FAR_SLIP_COST = 3
/** The weight of a slip's having hidden what the passage is about. */
const HIDDEN_DOMAIN_WEIGHT = 0.3

/** How much likelier the passage is with the candidate, because only then does it show itself to be of the domain. */
function hiddenDomainLogOdds(domain: Domain, { ids }: Candidate, { context, word, previous, next }: Site): number {
  const evidenceOf = (id: number) => domain.evidenceOf(previous.id, id) + domain.evidenceOf(id, next.id)
  const { inDomain } = context.passage
  return Math.max(0, Math.log(1 - inDomain + inDomain * Math.exp(evidenceOf(ids[0]) - evidenceOf(word.id))))
}

/** Of the candidate against the typed word by the general n-grams, before the cost of the slip. */
function generalLogOdds({ ids }: Candidate, { context, at, word }: Site): number {
  const { ngrams } = context.passage.model
  const earlier = at > 1 ? context.idBefore(at - 1) : NOT_FOUND
  const [previous, next] = [context.idBefore(at), context.idAfter(at)]
  const logProbOf = (id: number) => ngrams.trigram(earlier, previous, id) + ngrams.trigram(previous, id, next)
  return word.id === NOT_FOUND ? 0 : logProbOf(ids[0]) - logProbOf(word.id)
}

export function domainLogOdds({ candidate, ngramOdds }: Hypothesis, site: Site): number {
  const { passage } = site.context
  const { domain, domainNetwork, lexicon } = passage.model
  if (!domain) return 0
  const isOwn = candidate.ids.every((id) => domain.has(id))
  const byNgrams = isOwn ? passage.inDomain * within(NGRAM_TRUST.limit, ngramOdds) : 0
  const isRealWordSlip = !site.word.isUnknown && candidate.ids.length === 1 && candidate.span === 1
  if (!isRealWordSlip) return NGRAM_TRUST.weight * byNgrams

  if (!isOfDomain(passage)) {
    const hidden = isOwn && candidate.distance === 1 ? hiddenDomainLogOdds(domain, candidate, site) : 0
    return NGRAM_TRUST.weight * byNgrams + HIDDEN_DOMAIN_WEIGHT * hidden
  }
  // Another form of the same word is a matter of grammar.
  if (!candidate.is(CONFUSED) && lexicon.areInflections(site.word.key, candidate.text)) return -Infinity
  const isFar = candidate.distance > 1 && !candidate.is(CONFUSED | SAME_SOUND)
  return (
    (domainNetwork ? ADAPTED.ngramWeight * byNgrams - ADAPTED.caution : NGRAM_TRUST.weight * byNgrams) -
    (isFar ? FAR_SLIP_COST : 0) +
    // The corpus may just happen to lack a word that general text prefers here.
    Math.min(0, generalLogOdds(candidate, site))
  )
}
