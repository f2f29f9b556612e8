/** The capitals, punctuation and sorts of word around a site. */
import { APOSTROPHES } from '../../text/tokenize.ts'
import { LEVEL, NAME } from '../lexicon/traits.ts'
import type { Word } from '../reading/words.ts'
import type { Site, SiteFeatures } from './site.ts'

const isFirst = ({ previous, context, at }: Site) => previous.kind === 'stop' || at === context.passage.leading
const isOnlyName = ({ traits }: Word) => (traits & NAME) !== 0 && LEVEL.of(traits) === 0
const hasCapital = ({ casing, key }: Word) => casing === 'capital' && key.length > 1
const isCapitalised = ({ casing }: Word) => casing === 'capital' || casing === 'mixed'
const staysUnknown = ({ context }: Site, at: number) => context.passage.words[at].isUnknown && !context.guesses[at]

/** Where every noun has a capital, one says less against a slip for a noun. The rarer such words are often names. */
const NOUN_CAPITALS = { common: 0.25, rare: 0.6, commonLogProb: -12.5 }

function weightOfCapital({ context, hypotheses: [{ candidate, prior }] }: Site): number {
  if (!context.passage.model.formation?.hasCapital(candidate.text)) return 1
  return prior > NOUN_CAPITALS.commonLogProb ? NOUN_CAPITALS.common : NOUN_CAPITALS.rare
}

/** How many capitalised words that are in no dictionary stand in one run with the site's. */
function namesInRun({ context, at, word }: Site): number {
  const { words } = context.passage
  let names = 0
  for (const step of word.casing === 'capital' ? [-1, 1] : []) {
    for (let near = at + step; hasCapital(words[near]) && words[Math.max(near, near - step)].gap === ' '; near += step)
      names += Number(LEVEL.of(words[near].traits) === 0 || (words[near].traits & NAME) !== 0)
  }
  return names
}

export const SURROUNDINGS: SiteFeatures = {
  capitalInside: (site) => isCapitalised(site.word) && !isFirst(site) && weightOfCapital(site),
  capitalFirst: (site) => isCapitalised(site.word) && isFirst(site),
  upperCase: ({ word }) => word.casing === 'upper',
  firstInSentence: isFirst,
  lastInSentence: ({ next }) => next.kind === 'stop',
  hyphenated: ({ word, next }) => word.gap.endsWith('-') || next.gap.startsWith('-'),
  glued: ({ word }) => word.isGlued,
  markBefore: (site) => !isFirst(site) && site.word.gap.length > 1,
  markAfter: ({ next }) => next.kind !== 'stop' && next.gap.length > 1,
  beforeApostrophe: ({ word, next }) => word.clitic !== '' || (next.gap !== '' && APOSTROPHES.includes(next.gap[0])),
  afterOpaque: ({ previous }) => previous.kind === 'opaque',
  unknownBefore: (site) => staysUnknown(site, site.at - 1),
  unknownAfter: (site) => site.next.kind === 'opaque' || staysUnknown(site, site.at + 1),
  nameBefore: ({ previous }) => isOnlyName(previous),
  nameAfter: ({ next }) => isOnlyName(next),
  capitalBefore: ({ previous, context, at }) => hasCapital(previous) && context.passage.words[at - 2].kind !== 'stop',
  capitalAfter: ({ next }) => hasCapital(next),
  namesInRun: (site) => Math.min(2, namesInRun(site)),
  foreignBeside: ({ previous, next }) => Number(previous.isForeign) + Number(next.isForeign),
}
