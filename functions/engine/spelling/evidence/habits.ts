/** How a passage is written, which tells the ranker how likely its writer is to slip, and how far to trust the context. */
import { isFunctionWord } from '../../ngrams/language-model.ts'
import type { Context } from '../context/context.ts'
import { INFORMAL, LEVEL } from '../lexicon/traits.ts'
import { type Usage, usageOf } from '../lexicon/usage.ts'
import { endOf } from '../reading/passage.ts'
import { type Site, type SiteFeatures, within } from './site.ts'

/** No one word should settle a passage's language. A function word is this surely the model's own. */
const MOST_FOREIGNNESS = 4

/** The log odds that a word is another language's. */
export const foreignnessOf = ({ logProb, foreignLogProb }: Usage) => within(MOST_FOREIGNNESS, foreignLogProb - logProb)

/** Counts of the words of each sort. */
export class Habits {
  words = 0
  unknown = 0
  /** Probably meant as another word. */
  misspelt = 0
  informal = 0
  foreign = 0
  names = 0
  functionWords = 0
  capitalised = 0
  upperCase = 0
  apostrophes = 0
  opaque = 0
  /** Handles and hashtags. */
  social = 0
  startsWithCapital = false
  endsWithStop = false
  /** Summed over the words. */
  foreignness = 0
  /** How much likelier the network finds the words in their places than anywhere, summed over those that it knows. */
  lift = 0

  constructor(context: Context) {
    const { words, leading } = context.passage
    const end = endOf(context.passage)
    for (let at = leading; at < end; at++) {
      const { kind, written } = words[at]
      if (kind === 'word') this.#count(context, at)
      if (kind === 'opaque') this.opaque++
      if (kind === 'opaque' && '@#'.includes(written[0])) this.social++
      if (written && written !== '\n') this.endsWithStop = kind === 'stop'
    }
  }

  #count(context: Context, at: number) {
    const { words, ngrams, model } = context.passage
    const word = words[at]
    const id = context.idAt(at)
    if (this.words++ === 0) this.startsWithCapital = word.casing === 'capital'
    if (word.isUnknown) this.unknown++
    else if (word.traits & INFORMAL) this.informal++
    else if (LEVEL.of(word.traits) === 0) this.names++
    if (context.guesses[at]) this.misspelt++
    if (word.isForeign) this.foreign++
    if (isFunctionWord(id, ngrams)) this.functionWords++
    if (word.casing === 'capital') this.capitalised++
    if (word.casing === 'upper') this.upperCase++
    if (word.key.includes("'")) this.apostrophes++
    this.foreignness += foreignnessOf(usageOf(model.usage, word.key))
    this.lift += liftAt(context, at)
  }
}

/** How much likelier the network finds a word in its place than anywhere, or 0 if it does not know the word. */
export function liftAt({ network, passage }: Context, at: number): number {
  const { id, kind, isUnknown } = passage.words[at]
  return network && kind === 'word' && !isUnknown && network.hasRow(id)
    ? network.logProbAt(at) - passage.ngrams.unigram(id)
    : 0
}

/** Each of these leaves out the site's own word where it could count. */
const shareOf = (count: number, { habits }: Site) => count / (habits.words + 1)
const othersMisspelt = ({ habits, context, at }: Site) => habits.misspelt - Number(context.guesses[at] !== undefined)
const othersUnknown = ({ habits, word }: Site) => habits.unknown - Number(word.isUnknown)

export const HABITS: SiteFeatures = {
  passageLength: ({ habits }) => Math.log(Math.max(1, habits.words)) / 3,
  shortPassage: ({ habits }) => habits.words <= 3,
  unknownShare: (site) => 3 * shareOf(Math.max(0, othersUnknown(site) - othersMisspelt(site)), site),
  misspeltShare: (site) => 3 * shareOf(Math.max(0, othersMisspelt(site)), site),
  misspeltOthers: (site) => othersMisspelt(site) > 0,
  informalShare: (site) => 3 * shareOf(site.habits.informal, site),
  foreignShare: (site) => 3 * shareOf(site.habits.foreign - Number(site.word.isForeign), site),
  nameShare: (site) => 3 * shareOf(site.habits.names, site),
  functionWordShare: (site) => 2 * shareOf(site.habits.functionWords, site),
  capitalShare: (site) => 2 * shareOf(site.habits.capitalised - Number(site.habits.startsWithCapital), site),
  upperShare: (site) => shareOf(site.habits.upperCase - Number(site.word.casing === 'upper'), site),
  allLowerCase: ({ habits }) => habits.capitalised + habits.upperCase === 0,
  usesApostrophes: ({ habits, word }) => habits.apostrophes > Number(word.key.includes("'")),
  hasOpaque: ({ habits }) => habits.opaque > 0,
  social: ({ habits }) => habits.social > 0,
  startsWithCapital: ({ habits }) => habits.startsWithCapital,
  endsWithStop: ({ habits }) => habits.endsWithStop,
  passageForeignness: ({ habits, usage }) => within(1, (habits.foreignness - foreignnessOf(usage)) / 12),
  passageLift: (site) => shareOf(site.habits.lift - site.lifts[1], site) / 3,
}
