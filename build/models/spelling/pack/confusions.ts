/** Finds, for each known word, the others that it could be a slip for. */
import { Candidate, CONFUSED, LISTED, SAME_SOUND, union } from '../../../../functions/engine/spelling/candidate.ts'
import { packConfusion } from '../../../../functions/engine/spelling/candidates/confusions.ts'
import { respellings } from '../../../../functions/engine/spelling/candidates/orthographic.ts'
import { type Effort, LOST_APOSTROPHE_COST } from '../../../../functions/engine/spelling/candidates/search.ts'
import { mayBeJoined, straySpaceCost } from '../../../../functions/engine/spelling/candidates/spacing.ts'
import type { ErrorsShard } from '../../../../functions/engine/spelling/formats.ts'
import { FIXED, INFORMAL, isAccepted } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { EditDistance } from '../../../../functions/engine/structures/edit-distance.ts'
import { createFingerprintTable, store } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import { withoutApostrophes } from '../../../../functions/engine/text/letters.ts'
import type { Confusion } from '../../../sources/confusions.ts'
import type { Advance } from '../../../support/progress.ts'

/** Which slips are worth storing, by what will judge them. */
interface Reach {
  effort: Effort
  /** A slip is kept if context need overturn no longer log odds than these. */
  lowestLogOdds: { slip: number; join: number }
}

const ONE_STEP = { edits: () => 1, enough: { splits: -Infinity, edits: -Infinity, sounds: -Infinity } }
const FOR_NGRAMS: Reach = {
  effort: { ...ONE_STEP, costed: 6, margin: 5, kept: 4 },
  lowestLogOdds: { slip: -8.5, join: -7 },
}
/** Every word within one keystroke, but for those so rare that no sentence would speak for them. */
const FOR_NETWORK: Reach = {
  effort: { ...ONE_STEP, costed: 100, margin: 16, kept: 100 },
  lowestLogOdds: { slip: -15.5, join: -9 },
}
/** A slip that is no keystroke, and does not sound the same, must be cheaper than this. */
const HIGHEST_UNEXPLAINED_COST = 12.5

/** A fixed word this short is an abbreviation or a unit, and not a regional spelling. */
const SHORT_FORM_LETTERS = 3

/** An inflected language's words have so many neighbours that the wider reach would double a model's size. */
const reachOf = ({ network, orthography }: SpellingModel) => (network && !orthography ? FOR_NETWORK : FOR_NGRAMS)
/** As `lowestLogOdds`, for a word with other accents. */
const LOWEST_RESPELLING_ODDS = -12

function listedSlip({ lexicon, ngrams, soundKeys }: SpellingModel, { meant, typed, rate }: Confusion): Candidate {
  const id = lexicon.idOf(meant)
  const distance = new EditDistance()
  distance.from(typed)
  const origins = CONFUSED | (soundKeys.of(meant) === soundKeys.of(typed) ? SAME_SOUND : 0)
  return new Candidate(meant, [id], origins, distance.to(meant), -Math.log(rate), ngrams.unigram(id))
}

const withCost = ({ text, ids, origins, distance, prior }: Candidate, cost: number) =>
  new Candidate(text, ids, origins, distance, cost, prior)

function foundSlips(model: SpellingModel, id: number): Candidate[] {
  const { lexicon, ngrams, network, keyboard } = model
  const { effort, lowestLogOdds } = reachOf(model)
  const [typed, traits, prior] = [lexicon.at(id), lexicon.traitsAt(id), ngrams.unigram(id)]
  const isTooRisky = reachOf(model) === FOR_NGRAMS && (traits & FIXED || typed.length === 1)
  if (!isAccepted(traits) || traits & INFORMAL || isTooRisky) return []

  function isWorthStoring(slip: Candidate): boolean {
    if (lexicon.areInflections(typed, slip.text) || model.variants?.dropsMeaning(typed, slip.text)) return false
    const { orthography } = model
    if (orthography?.alternate(typed, slip.text) || orthography?.accents.slipBetween(typed, slip.text)) return false
    const isKeystroke = keyboard.keystrokeOf(typed, slip.text) !== undefined
    const isRespelling = slip.is(SAME_SOUND) && typed.length > SHORT_FORM_LETTERS
    // One region's spelling is no slip for another's.
    if (traits & FIXED && (!isKeystroke || lexicon.traitsAt(slip.ids[0]) & FIXED || isRespelling)) return false
    if (slip.is(LISTED)) return true
    const isJudged = !network || network.hasRow(slip.ids[0])
    const isExplained = isKeystroke || slip.is(SAME_SOUND) || slip.cost < HIGHEST_UNEXPLAINED_COST
    return isExplained && slip.prior - slip.cost - prior > (isJudged ? lowestLogOdds : FOR_NGRAMS.lowestLogOdds).slip
  }

  return model.search
    .find(typed, effort, { model, ngrams })
    .map((slip) => (withoutApostrophes(slip.text) === typed ? withCost(slip, LOST_APOSTROPHE_COST) : slip))
    .filter(isWorthStoring)
}

function slipsOfAccents(model: SpellingModel, id: number): Candidate[] {
  const { lexicon, ngrams } = model
  if (lexicon.traitsAt(id) & (FIXED | INFORMAL)) return []
  return respellings({ model, ngrams }, lexicon.at(id)).filter(
    ({ prior, cost }) => prior - cost - ngrams.unigram(id) > LOWEST_RESPELLING_ODDS,
  )
}

export function packConfusions(
  model: SpellingModel,
  confusions: Confusion[],
  advance: Advance,
): ErrorsShard['confusions'] {
  const { lexicon } = model
  const listedFor: Candidate[][] = []
  for (const confusion of confusions) {
    const id = lexicon.idOf(confusion.typed)
    listedFor[id] = [...(listedFor[id] ?? []), listedSlip(model, confusion)]
  }

  const starts = new Uint32Array(lexicon.size + 1)
  const entries: number[] = []
  for (let id = 0; id < lexicon.size; id++) {
    if (id % 4096 === 0) advance(id / lexicon.size)
    starts[id + 1] = entries.push(
      ...[slipsOfAccents(model, id), foundSlips(model, id)].reduce(union, listedFor[id] ?? []).map(packConfusion),
    )
  }
  return { starts, entries: Int32Array.from(entries) }
}

/** The pairs of words that may be one word with a stray space in it, or with a space for its apostrophe. */
export function packJoins(model: SpellingModel): Uint16Array {
  const { lexicon, ngrams } = model
  const pairs: [number, number][] = []
  for (let id = 0; id < lexicon.index.size; id++) {
    const word = mayBeJoined(model, id) ? lexicon.at(id) : ''
    for (let cut = 1; cut < word.length; cut++) {
      const [head, tail] = [word.slice(0, cut), word.slice(cut).replace(/^'/, '')]
      const first = lexicon.idOf(head)
      const second = first === NOT_FOUND ? NOT_FOUND : lexicon.idOf(tail)
      if (second === NOT_FOUND) continue
      const apart = ngrams.unigram(first) + ngrams.bigram(first, second)
      if (ngrams.unigram(id) - straySpaceCost(head, tail) - apart > reachOf(model).lowestLogOdds.join)
        pairs.push([first, second])
    }
  }
  const table = createFingerprintTable(pairs.length)
  for (const [first, second] of pairs) store(table, first, second, 1)
  return table
}
