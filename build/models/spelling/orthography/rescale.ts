/**
 * A small corpus knows which words follow which, but has its own favourites. A frequency list knows better how common
 * each word is. So every probability is scaled towards the list's (Kneser, Peters and Klakow 1997).
 */
import type { NetworkData } from '../../../../functions/engine/network/format.ts'
import type { Lexicon } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import { isAccepted } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { UNSEEN_LOG_PROB, type UsageShard, usageOf } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import { NOT_FOUND, StringList } from '../../../../functions/engine/structures/string-table.ts'
import type { Ngrams } from '../../ngrams/pack.ts'

/** How much of the difference in log probability is made up, and up to how many nats. */
const SCALING = { power: 0.7, limit: 2.5 }
/** The list's part in the probability of a word that its context does not predict. */
const LIST_SHARE = 0.5
/** The frequencies below hardly move after this many. */
const ITERATIONS = 6

/** How common each word is in the text that the bigrams would generate. Smoothed unigrams do not say. */
function frequenciesIn({ logProbs, backoffs, forEach }: Ngrams): Float64Array {
  const unigrams = Float64Array.from(logProbs, Math.exp)
  const weights = Float64Array.from(backoffs, Math.exp)
  let shares = unigrams
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const last = shares
    const backedOff = last.reduce((total, share, id) => total + share * weights[id], 0)
    const next = unigrams.map((unigram) => backedOff * unigram)
    forEach((earlier, previous, word, logProb) => {
      if (earlier === NOT_FOUND)
        next[word] += last[previous] * Math.max(0, Math.exp(logProb) - weights[previous] * unigrams[word])
    })
    const total = next.reduce((sum, share) => sum + share, 0) || 1
    shares = next.map((share) => share / total)
  }
  return shares
}

export function rescale(ngrams: Ngrams, network: NetworkData | undefined, lexicon: Lexicon, usage: UsageShard) {
  const isRight = (id: number) => id !== NOT_FOUND && isAccepted(lexicon.traitsAt(id))
  const listed = (id: number) => usageOf(usage, lexicon.at(id)).logProb
  const shifts = frequenciesIn(ngrams).map((share, id) => {
    const shift = isRight(id) && share > 0 ? SCALING.power * (listed(id) - Math.log(share)) : 0
    return Math.max(-SCALING.limit, Math.min(SCALING.limit, shift))
  })

  const scaled: Ngrams = {
    ...ngrams,
    logProbs: ngrams.logProbs.map((own, id) =>
      isRight(id)
        ? Math.log((1 - LIST_SHARE) * Math.exp(own + shifts[id]) + LIST_SHARE * Math.exp(listed(id)))
        : Math.max(own, UNSEEN_LOG_PROB),
    ),
    forEach: (visit) =>
      ngrams.forEach((earlier, previous, word, logProb, backoff) => {
        visit(earlier, previous, word, Math.min(0, logProb + shifts[word]), backoff)
      }),
  }
  if (!network) return { ngrams: scaled }
  const rows = new StringList(network.words)
  const biases = network.outputs.biases.map((bias, row) => bias + (shifts[lexicon.idOf(rows.at(row))] ?? 0))
  return { ngrams: scaled, network: { ...network, outputs: { ...network.outputs, biases } } }
}
