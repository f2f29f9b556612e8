/** Finds, for each known word, the others that it could be a slip for. */
import { Candidate, CONFUSED, LISTED, SAME_SOUND } from '../../../../functions/engine/spelling/candidate.ts'
import { withoutApostrophes } from '../../../../functions/engine/spelling/casing.ts'
import type { ErrorsShard } from '../../../../functions/engine/spelling/formats.ts'
import { mayBeJoined, packConfusion, straySpaceCost } from '../../../../functions/engine/spelling/search/confusions.ts'
import { type Effort, Search } from '../../../../functions/engine/spelling/search/search.ts'
import type { Speller } from '../../../../functions/engine/spelling/speller.ts'
import { FIXED, INFORMAL, isAccepted, LEVEL } from '../../../../functions/engine/spelling/traits.ts'
import { EditDistance } from '../../../../functions/engine/structures/edit-distance.ts'
import { createFingerprintTable, store } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import type { Confusion } from '../../../sources/confusions.ts'
import type { Advance } from '../../../support/progress.ts'

const ONE_EDIT: Effort = {
  edits: () => 1,
  enough: { splits: -Infinity, edits: -Infinity, sounds: -Infinity },
  costed: 6,
  margin: 5,
  kept: 4,
}
/** A slip is kept if context need overturn no longer log odds than these. */
const LOWEST_LOG_ODDS = { slip: -8.5, join: -7 }
/** How often a word such as `friend's` loses its apostrophe. */
export const BARE_CLITIC_RATE = 0.1
const BARE_CLITIC_COST = -Math.log(BARE_CLITIC_RATE)
/** A dictionary word this common is looked at too often to have more than its listed slips and one other. */
const COMMON_LOG_PROB = -8

function listedSlip({ lexicon, model, soundKeys }: Speller, { meant, typed, rate }: Confusion): Candidate {
  const id = lexicon.idOf(meant)
  const distance = new EditDistance()
  distance.from(typed)
  const origins = CONFUSED | (soundKeys.of(meant) === soundKeys.of(typed) ? SAME_SOUND : 0)
  return new Candidate(meant, [id], origins, distance.to(meant), -Math.log(rate), model.unigram(id))
}

const withCost = ({ text, ids, origins, distance, prior }: Candidate, cost: number) =>
  new Candidate(text, ids, origins, distance, cost, prior)

function foundSlips({ lexicon, model }: Speller, search: Search, id: number, listed: Candidate[]): Candidate[] {
  const [typed, traits, prior] = [lexicon.at(id), lexicon.traitsAt(id), model.unigram(id)]
  if (!isAccepted(traits) || traits & (INFORMAL | FIXED) || typed.length === 1) return []
  const slips = search
    .find(typed, ONE_EDIT)
    .map((slip) => (withoutApostrophes(slip.text) === typed ? withCost(slip, BARE_CLITIC_COST) : slip))
    .filter((slip) => !listed.some(({ text }) => text === slip.text))
    .filter((slip) => slip.is(LISTED) || slip.prior - slip.cost - prior > LOWEST_LOG_ODDS.slip)
  const isCommon = LEVEL.of(traits) > 0 && prior > COMMON_LOG_PROB
  return slips.filter((slip, rank) => !isCommon || rank === 0 || lexicon.cliticLength(slip.text) > 0)
}

export function packConfusions(speller: Speller, confusions: Confusion[], advance: Advance): ErrorsShard['confusions'] {
  const { lexicon } = speller
  const search = new Search(speller)
  const listedFor: Candidate[][] = []
  for (const confusion of confusions) {
    const id = lexicon.idOf(confusion.typed)
    listedFor[id] = [...(listedFor[id] ?? []), listedSlip(speller, confusion)].sort(
      (a, b) => b.prior - b.cost - (a.prior - a.cost),
    )
  }

  const starts = new Uint32Array(lexicon.size + 1)
  const entries: number[] = []
  for (let id = 0; id < lexicon.size; id++) {
    if (id % 4096 === 0) advance(id / lexicon.size)
    const listed = listedFor[id] ?? []
    starts[id + 1] = entries.push(...[...listed, ...foundSlips(speller, search, id, listed)].map(packConfusion))
  }
  return { starts, entries: Int32Array.from(entries) }
}

export function packJoins({ lexicon, model }: Speller): Uint16Array {
  const pairs: [number, number][] = []
  for (let id = 0; id < lexicon.index.size; id++) {
    const word = mayBeJoined(lexicon.traitsAt(id)) ? lexicon.at(id) : ''
    for (let cut = 1; cut < word.length; cut++) {
      const first = lexicon.idOf(word.slice(0, cut))
      const second = first === NOT_FOUND ? NOT_FOUND : lexicon.idOf(word.slice(cut))
      if (second === NOT_FOUND) continue
      const logOdds =
        model.unigram(id) -
        straySpaceCost(word.slice(0, cut), word.slice(cut)) -
        model.unigram(first) -
        model.bigram(first, second)
      if (logOdds > LOWEST_LOG_ODDS.join) pairs.push([first, second])
    }
  }
  const table = createFingerprintTable(pairs.length)
  for (const [first, second] of pairs) store(table, first, second, 1)
  return table
}
