/**
 * Finds the entries of a caller's vocabulary in a text, however they are spaced, marked, cased or mistyped. A single
 * word that is misspelt is left to the ranker, which weighs it against every other word in its context.
 */
import { RARE, UNKNOWN } from '../../network/symbols.ts'
import { EditDistance, MAX_COMPARED_LENGTH } from '../../structures/edit-distance.ts'
import { NearStrings } from '../../structures/near-strings.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { casingOf } from '../../text/casing.ts'
import { hasDigit, joinKeys, mayBeSlipOf, type Part, partsOfName, stretchesOf } from '../../text/name-parts.ts'
import { isWord, keyOf } from '../../text/tokenize.ts'
import type { Budget } from '../budget.ts'
import { NetworkPass } from '../context/word-network.ts'
import { type Correction, DEFAULT_MIN_CONFIDENCE } from '../correction.ts'
import { rounded } from '../edits/choose.ts'
import type { Draft } from '../edits/draft.ts'
import { stemsOf } from '../lexicon/lexicon.ts'
import { readPassages } from '../reading/passage.ts'
import type { SpellingModel } from '../spelling-model.ts'
import { asNameSlip, inOwnersCase, isAnnounced, isOrdinary, kindOf, TypedPart } from './typed.ts'

/** A caller's name is taken to be about as common as an everyday noun. */
const NAME_LOG_PROB = -9
/** Of typing a name's letters rightly, but not its spaces, marks or case. */
const RESTYLING_COST = 1
/** Ordinary words are a name only if they are an unlikely phrase, and more so if the n-grams have seen them together. */
const ORDINARY = { leastCost: 6.5, perNatTogether: 2 }
/** Nobody types the very letters of an unusual name for anything else. */
const UNUSUAL_LOG_ODDS = 4
/** The shortest keys in which one edit, and two, are looked for. */
const SHORTEST_FOR_EDITS = [5, 9]
/** A name may be typed in so many more parts than it has, and no name in more than the most. */
const PARTS = { added: 2, most: 10 }
/** So many letters at one end or the other are nearly always right. */
const END_LETTERS = 3

/** The log share of one of the caller's names among all the unknown words that a text has. */
const NAME_SHARE = -4
/** On each side of a name, for the network. */
const CONTEXT_PARTS = 8

const chanceOf = (logOdds: number) => rounded(1 / (1 + Math.exp(-logOdds)))

interface Name {
  readonly key: string
  readonly spelling: string
  readonly parts: readonly string[]
  /** The ways in which the caller has written it as a whole entry. A name without any is a piece of an entry. */
  readonly entries: string[]
}

interface Match {
  readonly name: Name
  readonly first: number
  readonly parts: readonly TypedPart[]
  /** Before an ending such as `'s`. */
  readonly end: number
  readonly key: string
  readonly distance: number
}

const endsOf = (key: string) => [`^${key.slice(0, END_LETTERS)}`, key.slice(-END_LETTERS)]

export class Names {
  readonly #model: SpellingModel
  readonly #names = new Map<string, Name>()
  readonly #ends = new Set<string>()
  readonly #distance = new EditDistance()
  #near?: NearStrings
  #mostParts = 0

  constructor(entries: readonly string[], model: SpellingModel) {
    this.#model = model
    const named = entries.map((entry) => ({ entry, parts: partsOfName(entry) }))
    for (const { entry, parts } of named) {
      const name = parts.length > 0 && parts.length <= PARTS.most ? this.#add(entry, parts) : undefined
      name?.entries.push(entry.slice(parts[0].start, parts[parts.length - 1].end))
    }
    // People name a product by its brand, its code, or a word and its number.
    for (const { entry, parts } of named.filter(({ parts }) => parts.length > 1)) {
      parts.forEach((part, at) => {
        if (!isOrdinary(part.written, model) && /\p{L}/u.test(part.key)) this.#add(entry, [part])
        if (at > 0 && hasDigit(part.key)) this.#add(entry, [parts[at - 1], part])
      })
    }
  }

