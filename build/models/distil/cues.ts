/** Packs what `functions/engine/vectors/cues.ts` needs to know of a language. */
import { packTextTable } from '../../../functions/engine/structures/fingerprint-table.ts'
import { IS } from '../../../functions/engine/vectors/cues.ts'
import { type CueData, type Kind, SIDES_PER_SCALE } from '../../../functions/engine/vectors/format.ts'
import type { Contrasts, Scale } from '../../sources/vectors/contrasts.ts'
import { InputError } from '../../support/error.ts'
import type { Lexicon } from './lexicon.ts'

/** A pole and an entry are each numbered in 16 bits. */
const MOST_NUMBERED = 1 << 16
/** The kinds whose lists give lemmas. The others are of words of grammar, and give every form. */
const INFLECTED: Kind[] = ['denial', 'negative']
/** Only words this common are marked as verbs or adjectives. Most rarer words are nouns. */
const PREDICATE_RANK = 20_000
/** WordNet defines many words this common by what they are not, so it is not asked if they are negative. */
const COMMON_RANK = 2000

const AFFIX = /^-\p{L}+$|^\p{L}+-$/u

/** The listed scales and WordNet's, with every word that belongs on a side, in all of its forms. */
function allScales(listed: Scale[], lexicon: Lexicon): Scale[] {
  const widened = [
    ...listed.map((scale) => lexicon.widened(scale, scale.type !== 'opposed')),
    ...lexicon.antonyms().map((scale) => lexicon.widened(scale)),
  ]
  return widened.map(({ type, sides }) => {
    const lemmas = new Set(sides.flat())
    const withForms = (lemma: string) => lexicon.formsOf(lemma).filter((form) => form === lemma || !lemmas.has(form))
    return { type, sides: sides.map((side) => side.flatMap(withForms)) }
  })
}

function kindsByWordNet(lexicon: Lexicon): Contrasts['kinds'] {
  return lexicon.familiar.flatMap(({ word, rank }) => {
    const holds = {
      negative: rank >= COMMON_RANK && lexicon.isNegative(word),
      participle: rank < PREDICATE_RANK && lexicon.isPast(word),
      person: lexicon.isPerson(word),
      predicate: rank < PREDICATE_RANK && lexicon.usualReadingOf(word).pos !== 'n',
    }
    return (['negative', 'participle', 'person', 'predicate'] as const)
      .filter((kind) => holds[kind])
      .map((kind): [string, Kind] => [word, kind])
  })
}

/** `put down` for `put up`. It is then read as a phrase too, and a verb's two particles are opposites. */
function withOppositeParticles(texts: string[], { kinds, scales }: Contrasts): string[] {
  const particles = new Set(kinds.filter(([, kind]) => kind === 'particle').map(([term]) => term))
  const sets = scales
    .map(({ sides }) => sides.map(([first]) => first))
    .filter((firsts) => firsts.every((term) => particles.has(term)))
  return texts.flatMap((text) => {
    const [verb, particle, more] = text.split(' ')
    const others = more === undefined ? sets.find((set) => set.includes(particle)) : undefined
    return others?.map((other) => `${verb} ${other}`) ?? []
  })
}

interface Entry {
  kinds: number
  poles: number[]
}

function entriesOf(contrasts: Contrasts, lexicon?: Lexicon): Map<string, Entry> {
  const { kinds, scales, sameTerms } = contrasts
  const entries = new Map<string, Entry>()
  const entryOf = (text: string): Entry => {
    const entry = entries.get(text) ?? { kinds: 0, poles: [] }
    entries.set(text, entry)
    if (text.includes(' ')) entryOf(text.split(' ')[0]).kinds |= IS.opener
    return entry
  }
  for (const [term, kind] of kinds) {
    for (const form of lexicon && INFLECTED.includes(kind) ? lexicon.formsOf(term) : [term])
      entryOf(form).kinds |= IS[kind]
  }
  for (const [word, kind] of lexicon ? kindsByWordNet(lexicon) : []) entryOf(word).kinds |= IS[kind]

  const withSame = (term: string) => sameTerms.find(([first]) => first === term) ?? term
  for (const [scale, { sides }] of (lexicon ? allScales(scales, lexicon) : scales).entries()) {
    const terms = sides.map((side) => new Set(side.flatMap(withSame)))
    for (const [side, own] of terms.entries()) {
      for (const term of own) {
        if (terms.every((other) => other === own || !other.has(term)))
          entryOf(term).poles.push(scale * SIDES_PER_SCALE + side)
      }
    }
  }
  for (const phrase of withOppositeParticles([...entries.keys()], contrasts)) entryOf(phrase)
  return entries
}

/** Without a lexicon, the cues are only those that the contrasts list. */
export function packCues(contrasts: Contrasts, lexicon?: Lexicon): CueData {
  const numbers = new Map<string, number>()
  const [kinds, starts, poles]: number[][] = [[], [0], []]
  const entries = entriesOf(contrasts, lexicon)
  const numbered = Array.from(entries, ([text, entry]) => {
    const content = `${entry.kinds} ${entry.poles}`
    if (!numbers.has(content)) {
      numbers.set(content, kinds.push(entry.kinds) - 1)
      starts.push(poles.push(...entry.poles))
    }
    return [text, numbers.get(content) ?? 0] as const
  })
  if (kinds.length > MOST_NUMBERED || poles.some((pole) => pole >= MOST_NUMBERED))
    throw new InputError(
      `The contrasts and WordNet give more than ${MOST_NUMBERED / SIDES_PER_SCALE} scales of opposites.`,
    )
  return {
    cues: {
      entries: packTextTable(numbered),
      kinds: Uint32Array.from(kinds),
      starts: Uint32Array.from(starts),
      poles: Uint16Array.from(poles),
    },
    sameTerms: contrasts.sameTerms,
    // Prefixes come first, and of those the longest: `under-` before `un-`.
    affixes: [...entries.keys()]
      .filter((text) => AFFIX.test(text))
      .sort((a, b) => Number(a[0] === '-') - Number(b[0] === '-') || b.length - a.length),
  }
}
