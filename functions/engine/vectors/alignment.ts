/** Pairs the mentions of two texts, one to one, with the same word, a synonym or an opposite. */
import { type Cues, IS } from './cues.ts'
import { is, type Mention, MINOR } from './mentions.ts'
import { sharesStem } from './stems.ts'

/** How surely two mentions belong together, by what they have in common. The surest pairs are made first. */
const AFFINITY = { sameKey: 1, sameButSigns: 0.95, sameStem: 0.9, opposed: 0.8, samePole: 0.7, alike: 0.6 }
/** Added for each side on which their neighbours belong together too, which decides between repeated words. */
const NEIGHBOUR_AFFINITY = 0.25
/** The least similarity of the forms of one word, and of synonyms. */
const LEAST_SIMILARITY = { sameStem: 0.5, alike: 0.62 }
/** Of the words that say little, in the share that two texts have in common. Others weigh 1. */
const MINOR_WEIGHT = 0.25

/** Of a term of the first text and a term of the second. */
export type SimilarityOf = (first: string, second: string) => number

/** A mention, with its counterpart in the other text. */
export interface Aligned {
  mention: Mention
  place: number
  partner?: Aligned
  /** A replaced mention has nothing in common with its partner but its place. */
  relation?: 'same' | 'opposed' | 'replaced'
  /** All of its own text. */
  text: Aligned[]
}
export type Paired = Aligned & { partner: Aligned }

export const isPaired = (aligned?: Aligned): aligned is Paired => aligned?.partner !== undefined
export const beside = ({ text, place }: Aligned, step: number): Aligned | undefined => text[place + step]

const areOneStem = (a: string, b: string) => a[0] === b[0] && sharesStem(a, b)

const isNoun = (mention: Mention) => !is(mention, IS.predicate | IS.link) && !mention.key.includes(' ')
const negatedStemOf = ({ parts }: Mention) => (is(parts?.affix, IS.negator) ? parts?.stem : undefined)

/** They have opposite affixes, or only one has a negating affix. */
function differByAffix(a: Mention, b: Mention, cues: Cues): boolean {
  if (a.parts && b.parts && areOneStem(a.parts.stem, b.parts.stem)) {
    if (cues.relation(a.parts.affix, b.parts.affix) < 0) return true
    if (negatedStemOf(a) && negatedStemOf(b)) return false
  }
  return areOneStem(negatedStemOf(a) ?? '', b.key) || areOneStem(negatedStemOf(b) ?? '', a.key)
}

/** One verb with two particles. */
const differByParticle = (a: Mention, b: Mention) => a.term === b.term && a.key.includes(' ') && b.key.includes(' ')

/** An affinity, which is negative for opposites and 0 for mentions that have nothing in common. */
function relationOf(a: Mention, b: Mention, cues: Cues, similarityOf: SimilarityOf): number {
  if (a.key === b.key) return AFFINITY.sameKey
  const byPoles = cues.relation(a, b)
  if (byPoles < 0) return -AFFINITY.opposed
  if (is(a, IS.link | IS.pronoun) || is(b, IS.link | IS.pronoun)) return byPoles * AFFINITY.samePole
  if (byPoles === 0 && (differByAffix(a, b, cues) || differByParticle(a, b))) return -AFFINITY.opposed
  if (a.unsigned === b.unsigned) return AFFINITY.sameButSigns
  const similarity = a.term === b.term ? 1 : similarityOf(a.term, b.term)
  if (areOneStem(a.key, b.key) && similarity >= LEAST_SIMILARITY.sameStem) return AFFINITY.sameStem
  if (byPoles > 0) return AFFINITY.samePole
  return similarity >= LEAST_SIMILARITY.alike ? AFFINITY.alike * similarity : 0
}

function unaligned(mentions: Mention[]): Aligned[] {
  const text: Aligned[] = []
  for (const mention of mentions)
    text.push({ mention, place: text.length, partner: undefined, relation: undefined, text })
  return text
}

function pair(own: Aligned, other: Aligned, relation: Aligned['relation']) {
  own.partner = other
  other.partner = own
  own.relation = other.relation = relation
}

function nearestPaired(aligned: Aligned, way: number): Aligned | undefined {
  let next = beside(aligned, way)
  while (next && !next.partner) next = beside(next, way)
  return next
}

/** Pairs the only two words that are left, if they stand between the same pairs. */
function pairReplaced(texts: Aligned[][]) {
  const [left, right] = texts.map((text) => text.filter(({ partner, mention }) => !partner && !is(mention, MINOR)))
  if (left.length !== 1 || right.length !== 1) return
  const frames = [-1, 1].map((way) => [nearestPaired(left[0], way)?.partner, nearestPaired(right[0], way)])
  if (frames.every(([own, other]) => own === other) && frames.some(([own]) => own)) pair(left[0], right[0], 'replaced')
}

/** Gives the two texts. */
export function align(first: Mention[], second: Mention[], cues: Cues, similarityOf: SimilarityOf): Aligned[][] {
  const relations = first.map((a) => second.map((b) => relationOf(a, b, cues, similarityOf)))
  const pairs: { a: number; b: number; affinity: number }[] = []
  for (let a = 0; a < first.length; a++) {
    for (let b = 0; b < second.length; b++) {
      if (relations[a][b] === 0) continue
      const neighbours = Number(Boolean(relations[a - 1]?.[b - 1])) + Number(Boolean(relations[a + 1]?.[b + 1]))
      // A link means too many things to be paired out of its place.
      if (neighbours === 0 && relations[a][b] < AFFINITY.sameKey && is(first[a], IS.link) && is(second[b], IS.link))
        continue
      // A noun belongs with itself, wherever a passive has moved it, before it belongs with its opposite.
      const support = relations[a][b] < 0 && isNoun(first[a]) ? 0 : NEIGHBOUR_AFFINITY * neighbours
      pairs.push({ a, b, affinity: Math.abs(relations[a][b]) + support })
    }
  }
  const texts = [unaligned(first), unaligned(second)]
  for (const { a, b } of pairs.sort((x, y) => y.affinity - x.affinity)) {
    const [own, other] = [texts[0][a], texts[1][b]]
    if (!own.partner && !other.partner) pair(own, other, relations[a][b] < 0 ? 'opposed' : 'same')
  }
  pairReplaced(texts)
  return texts
}

/** How much of a text has a counterpart, from 0 to 1. A denial that has none may be the difference itself, and weighs little. */
export function sharedOf(text: Aligned[]): number {
  let [shared, all] = [0, 0]
  for (const { mention, partner } of text) {
    const weight = is(mention, partner ? MINOR : MINOR | IS.denial) ? MINOR_WEIGHT : 1
    all += weight
    if (partner) shared += weight
  }
  return all && shared / all
}
