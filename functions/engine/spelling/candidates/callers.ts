/** The caller's own words that are near a typed one. */
import { MAX_EDITS } from '../../structures/edit-index.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { isStretched, shorten } from '../../text/letters.ts'
import { CALLERS, Candidate, type Candidates, NO_CANDIDATES, SAME_SOUND } from '../candidate.ts'
import type { Passage } from '../reading/passage.ts'

/** A caller's word is taken to be about as common as an everyday noun. */
const CALLERS_LOG_PROB = -9
/** Two edits make any shorter word into any other. */
const LONGEST_WITH_ONE_EDIT = 3
const MAX_CANDIDATES = 4

/** The nearest few, with the inflection that was typed. One that is not a common word anyway fits any context. */
export function callersWords({ model, ngrams, vocabulary, words }: Passage, at: number): Candidates {
  if (!vocabulary) return NO_CANDIDATES
  const { lexicon, editCosts, soundKeys } = model
  const typed = isStretched(words[at].key) ? shorten(words[at].key) : words[at].key
  const near = new Map<string, number>()
  for (const ending of ['', ...vocabulary.inflections.filter((inflection) => typed.endsWith(inflection))]) {
    const stem = typed.slice(0, typed.length - ending.length)
    for (const [key, distance] of vocabulary.near.within(stem, stem.length <= LONGEST_WITH_ONE_EDIT ? 1 : MAX_EDITS)) {
      // A slip in the stem is no reason to lose the ending.
      if (ending && distance < (near.get(key) ?? Infinity)) near.delete(key)
      if (!near.has(key)) near.set(key + ending, distance)
    }
  }

  return topK(near, MAX_CANDIDATES, ([, distance]) => -distance).flatMap(([key, distance]) => {
    const id = lexicon.idOf(key)
    const isCommon = id !== NOT_FOUND && ngrams.unigram(id) > CALLERS_LOG_PROB
    const origins = CALLERS | (soundKeys.of(key) === soundKeys.of(typed) ? SAME_SOUND : 0)
    const cost = editCosts.of(typed, key, distance)
    const prior = isCommon ? ngrams.unigram(id) : CALLERS_LOG_PROB
    return cost < Infinity ? new Candidate(key, [isCommon ? id : NOT_FOUND], origins, distance, cost, prior) : []
  })
}
