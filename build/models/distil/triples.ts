/** Makes up texts that differ by an opposite, a negation or an order, which the teacher hardly tells apart. */
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { blend, dot } from '../../../functions/engine/vectors/arithmetic.ts'
import type { PartOfSpeech } from '../../../functions/engine/wordnet/terms.ts'
import { type Contrasts, type Kind, OPPOSED_SLOTS, type Sides, SLOT } from '../../sources/vectors/contrasts.ts'
import { lemmasOf, type Synset, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import { sum } from '../../support/arithmetic.ts'
import type { Random } from '../../support/random.ts'
import type { Term } from '../vectors/vocabulary.ts'
import type { Teacher } from './teacher.ts'

export type Triple = [text: string, same: string, opposite: string]

/** Slots take words of these ranks. The commonest words are too idiomatic. */
const SLOT_RANKS = { least: 150, most: 9000 }
/** This share of things are any word at all, so that a pattern also holds for names and rare words. */
const ANY_WORD_SHARE = 0.25
/** An opposition from WordNet needs two words within this rank. */
const OPPOSITION_RANK = 40_000
/** The share of oppositions that are drawn from the listed ones. */
const LISTED_SHARE = 0.45
/** Two oppositions are one if the teacher finds their differences, and their topics, this alike. */
const PARALLEL = { difference: 0.35, topic: 0.5 }
/** The words on each side of a text that is set in context. More would drown the contrast. */
const CONTEXT_REACH = { before: 2, after: 3 }
const MOST_CONTEXTS = 200
const MOST_NUMBER = 200

const KINDS: Partial<Record<PartOfSpeech, Kind>> = { v: 'action', a: 'quality' }
const written = (lemma: string) => lemma.replaceAll('_', ' ')

/** WordNet's antonyms, each with those of its synonyms that mostly have this sense. */
export function oppositionsIn(wordnet: WordNetDatabase, words: readonly Term[]): Contrasts['oppositions'] {
  const ranks = new Map(words.map(({ word, rank }) => [word, rank]))
  const rankOf = (lemma: string) => Math.max(...lemma.split('_').map((word) => ranks.get(word) ?? Infinity))
  const sideOf = (synset: Synset, place: number, id: number) => {
    const isUsual = (lemma: string) => lemma.includes('_') || wordnet.senses[synset.pos].get(lemma)?.[0] === id
    const synonyms = synset.lemmas.filter((lemma) => rankOf(lemma) < OPPOSITION_RANK && isUsual(lemma))
    return [...new Set([synset.lemmas[place], ...synonyms])].map(written)
  }
  const found = { action: new Map<string, Sides>(), quality: new Map<string, Sides>() }
  for (const [id, synset] of wordnet.synsets.entries()) {
    for (const { relation, target, lemmas } of synset.pointers) {
      const kind = KINDS[synset.pos]
      if (relation !== 'antonyms' || !lemmas || !kind) continue
      const pair = [synset.lemmas[lemmas[0]], wordnet.synsets[target].lemmas[lemmas[1]]]
      if (pair[0] >= pair[1] || pair.some((lemma) => rankOf(lemma) >= OPPOSITION_RANK)) continue
      const [first, second] = found[kind].get(`${pair}`) ?? [[], []]
      first.push(...sideOf(synset, lemmas[0], id))
      second.push(...sideOf(wordnet.synsets[target], lemmas[1], target))
      found[kind].set(`${pair}`, [first, second])
    }
  }
  return { action: [...found.action.values()], quality: [...found.quality.values()] }
}

/** Adds to each opposition the words of those that are parallel to it, which WordNet does not link. */
async function joinParallel(oppositions: Sides[], teacher: Teacher): Promise<Sides[]> {
  const vectors = await teacher(oppositions.flat(2))
  let next = 0
  const meanOf = ({ length }: string[]) => {
    next += length
    return blend(vectors.slice(next - length, next).map((vector) => [vector, 1]))
  }
  const shapes = oppositions.map((sides) => {
    const [first, second] = sides.map(meanOf)
    const topic = blend([[addScaled(first.slice(), second, 1), 1]])
    return { sides, topic, difference: blend([[addScaled(first, second, -1), 1]]) }
  })
  return shapes.map(({ sides, topic, difference }) => {
    const joined: Sides = [[...sides[0]], [...sides[1]]]
    for (const other of shapes) {
      const parallel = dot(difference, other.difference)
      if (Math.abs(parallel) < PARALLEL.difference || dot(topic, other.topic) < PARALLEL.topic) continue
      for (const side of [0, 1]) joined[side].push(other.sides[parallel > 0 ? side : 1 - side][0])
    }
    return [0, 1].map((side) => joined[side].filter((text) => !joined[1 - side].includes(text))) as Sides
  })
}

/** Common words by the part of speech that they mostly are, and verbs with their past. */
function slotWords(words: readonly Term[], wordnet: WordNetDatabase) {
  const pools: Record<PartOfSpeech, string[]> = { n: [], v: [], a: [], r: [] }
  const pasts: [string, string][] = []
  const usesAs = (word: string, pos: PartOfSpeech) =>
    sum(
      lemmasOf(wordnet, word, pos).flatMap((lemma) =>
        (wordnet.senses[pos].get(lemma) ?? []).map((id) => {
          const { uses, lemmas } = wordnet.synsets[id]
          return 1 + (uses[lemmas.indexOf(lemma)] ?? 0)
        }),
      ),
    )
  const pastEndings = wordnet.suffixes.v.map(([ending]) => ending).filter((ending) => ending.endsWith('d'))
  for (const { word, rank, offered } of words) {
    if (!offered || rank < SLOT_RANKS.least || rank > SLOT_RANKS.most) continue
    const pos = (['n', 'v', 'a', 'r'] as const).reduce((a, b) => (usesAs(word, b) > usesAs(word, a) ? b : a))
    const lemma = lemmasOf(wordnet, word, pos).at(-1)
    if (pos === 'n' || lemma === word) pools[pos].push(word)
    else if (pos === 'v' && lemma && pastEndings.some((ending) => word.endsWith(ending))) pasts.push([lemma, word])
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
  teacher: Teacher
  wordnet: WordNetDatabase
  words: readonly Term[]
  /** The terms of the corpus's texts, in no order. */
  texts: readonly string[][]
}

/** Gives a function that makes one triple. */
export async function tripleMaker({ patterns, oppositions: listed }: Contrasts, material: Material, random: Random) {
  const { teacher, wordnet, words, texts } = material
  const known = oppositionsIn(wordnet, words)
  const oppositionsOf = async (kind: Kind) => {
    const joined = await joinParallel([...listed[kind], ...known[kind]], teacher)
    const parts = [joined.slice(0, listed[kind].length), joined.slice(listed[kind].length)]
    return parts.map((part) => part.filter((sides) => sides.every(({ length }) => length > 0)))
  }
  const oppositions = { action: await oppositionsOf('action'), quality: await oppositionsOf('quality') }
  const { pools, pasts } = slotWords(words, wordnet)
  const placed = patterns.filter(({ inContext }) => inContext).map(({ sides }) => sides)
  const contexts = contextsOf(new Set([placed, oppositions.action, oppositions.quality].flat(4)), texts)

  const any = () => random.pick(words).word
  const from = (pool: string[]) => (pool.length > 0 ? random.pick(pool) : any())
  const thing = () => (random.chance(ANY_WORD_SHARE) ? any() : from(pools.n))
  const opposed = (kind: Kind) => {
    const [own, others] = oppositions[kind]
    const pool = others.length === 0 || (own.length > 0 && random.chance(LISTED_SHARE)) ? own : others
    const sides = pool.length > 0 ? random.shuffle([...random.pick(pool)]) : [[any()], [any()]]
    return Object.fromEntries(OPPOSED_SLOTS[kind].map((slot, side) => [slot, sides[side]]))
  }
  const choices = patterns.map((pattern) => [pattern, pattern.weight] as const)

  return (): Triple => {
    const { sides, inContext } = random.weighted(choices)
    const [present, past] = pasts.length > 0 ? random.pick(pasts) : [any(), any()]
    const slots: Record<string, string[]> = {
      ...{ a: [thing()], b: [thing()], thing: [thing()], number: [`${1 + random.below(MOST_NUMBER)}`] },
      ...{ verb: [from(pools.v)], do: [present], did: [past], adjective: [from(pools.a)] },
      ...opposed('action'),
      ...opposed('quality'),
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
