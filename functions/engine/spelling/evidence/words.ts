/** What the word lists, and counts of real use, say of the typed word and of each word that may have been meant. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { isStretched, shorten } from '../../text/letters.ts'
import { LISTED } from '../candidate.ts'
import { spellingLogProb } from '../lexicon/letter-model.ts'
import { FIXED, isAccepted, LEVEL, NAME, SPOKEN, WRITTEN } from '../lexicon/traits.ts'
import { UNSEEN_LOG_PROB, type Usage } from '../lexicon/usage.ts'
import { foreignnessOf } from './habits.ts'
import { commonness, type Hypothesis, type HypothesisFeatures, type Site, type SiteFeatures, within } from './site.ts'

const SHORTEST_STEM = 3
/** What a letter of an ordinary word costs the letter model. */
const USUAL_LETTER_COST = 2.5

const isInDictionary = ({ word }: Site) => LEVEL.of(word.traits) > 0

/** Some features tell only among words that no dictionary has. */
const outsideDictionary = (feature: SiteFeatures[string]) => (site: Site) => !isInDictionary(site) && feature(site)

/** Whether it is a known word with an ending, as a new plural or verb is. */
function hasKnownStem({ word: { key }, context }: Site): boolean {
  const { lexicon, words } = context.passage.model
  return words.endings.some(
    (ending) =>
      key.length - ending.length >= SHORTEST_STEM &&
      key.endsWith(ending) &&
      isAccepted(lexicon.traitsOf(key.slice(0, -ending.length))),
  )
}

/** Whether another word of the passage has this key. */
export const appearsElsewhere = ({ context, word }: Site, key: string) =>
  context.passage.words.some((other) => other !== word && other.key === key)

const frequency = ({ logProb }: Usage) => (logProb - UNSEEN_LOG_PROB) / 6
/** Where every noun has a capital, one does not make a name. */
const capitals = ({ capitalShare }: Usage, { context }: Site) =>
  capitalShare === undefined ? 0 : context.passage.model.orthography?.rules.capitalNouns ? -1 : 2 * capitalShare - 1

export const TYPED_WORD: SiteFeatures = {
  length: ({ word }) => Math.min(word.written.length - word.clitic.length, 16) / 8,
  shortness: ({ word }) => Math.max(0, 6 - word.written.length + word.clitic.length) / 3,
  unknown: ({ word }) => word.isUnknown,
  hasId: ({ word }) => word.id !== NOT_FOUND,
  typedPrior: ({ typed }) => commonness(typed.prior),
  typedLevel: ({ word }) => LEVEL.of(word.traits) / 4,
  typedInDictionary: isInDictionary,
  typedName: ({ word }) => (word.traits & NAME) !== 0,
  typedFixed: ({ word }) => (word.traits & FIXED) !== 0,
  typedForeign: ({ word }) => word.isForeign,
  typedWritten: ({ word }) => WRITTEN.of(word.traits) / WRITTEN.max,
  typedSeen: ({ word }) => WRITTEN.of(word.traits) > 0,
  typedSpoken: ({ word }) => SPOKEN.of(word.traits) && 1.5 - SPOKEN.of(word.traits) / SPOKEN.max,
  typedFrequency: ({ usage }) => frequency(usage),
  typedUnused: ({ usage }) => usage.logProb === UNSEEN_LOG_PROB,
  typedCapitals: (site) => capitals(site.usage, site),
  typedForeignness: ({ usage }) => foreignnessOf(usage) / 3,
  listedMisspelling: ({ hypotheses }) => hypotheses.some(({ candidate }) => candidate.is(LISTED)),
  rivals: ({ hypotheses }) => Math.log(hypotheses.length),
  oddSpelling: outsideDictionary(
    ({ word: { key }, context }) =>
      key !== '' &&
      -spellingLogProb(context.passage.model.words.letterGrams, key) / (key.length + 1) - USUAL_LETTER_COST,
  ),
  stretched: outsideDictionary(
    ({ word: { key } }) => isStretched(key) && Math.min(2, 0.5 + (key.length - shorten(key).length) / 2),
  ),
  knownStem: outsideDictionary(hasKnownStem),
  repeated: outsideDictionary((site) => site.word.key !== '' && appearsElsewhere(site, site.word.key)),
}

const traitsAt = ({ context }: Site, id: number) => context.passage.model.lexicon.traitsAt(id)
const rarity = (band: number) => (band === 0 ? 1.2 : band / WRITTEN.max)

/** These are 0 for several words, and for one of the caller's that the model lacks. */
const ofListedWord =
  (feature: (traits: number, hypothesis: Hypothesis, site: Site) => number) => (hypothesis: Hypothesis, site: Site) => {
    const { ids } = hypothesis.candidate
    return ids.length === 1 && ids[0] !== NOT_FOUND && feature(traitsAt(site, ids[0]), hypothesis, site)
  }

export const MEANT_WORD: HypothesisFeatures = {
  prior: ({ prior }) => commonness(prior),
  name: ({ candidate }, site) => candidate.ids.some((id) => id !== NOT_FOUND && LEVEL.of(traitsAt(site, id)) === 0),
  level: ofListedWord((traits) => LEVEL.of(traits) / 4),
  written: ofListedWord((traits) => rarity(WRITTEN.of(traits))),
  spoken: ofListedWord((traits) => rarity(SPOKEN.of(traits))),
  frequency: ofListedWord((_, { usage }) => frequency(usage)),
  capitals: ofListedWord((_, { usage }, site) => capitals(usage, site)),
  // A typo is about as common as its word's slips would make it. A word of its own is commoner than that.
  excessUse: ofListedWord((_, { usage, candidate }, site) =>
    within(2, (site.usage.logProb - usage.logProb + candidate.cost) / 4),
  ),
}
