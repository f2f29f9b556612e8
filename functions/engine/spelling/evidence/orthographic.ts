/** What accents say: whether the writer types them, and how a candidate's differ. All are 0 without an orthography. */
import type { AccentSlip } from '../orthography/accents.ts'
import type { Orthography } from '../orthography/orthography.ts'
import { endOf } from '../reading/passage.ts'
import type { Hypothesis, HypothesisFeatures, Site, SiteFeatures } from './site.ts'

/** In a passage with no accent, this many words make it likely that the writer types none. */
const TELLING_WORDS = 20

const ofSite = (feature: (orthography: Orthography, site: Site) => number | boolean) => (site: Site) => {
  const { orthography } = site.context.passage.model
  return orthography !== undefined && feature(orthography, site)
}

const ofSpellings =
  (feature: (orthography: Orthography, typed: string, meant: string) => number | boolean) =>
  ({ candidate }: Hypothesis, { context, word }: Site) => {
    const { orthography } = context.passage.model
    return orthography !== undefined && candidate.span === 1 && feature(orthography, word.key, candidate.text)
  }

/** How many of the passage's other words pass a test. Those of `before` may be another writer's. */
function countOthers({ context: { passage }, at }: Site, test: (place: number) => boolean): number {
  let count = 0
  for (let place = passage.leading; place < endOf(passage); place++) count += Number(place !== at && test(place))
  return count
}

const othersAccented = ({ accents }: Orthography, site: Site) =>
  countOthers(site, (place) => accents.areIn(site.context.passage.words[place].key))

export const ACCENT_HABITS: SiteFeatures = {
  typedAccent: ofSite(({ accents }, { word }) => accents.areIn(word.key)),
  othersAccented: ofSite((orthography, site) => Math.min(3, othersAccented(orthography, site)) / 2),
  wordsWithoutAccent: ofSite(
    (orthography, site) =>
      othersAccented(orthography, site) === 0 && Math.min(2, site.habits.words / TELLING_WORDS) + 0.5,
  ),
  othersLostAccents: ofSite(({ accents }, site) => {
    const { guesses, passage } = site.context
    const hasLost = (place: number) => {
      const guess = guesses[place]
      return guess !== undefined && accents.slipBetween(passage.words[place].key, guess.text) === 'lost'
    }
    return Math.min(3, countOthers(site, hasLost)) / 1.5
  }),
  inQuestion: ofSite((_, { context, at }) => {
    const stop = context.passage.words.find(({ kind }, place) => place > at && kind === 'stop')
    return stop?.written.includes('?') ?? false
  }),
  afterOpeningMark: ofSite((_, { word }) => /[¿¡]/.test(word.gap)),
  wellFormed: ({ word }) => word.isFormed,
}

const isSlip = (...slips: AccentSlip[]) =>
  ofSpellings(({ accents }, typed, meant) => {
    const slip = accents.slipBetween(typed, meant)
    return slip !== undefined && slips.includes(slip)
  })

export const ACCENT_SLIP: HypothesisFeatures = {
  addsAccent: isSlip('lost', 'partlyLost'),
  changesAccent: isSlip('wrong', 'moved'),
  dropsAccent: isSlip('added'),
  accentAndEdit: ofSpellings(
    ({ accents }, typed, meant) => accents.areIn(typed) !== accents.areIn(meant) && !accents.slipBetween(typed, meant),
  ),
  alternates: ofSpellings((orthography, typed, meant) => orthography.alternate(typed, meant)),
}
