/** A frequency list has misspellings too. Where Hunspell has refused a word, its neighbours tell whether it is one. */
import { SAME_SOUND } from '../../../../functions/engine/spelling/candidate.ts'
import { IN_TEXT } from '../../../../functions/engine/spelling/candidates/search.ts'
import { isAccepted } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { UNSEEN_LOG_PROB, usageOf } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'

/** A word is no rare one of its own if slips for another would account for this much of its use, in nats. */
export const SLIP_LOG_ODDS = -2.5
/** Nor if it sounds like one that is this much commoner. Shorter words often do so by chance. */
const BY_EAR = { excess: 2.5, letters: 6 }
/** A misspelling is repeated once for each so much of its probability, up to a limit. */
const COPIES = { probability: 3e-8, most: 12 }

/** `wrong` has all that are probably misspelt, and `pairs` the plainest, about as often as they are made. */
export function findCommonSlips(model: SpellingModel, words: string[]): { wrong: Set<string>; pairs: Misspelling[] } {
  const { orthography, lexicon, ngrams, search } = model
  const wrong = new Set<string>()
  const pairs: Misspelling[] = []
  for (const word of orthography ? words : []) {
    const { logProb, foreignLogProb } = usageOf(model.usage, word)
    if (isAccepted(lexicon.traitsOf(word))) continue
    if (orthography?.respellingsOf(word).length) {
      wrong.add(word)
      continue
    }
    const [best] = search.find(word, IN_TEXT, { model, ngrams })
    if (!best) continue
    const isByEar = best.is(SAME_SOUND) && word.length >= BY_EAR.letters && best.prior > logProb + BY_EAR.excess
    const isOwn = foreignLogProb === UNSEEN_LOG_PROB && best.distance === 1
    if (best.prior - best.cost > logProb + SLIP_LOG_ODDS || (isByEar && isOwn)) wrong.add(word)
    if (!wrong.has(word) || !isOwn || word.length < BY_EAR.letters || best.ids.length > 1) continue
    const copies = Math.min(COPIES.most, Math.ceil(Math.exp(logProb) / COPIES.probability))
    for (let copy = 0; copy < copies; copy++) pairs.push([word, best.text])
  }
  return { wrong, pairs }
}
