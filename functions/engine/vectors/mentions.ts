/** Reads a text as the things that it mentions, each with what the words of grammar around it say of it. */
import { type Cue, type Cues, IS } from './cues.ts'
import { isPunctuation } from './terms.ts'

/** Only this many of a text's mentions are compared. One conflict says little of a longer text. */
const MAX_MENTIONS = 32
const MAX_PHRASE_TERMS = 3
/** A particle may stand this many mentions after its verb: "turn the hall light off". */
const PARTICLE_REACH = 4
const SIGNS = /[-+#♯♭]|^\./g

/** In "I don't want a blue van", `blue` is negated, and the negation reaches `want` and `van`. */
export type Polarity = 'affirmed' | 'negated' | 'reached'

export interface Mention extends Cue {
  /** The term that has its vector: the first of a phrase. */
  term: string
  /** The same for terms that count as one. */
  key: string
  /** The key without its signs. */
  unsigned: string
  parts?: { stem: string; affix: Cue }
  polarity: Polarity
  /** Whether it is a word of failure, such as `forgot`, or is negated by one, such as `can't`. */
  isFailure: boolean
  /** Counts up through the text. */
  clause: number
  /** The link that it stands under, as `ferry` and `port` do in "to the ferry port". */
  link?: Mention
  /** The kinds of the words of grammar between it and the last mention. Without any, the two may form a compound. */
  follows: number
  /** Whether it is a participle, in a clause that has had an auxiliary: "was the hen chased". */
  isPassive: boolean
  /** Whether a question word opens its clause. */
  isAsked: boolean
}

/** The mentions that say little by themselves. A negation passes over them. */
export const MINOR = IS.link | IS.light | IS.pronoun

export const is = (cue: Cue | undefined, kinds: number) => cue !== undefined && (cue.kinds & kinds) !== 0

const withoutOwnerMark = (term: string) => (term.endsWith("'s") ? term.slice(0, -2) : term)

interface Unit extends Cue {
  /** A term, or a phrase that the cues know. */
  text: string
  term: string
}

function unitAt(terms: readonly string[], at: number, cues: Cues): [unit: Unit, length: number] {
  const term = terms[at]
  const cue = cues.find(term) ?? cues.of(withoutOwnerMark(term))
  // After a determiner it is a noun, as in "turn the heat up".
  const opensPhrase = is(cue, IS.opener) && !(at > 0 && is(cues.of(terms[at - 1]), IS.determiner | IS.possessive))
  for (let length = opensPhrase ? MAX_PHRASE_TERMS : 1; length > 1; length--) {
    const text = terms.slice(at, at + length).join(' ')
    const phrase = at + length <= terms.length && cues.find(text)
    if (phrase) return [{ text, term, kinds: phrase.kinds, from: phrase.from, to: phrase.to }, length]
  }
  return [{ text: term, term, kinds: cue.kinds, from: cue.from, to: cue.to }, 1]
}

class Reader {
  readonly mentions: Mention[] = []
  readonly #cues: Cues
  #clause = 0
  #isAsked = false
  #hadAuxiliary = false
  #hadFailure = false
  /** What the next mention gets. */
  #polarity: Polarity = 'affirmed'
  #link?: Mention
  /** The kinds of the words of grammar since the last mention. */
  #between = 0

  constructor(cues: Cues) {
    this.#cues = cues
  }

  /** `next` is undefined at the end of a clause. */
  read(unit: Unit, next?: Cue) {
    const last = this.mentions.at(-1)
    if (is(unit, IS.clause | IS.question)) return this.endClause(is(unit, IS.question))
    this.#hadAuxiliary ||= is(unit, IS.auxiliary)
    if (is(unit, IS.negator)) {
      this.#polarity = this.#polarity === 'negated' ? 'reached' : 'negated'
      this.#hadFailure = is(unit, IS.failure)
      this.#link = undefined
    } else if (is(unit, IS.conjunction)) {
      if (last?.polarity === 'negated' && last.clause === this.#clause) this.#polarity = 'negated'
    } else if (!is(unit, IS.filler | IS.determiner | IS.possessive)) {
      if (!this.#joinsVerb(unit, next)) this.#add(unit)
      return
    }
    this.#between |= unit.kinds
  }

  /** A negation that found nothing after it falls on the last mention: "the radio does not". */
  endClause(isAsked = false) {
    if (this.#polarity === 'negated') {
      const last = this.mentions.findLast((mention) => !is(mention, IS.link | IS.pronoun))
      if (last?.clause === this.#clause) last.polarity = 'negated'
    }
    this.#clause++
    this.#isAsked = isAsked
    this.#hadAuxiliary = false
    this.#polarity = 'affirmed'
    this.#link = undefined
    this.#between = IS.clause
  }

  /** A particle with no object of its own belongs to an earlier verb, if the cues know the two as a phrase. */
  #joinsVerb(unit: Unit, next?: Cue): boolean {
    if (!is(unit, IS.particle) || (next && !is(next, IS.link | IS.conjunction | IS.clause | IS.question))) return false
    for (const verb of this.mentions.slice(-PARTICLE_REACH)) {
      const key = `${verb.term} ${unit.text}`
      const phrase = is(verb, IS.opener) && verb.clause === this.#clause && this.#cues.find(key)
      if (!phrase) continue
      Object.assign(verb, phrase, { key, unsigned: key })
      return true
    }
    return false
  }

  #add({ text, term, kinds, from, to }: Unit) {
    const isLink = (kinds & IS.link) !== 0
    const passesOn = (kinds & MINOR) !== 0
    const bare = (kinds & IS.pronoun) === 0 ? withoutOwnerMark(text) : text
    const key = this.#cues.keyOf(bare)
    const last = this.mentions.at(-1)
    // A link governs one noun phrase, and a word of grammar after a noun begins another.
    if (this.#between & ~IS.conjunction && last !== this.#link) this.#link = undefined
    const mention: Mention = {
      term,
      key,
      unsigned: key.replace(SIGNS, '') || key,
      kinds: bare === text ? kinds : kinds | IS.owner,
      from,
      to,
      parts: this.#cues.split(bare),
      polarity: passesOn && this.#polarity === 'negated' ? 'reached' : this.#polarity,
      isFailure: (kinds & IS.failure) !== 0 || (this.#hadFailure && this.#polarity !== 'affirmed'),
      clause: this.#clause,
      link: isLink ? undefined : this.#link,
      follows: this.#between,
      isPassive: this.#hadAuxiliary && (kinds & IS.participle) !== 0,
      isAsked: this.#isAsked,
    }
    this.mentions.push(mention)
    if (isLink) this.#link = mention
    if (!passesOn && this.#polarity === 'negated') this.#polarity = 'reached'
    this.#between = 0
  }
}

export function mentionsIn(terms: readonly string[], cues: Cues): Mention[] {
  const reader = new Reader(cues)
  for (let at = 0; at < terms.length && reader.mentions.length < MAX_MENTIONS; ) {
    if (isPunctuation(terms[at])) {
      reader.endClause()
      at++
      continue
    }
    const [unit, length] = unitAt(terms, at, cues)
    at += length
    const mayHaveObject = is(unit, IS.particle) && at < terms.length && !isPunctuation(terms[at])
    reader.read(unit, mayHaveObject ? cues.of(terms[at]) : undefined)
  }
  reader.endClause()
  return reader.mentions
}
