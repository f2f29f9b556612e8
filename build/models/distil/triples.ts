/** Makes up texts that differ by an opposite, a negation or an order, which the teacher hardly tells apart. */
import { byPartOfSpeech } from '../../../functions/engine/wordnet/terms.ts'
import { type Contrasts, OPPOSED_SLOTS, type Scale, SLOT } from '../../sources/vectors/contrasts.ts'
import type { Random } from '../../support/random.ts'
import type { Term } from '../vectors/vocabulary.ts'
import type { Lexicon } from './lexicon.ts'

export type Triple = [text: string, same: string, opposite: string]

/** Slots take words of these ranks. The commonest words are too idiomatic. */
const SLOT_RANKS = { least: 150, most: 9000 }
/** This share of things are any word at all, so that a pattern also holds for names and rare words. */
const ANY_WORD_SHARE = 0.25
/** The share of opposites that are drawn from the listed ones. The rest are WordNet's. */
const LISTED_SHARE = 0.6
/** The words on each side of a text that is set in context. More would drown the contrast. */
const CONTEXT_REACH = { before: 2, after: 3 }
const MOST_CONTEXTS = 200
const MOST_NUMBER = 200

/** Common words by the part of speech that they mostly are, and verbs with their past. */
function slotWords(lexicon: Lexicon) {
  const pools = byPartOfSpeech((): string[] => [])
  const pasts: [string, string][] = []
  for (const { word, rank } of lexicon.familiar) {
    if (rank < SLOT_RANKS.least || rank > SLOT_RANKS.most) continue
    const { pos, lemma } = lexicon.usualReadingOf(word)
    if (pos === 'n' || lemma === word) pools[pos].push(word)
    else if (pos === 'v' && lemma && lexicon.isPast(word)) pasts.push([lemma, word])
  }
  return { pools, pasts }
}

/** For each phrase, what stands before and after it in some of the texts. */
function contextsOf(phrases: Set<string>, texts: readonly string[][]) {
  const contexts = new Map<string, [string, string][]>(Array.from(phrases, (phrase) => [phrase, []]))
  const firstWords = new Set(Array.from(phrases, (phrase) => phrase.split(' ')[0]))
  for (const terms of texts) {
    for (let start = 0; start < terms.length; start++) {
      if (!firstWords.has(terms[start])) continue
      for (let end = start + 1; end <= Math.min(start + 3, terms.length); end++) {
        const found = contexts.get(terms.slice(start, end).join(' '))
        if (!found || found.length >= MOST_CONTEXTS) continue
        const before = terms.slice(Math.max(0, start - CONTEXT_REACH.before), start)
        found.push([before.join(' '), terms.slice(end, end + CONTEXT_REACH.after).join(' ')])
      }
    }
  }
  return contexts
}

interface Material {
  lexicon: Lexicon
  words: readonly Term[]
  /** The terms of the corpus's texts, in no order. */
  texts: readonly string[][]
}

/** Gives a function that makes one triple. */
export function tripleMaker({ patterns, scales }: Contrasts, { lexicon, words, texts }: Material, random: Random) {
  const known = lexicon.antonyms().map((scale) => lexicon.widened(scale))
  const { pools, pasts } = slotWords(lexicon)
  const placed = [...patterns.filter(({ inContext }) => inContext), ...scales, ...known]
  const contexts = contextsOf(new Set(placed.flatMap(({ sides }) => sides.flat())), texts)

  const any = () => random.pick(words).word
  const from = (pool: string[]) => (pool.length > 0 ? random.pick(pool) : any())
  const thing = () => (random.chance(ANY_WORD_SHARE) ? any() : from(pools.n))
  const opposedOf = (type: keyof typeof OPPOSED_SLOTS) => {
    const [own, others] = [scales, known].map((all: Scale[]) => all.filter((scale) => scale.type === type))
    return () => {
      const pool = others.length === 0 || (own.length > 0 && random.chance(LISTED_SHARE)) ? own : others
      const sides = pool.length > 0 ? random.shuffle([...random.pick(pool).sides]) : [[any()], [any()]]
      return Object.fromEntries(OPPOSED_SLOTS[type].map((slot, side) => [slot, sides[side]]))
    }
  }
  const [actions, qualities] = [opposedOf('action'), opposedOf('quality')]
  const choices = patterns.map((pattern) => [pattern, pattern.weight] as const)

  return (): Triple => {
    const { sides, inContext } = random.weighted(choices)
    const [present, past] = pasts.length > 0 ? random.pick(pasts) : [any(), any()]
    const slots: Record<string, string[]> = {
      ...{ a: [thing()], b: [thing()], thing: [thing()], number: [`${1 + random.below(MOST_NUMBER)}`] },
      ...{ verb: [from(pools.v)], do: [present], did: [past], adjective: [from(pools.a)] },
      ...actions(),
      ...qualities(),
    }
    const [own, other] = random.shuffle([...sides])
    const triple = [own, own, other].map((side) =>
      random.pick(side).replace(SLOT, (_, slot) => random.pick(slots[slot])),
    )
    const found = (inContext && contexts.get(triple[0])) || []
    const [before, after] = found.length > 0 ? random.pick(found) : ['', '']
    return triple.map((text) => `${before} ${text} ${after}`.trim()) as Triple
  }
}