  #add(entry: string, parts: Part[]): Name {
    const keys = parts.map(({ key }) => key)
    const key = keys.reduce(joinKeys)
    const spelling = entry.slice(parts[0].start, parts[parts.length - 1].end)
    const name = this.#names.get(key) ?? { key, spelling, parts: keys, entries: [] }
    this.#names.set(key, name)
    for (const end of endsOf(key)) this.#ends.add(end)
    this.#mostParts = Math.max(this.#mostParts, parts.length + PARTS.added)
    return name
  }

  /** Keeps each name that is found, and gives the edits that write it as the caller does. */
  find(draft: Draft, budget: Budget): Correction[] {
    const edits: Correction[] = []
    for (const stretch of stretchesOf(draft.text)) {
      budget.spend('namePart', stretch.length)
      const parts = stretch.map((part) => new TypedPart(part, this.#model))
      const matches = parts.flatMap((_, first) => this.#matchesFrom(parts, first, draft, budget))
      for (const match of matches.sort((a, b) => b.name.key.length - a.name.key.length || a.distance - b.distance)) {
        const span = { start: match.parts[0].start, end: match.end }
        if (draft.isKept(span)) continue
        const original = draft.text.slice(span.start, span.end)
        const replacement = this.#spellingFor(original, match)
        const confidence = original === replacement ? 1 : this.#confidenceOf(match, parts, draft.text, budget)
        // A piece of an entry is no more than a word that the vocabulary has.
        if (confidence >= DEFAULT_MIN_CONFIDENCE && (original !== replacement || match.name.entries.length > 0))
          draft.keep(span)
        if (original === replacement || isAnnounced(parts, match.first, this.#model)) continue
        budget.spend('character', replacement.length)
        const kind = kindOf(original, replacement, match.parts)
        edits.push({ ...span, original, replacement, confidence, kind, alternatives: [] })
      }
    }
    return edits.sort((a, b) => a.start - b.start)
  }

  #matchesFrom(stretch: TypedPart[], first: number, draft: Draft, budget: Budget): Match[] {
    const matches: Match[] = []
    let whole = ''
    for (let last = first; last < Math.min(stretch.length, first + this.#mostParts); last++) {
      if (draft.isKept(stretch[last])) break
      whole = joinKeys(whole, stretch[last].key)
      const clitic = this.#names.has(whole) ? '' : this.#model.lexicon.cliticOf(keyOf(stretch[last].written))
      const key = clitic ? whole.slice(0, 1 - clitic.length) : whole
      const exact = this.#names.get(key)
      if (!exact && !this.#mayBeNear(key)) continue
      const parts = stretch.slice(first, last + 1)
      const found = exact ? { name: exact, distance: 0 } : this.#nearest(key, parts, budget)
      if (found) matches.push({ ...found, first, parts, key, end: stretch[last].end - clitic.length })
    }
    return matches
  }

  #mayBeNear(key: string): boolean {
    return key.length <= MAX_COMPARED_LENGTH && (hasDigit(key) || endsOf(key).some((end) => this.#ends.has(end)))
  }

  #nearest(key: string, parts: TypedPart[], budget: Budget): Pick<Match, 'name' | 'distance'> | undefined {
    const isStrange = parts.some((part) => part.isStrange)
    const allowed = SHORTEST_FOR_EDITS.filter((shortest) => key.length >= shortest).length || Number(hasDigit(key))
    const isInflected = stemsOf(key, this.#model.words.inflections).some(
      (stem) => this.#names.has(stem) && key !== stem + stem.at(-1),
    )
    if (allowed === 0 || isInflected || (parts.length === 1 && !isStrange)) return undefined

    this.#near ??= new NearStrings([...this.#names.keys()])
    const stepsBefore = this.#near.steps
    const near = [...this.#near.within(key, isStrange ? allowed : 1)].sort(([, a], [, b]) => a - b)
    budget.spend('comparison', this.#near.steps - stepsBefore)
    for (const [other, distance] of near) {
      budget.spend('namePart', 1)
      const name = this.#names.get(other) as Name
      const isForRanker = parts.length === 1 && parts[0].word && isWord(name.spelling)
      if (!isForRanker && mayBeSlipOf(key, name.parts) && !this.#takesInNeighbour(parts, name, distance))
        return { name, distance }
    }
    return undefined
  }

  /** Whether the name is as near without the first or the last part, which is then a word of its own. */
  #takesInNeighbour(parts: TypedPart[], name: Name, distance: number): boolean {
    if (parts.length === 1) return false
    this.#distance.from(name.key)
    const keys = parts.map(({ key }) => key)
    return [keys.slice(1), keys.slice(0, -1)].some((rest) => this.#distance.to(rest.reduce(joinKeys)) <= distance)
  }

  #spellingFor(original: string, { name, parts }: Match): string {
    if (name.entries.includes(original)) return original
    const isLoneWord = parts.length === 1 && isOrdinary(original.toLowerCase(), this.#model)
    const differsInCase = keyOf(original) === keyOf(name.spelling)
    const hasNoCase = name.entries.length === 0 || casingOf(name.spelling) === 'lower'
    const staysAsTyped = isLoneWord ? name.parts.length === 1 : differsInCase && hasNoCase
    return staysAsTyped ? original : inOwnersCase(name.spelling, original)
  }

  /** The name against the words as they were typed, or as the general model would mend them. */
  #confidenceOf(
    { name, first, parts, key, distance }: Match,
    stretch: TypedPart[],
    text: string,
    budget: Budget,
  ): number {
    const { ngrams, editCosts } = this.#model
    let previous = stretch[first - 1]?.id ?? NOT_FOUND
    let asWords = 0
    let together = 0
    for (const part of parts) {
      const guess = distance > 0 ? part.guess(budget) : undefined
      const asTyped = part.logProbAfter(previous)
      const asGuessed = guess ? guess.prior - asNameSlip(guess.cost, guess.distance) : -Infinity
      asWords += Math.max(asTyped, asGuessed)
      if (part !== parts[0]) together += asTyped - part.prior
      previous = part.id
    }
    const next = stretch[first + parts.length]?.id ?? NOT_FOUND
    if (next !== NOT_FOUND) asWords += Math.max(0, ngrams.bigram(previous, next) - ngrams.unigram(next))

    const cost = distance === 0 ? RESTYLING_COST : asNameSlip(editCosts.of(key, name.key, distance), distance)
    const byNgrams = NAME_LOG_PROB - asWords
    if (!parts.every(({ written }) => isOrdinary(written, this.#model)))
      return chanceOf(byNgrams - cost + (distance === 0 ? UNUSUAL_LOG_ODDS : 0))

    const byContext = this.#networkLogOdds(text, stretch, first, parts, budget) ?? byNgrams
    const asPhrase = parts.length <= name.parts.length ? ORDINARY.perNatTogether * Math.max(0, together) : 0
    return chanceOf(byContext - Math.max(cost, ORDINARY.leastCost) - asPhrase)
  }

  /** Of some name in the place of one or two words, against those words. */
  #networkLogOdds(text: string, stretch: TypedPart[], first: number, parts: readonly TypedPart[], budget: Budget) {
    const model = this.#model
    if (!model.network || parts.length > 2) return undefined
    const around = stretch.slice(Math.max(0, first - CONTEXT_PARTS), first + parts.length + CONTEXT_PARTS)
    const [passage] = readPassages(text.slice(around[0].start, around[around.length - 1].end), { model })
    budget.spend('networkWord', 2 * passage.words.length)
    const at = passage.words.findIndex(
      ({ kind, start }) => kind === 'word' && start === parts[0].start - around[0].start,
    )
    if (at < 0) return undefined
    const pass = new NetworkPass(model.network, passage, [])
    const asName = Math.max(...[UNKNOWN, RARE].map((row) => pass.logProbOfRow(at, row, parts.length)))
    return (
      asName +
      NAME_SHARE -
      pass.logProbOfTyped(
        at,
        parts.length,
        parts.map(({ prior }) => prior),
      )
    )
  }
}
