/**
 * Corrects what is about a catalogue, by a noisy channel of its own. Each word of a stretch belongs either to a query,
 * whose terms follow the catalogue's titles, or to prose, which follows the general bigrams. A beam search sums over
 * both, so an edit's confidence is its share of all the readings.
 */
import { type Catalogue, HISTORY } from '../../catalogue/catalogue.ts'
import { isFunctionWord } from '../../ngrams/language-model.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { casingOf, restyle } from '../../text/casing.ts'
import { joinKeys, type Part, squash, stretchesOf } from '../../text/name-parts.ts'
import { keyOf } from '../../text/tokenize.ts'
import type { Budget } from '../budget.ts'
import { type Correction, DEFAULT_MIN_CONFIDENCE } from '../correction.ts'
import { ALTERNATIVES, rounded } from '../edits/choose.ts'
import type { Draft } from '../edits/draft.ts'
import { INFORMAL, OBSCENE } from '../lexicon/traits.ts'
import type { Vocabulary } from '../lexicon/vocabulary.ts'
import type { SpellingModel } from '../spelling-model.ts'
import { SPACE_COST, TermSearch, type Terms } from './term-search.ts'
import { asNameSlip, inOwnersCase, isAnnounced, isOrdinary, kindOf, TypedPart } from './typed.ts'

/** The chance that a word is of a query: the first word of a stretch that is not prose, a word after one that is, and after one that is not. */
export const OF_QUERY = { first: 0.9, afterQuery: 0.92, afterProse: 0.08 }
/** A right word pays this to be changed, unless a title has the new term with the one before or after it. */
const UNSUPPORTED_COST = 4
/** Of leaving out a term's marks or accents, and of using another form of it. */
const COSTS = { marks: 1.5, inflection: 2 }
/** A stretch with so many right words that no title has, or that only hold a sentence together, is prose. */
const PROSE_WORDS = 3
/** In a query, a word that nobody knows is less often meant than in prose. */
const UNKNOWN_WORD_COST = 3
const MOST_JOINED_PARTS = 3
/** A longer stretch is cut, so that the beam is spent on few places. */
const MOST_PARTS = 24
const BEAM = { width: 16, margin: 12 }

/** What `parts` may stand for. Without `isEdit`, they stay as they are, or are left to the general corrector. */
interface Reading extends Terms {
  readonly at: number
  readonly parts: readonly TypedPart[]
  readonly isEdit: boolean
  /** Its last word among the general ones. */
  readonly id: number
  /** Of the reading as prose, after the word with this id. */
  asProse?(previous: number): number
}

interface Path {
  readonly reading?: Reading
  readonly earlier?: Path
  readonly history: readonly number[]
  /** The log probabilities of the path with its last word in a query, and in prose. */
  readonly query: number
  readonly prose: number
  /** The last edit has paid `UNSUPPORTED_COST`, and gets it back if the next term supports it. */
  readonly isInDebt: boolean
}

function logSum(a: number, b: number): number {
  const larger = Math.max(a, b)
  return larger === -Infinity ? larger : larger + Math.log1p(Math.exp(-Math.abs(a - b)))
}
const scoreOf = ({ query, prose }: Path) => logSum(query, prose)

function readingsIn(last: Path): Reading[] {
  const readings: Reading[] = []
  for (let path: Path | undefined = last; path?.reading; path = path.earlier) readings.push(path.reading)
  return readings.reverse()
}

export class QueryDecoder {
  readonly catalogue: Catalogue
  readonly search: TermSearch
  readonly #model: SpellingModel
  /** `countShared` of the pairs of terms in one text. */
  readonly #shared = new Map<number, number>()

  constructor(catalogue: Catalogue, model: SpellingModel) {
    this.catalogue = catalogue
    this.search = new TermSearch(catalogue, model)
    this.#model = model
  }

  /** Whether the catalogue has this word or code. */
  has(written: string): boolean {
    const term = this.catalogue.keys.idOf(squash(written))
    return term !== NOT_FOUND && this.catalogue.isWrittenAs(term, written)
  }

  /** Whether the parts are terms, and some title has each beside the next. */
  isPhrase(parts: readonly Part[]): boolean {
    const terms = parts.map(({ key }) => this.catalogue.keys.idOf(key))
    return terms.every(
      (term, at) => term !== NOT_FOUND && (at === 0 || this.catalogue.countPair(terms[at - 1], term) > 0),
    )
  }

  isProse(parts: readonly TypedPart[]): boolean {
    const isGeneral = ({ word, key }: TypedPart) =>
      word && !word.isUnknown && !this.isContent(this.catalogue.keys.idOf(key))
    return parts.filter(isGeneral).length >= PROSE_WORDS
  }

  /** Keeps the catalogue's terms that it finds, and gives its edits, however doubtful. */
  find(draft: Draft, budget: Budget, vocabulary?: Vocabulary): Correction[] {
    this.#shared.clear()
    return stretchesOf(draft.text).flatMap((stretch) => {
      const edits: Correction[] = []
      for (let from = 0; from < stretch.length; from += MOST_PARTS) {
        const parts = stretch.slice(from, from + MOST_PARTS).map((part) => new TypedPart(part, this.#model))
        const isProse = from > 0 || this.isProse(parts)
        const mayChange = parts.map(
          (part, at) =>
            !draft.isKept(part) &&
            !vocabulary?.has(keyOf(part.written)) &&
            !((part.word?.traits ?? 0) & (isProse ? INFORMAL | OBSCENE : OBSCENE)) &&
            !isAnnounced(parts, at, this.#model),
        )
        const lattice = parts.map((_, at) => this.#readingsAt(draft.text, parts, at, mayChange, budget))
        const paths = this.#decode(lattice, isProse, budget)
        edits.push(...this.#editsOf(paths, draft))
      }
      return edits
    })
  }

  /** A term as it is written in place of `typed`. An ordinary word has the owner's capital only right after a name. */
  write(term: number, typed: string, followsName = false): string {
    const spelling = this.catalogue.spellingOf(term)
    const isOwners = !isOrdinary(spelling, this.#model) || (followsName && casingOf(spelling) === 'capital')
    return isOwners ? inOwnersCase(spelling, typed) : restyle(keyOf(spelling), typed.replace(/\d.*/, ''), "'")
  }

  /** Whether a term says what a query is about. */
  isContent(term: number): boolean {
    return term !== NOT_FOUND && !isFunctionWord(this.search.idOf(term), this.#model.ngrams)
  }

  /** The ways to leave the part at `at` alone. */
  #unedited(part: TypedPart, at: number, budget: Budget): Reading[] {
    const asTerm = (key: string) => {
      const exact = this.catalogue.keys.idOf(squash(key))
      const term = exact === NOT_FOUND ? this.search.inflectedTerm(squash(key)) : exact
      return { terms: term === NOT_FOUND ? [] : [term], cost: exact === NOT_FOUND ? COSTS.inflection : 0 }
    }
    const stem = part.word?.clitic && this.catalogue.keys.idOf(part.key) === NOT_FOUND ? part.word.key : part.written
    const place = { at, parts: [part], isEdit: false }
    const asTyped = (previous: number) => part.logProbAfter(previous)
    const own = asTerm(stem)
    const terms = stem === part.written && this.#lacksMarks(part) ? [] : own.terms
    const readings: Reading[] = [{ ...place, terms, cost: own.cost, id: part.id, asProse: asTyped }]

    const guess = own.terms.length === 0 ? part.guess(budget) : undefined
    if (!guess) return readings
    const { ngrams } = this.#model
    const slip = asNameSlip(guess.cost, guess.distance)
    const [first] = guess.ids
    const asProse = (previous: number) => guess.prior + ngrams.bigram(previous, first) - ngrams.unigram(first) - slip
    // A term's other form is for the general corrector to write.
    const meant = asTerm(guess.text)
    const id = guess.ids[guess.ids.length - 1]
    return [...readings, { ...place, terms: meant.cost > 0 ? meant.terms : [], cost: meant.cost + slip, id, asProse }]
  }

  /** Whether it has a term's letters, but not as the owner writes them. A right word keeps the marks that it has. */
  #lacksMarks({ key, written, isStrange }: TypedPart): boolean {
    const term = this.catalogue.keys.idOf(key)
    return term !== NOT_FOUND && !this.catalogue.isWrittenAs(term, written) && (isStrange || keyOf(written) === key)
  }

  #readingsAt(text: string, parts: TypedPart[], at: number, mayChange: boolean[], budget: Budget): Reading[] {
    const { catalogue, search } = this
    const part = parts[at]
    const readings = this.#unedited(part, at, budget)
    budget.spend('queryPart', 1)
    if (!mayChange[at]) return readings
    const [asTyped] = readings
    const propose = (span: number, found: Terms[], added = 0) => {
      const typed = parts.slice(at, at + span)
      for (const { terms, cost } of found) {
        const id = this.search.idOf(terms[terms.length - 1])
        if (span > 1 || terms.length > 1 || terms[0] !== asTyped.terms[0])
          readings.push({ at, parts: typed, terms, cost: cost + added, isEdit: true, id })
      }
    }
    const termOf = (other?: TypedPart) => (other ? catalogue.keys.idOf(other.key) : NOT_FOUND)
    const isUnplaced = (other: TypedPart) => other.isStrange && termOf(other) === NOT_FOUND

    if (this.#lacksMarks(part)) propose(1, [{ terms: [termOf(part)], cost: COSTS.marks }])
    const isBesideTerm = [parts[at - 1], parts[at + 1]].some((other) => this.isContent(termOf(other)))
    // Letters with a mark between them are an abbreviation.
    if (/\p{L}[&.]/u.test(part.written)) return readings
    const mayBeSlip = isBesideTerm || (parts.length < MOST_PARTS / 2 && !isFunctionWord(part.id, this.#model.ngrams))
    if (isUnplaced(part) || (mayBeSlip && !this.isPhrase(parts.slice(Math.max(0, at - 1), at + 2))))
      propose(1, search.near(part.key, isUnplaced(part) ? 3 : 2, budget, isBesideTerm))
    if (termOf(part) === NOT_FOUND) propose(1, search.splits(part.key, isUnplaced(part), budget))

    let { key } = part
    for (let span = 2; span <= MOST_JOINED_PARTS && mayChange[at + span - 1]; span++) {
      const last = parts[at + span - 1]
      if (joinKeys(key, last.key) !== key + last.key) break
      key += last.key
      const term = catalogue.keys.idOf(key)
      const spaces = SPACE_COST * (span - 1)
      const isAsWritten = term !== NOT_FOUND && catalogue.isWrittenAs(term, text.slice(part.start, last.end))
      if (term !== NOT_FOUND && !search.isObscene(term))
        propose(span, [{ terms: [term], cost: isAsWritten ? 0 : spaces }])
      else if (span === 2 && [part, last].some((other) => termOf(other) === NOT_FOUND)) {
        // With one edit, a neighbour of one letter would simply be swallowed.
        if (Math.min(part.key.length, last.key.length) > 1) propose(span, search.near(key, 1, budget), spaces)
        if ([part, last].some(isUnplaced)) propose(span, search.splits(key, false, budget, 2), spaces)
      }
    }
    return readings
  }

  readonly #countShared = (a: number, b: number): number => {
    const pair = a * this.catalogue.keys.size + b
    const count = this.#shared.get(pair) ?? this.catalogue.countShared(a, b)
    this.#shared.set(pair, count)
    return count
  }

  #supports(a = NOT_FOUND, b = NOT_FOUND): boolean {
    return a !== NOT_FOUND && b !== NOT_FOUND && this.#countShared(a, b) > 0 && this.isContent(a) && this.isContent(b)
  }

  #extend(path: Path, reading: Reading, isProse: boolean): Path {
    const { terms, isEdit, parts } = reading
    const firstChance = isProse ? OF_QUERY.afterProse : OF_QUERY.first
    const afterQuery = path.reading ? OF_QUERY.afterQuery : firstChance
    const afterProse = path.reading ? OF_QUERY.afterProse : firstChance
    const intoQuery = logSum(path.query + Math.log(afterQuery), path.prose + Math.log(afterProse))
    const intoProse = logSum(path.query + Math.log(1 - afterQuery), path.prose + Math.log(1 - afterProse))
    let { history } = path
    let query = terms.length > 0 ? intoQuery - reading.cost : -Infinity
    for (const term of terms) {
      query += this.catalogue.logProb(history, term, this.#countShared)
      history = [...history, term].slice(-HISTORY)
    }
    const changesRightWords = isEdit && parts.every(({ isStrange }) => !isStrange)
    const isSupported = (changesRightWords || path.isInDebt) && this.#supports(path.reading?.terms.at(-1), terms[0])
    const isInDebt = changesRightWords && !isSupported
    query += UNSUPPORTED_COST * (Number(path.isInDebt && isSupported) - Number(isInDebt))
    const keepsUnknown = !isProse && parts[0].word?.isUnknown && reading.id === parts[0].id
    const asProse = reading.asProse?.(path.reading?.id ?? NOT_FOUND) ?? -Infinity
    const prose = intoProse + asProse - (keepsUnknown ? UNKNOWN_WORD_COST : 0)
    return { reading, earlier: path, history: terms.length > 0 ? history : [], query, prose, isInDebt }
  }

  /** The likeliest paths through the readings at each place, best first. */
  #decode(lattice: Reading[][], isProse: boolean, budget: Budget): Path[] {
    const arrived: Path[][] = [[{ history: [], query: 0, prose: -Infinity, isInDebt: false }], ...lattice.map(() => [])]
    const bestAt = (at: number) => {
      const best = topK(arrived[at], BEAM.width, scoreOf)
      return best.filter((path) => scoreOf(path) > scoreOf(best[0]) - BEAM.margin)
    }
    lattice.forEach((readings, at) => {
      const stepsBefore = this.catalogue.steps
      const paths = bestAt(at)
      for (const path of paths)
        for (const reading of readings) arrived[at + reading.parts.length].push(this.#extend(path, reading, isProse))
      budget.spend('path', paths.length * readings.length)
      budget.spend('titleEntry', this.catalogue.steps - stepsBefore)
    })
    return bestAt(lattice.length)
  }

  #replacementOf({ terms, parts }: Reading, text: string, followsName: boolean): string {
    const typed = text.slice(parts[0].start, parts[parts.length - 1].end)
    const written = terms.map((term, place) => {
      if (place === 0) return this.write(term, typed, followsName)
      const previous = terms[place - 1]
      const isAfterName = !isOrdinary(this.catalogue.spellingOf(previous), this.#model)
      const manner = casingOf(typed) === 'upper' ? typed : ''
      return this.catalogue.gapBetween(previous, term) + this.write(term, manner, isAfterName)
    })
    return written.join('')
  }

  #editsOf(paths: Path[], draft: Draft): Correction[] {
    const total = paths.map(scoreOf).reduce(logSum)
    const shares = new Map<Reading, number>()
    for (const path of paths)
      for (const reading of readingsIn(path).filter(({ isEdit }) => isEdit))
        shares.set(reading, (shares.get(reading) ?? 0) + Math.exp(scoreOf(path) - total))

    const best = readingsIn(paths[0])
    best.forEach(({ parts: [part], terms, isEdit }, at) => {
      const isTerm = !isEdit && terms.length > 0 && (!part.isStrange || best[at].id === part.id)
      const isPlaced = [best[at - 1], best[at + 1]].some((other) => this.#supports(other?.terms[0], terms[0]))
      const isName = part.isStrange || best.every((other) => other.terms.length > 0)
      if (isTerm && (isName || isPlaced)) draft.keep(part)
    })

    const ranked = [...shares].sort(([, a], [, b]) => b - a)
    const followsName = (at: number) =>
      ranked.some(
        ([other, share]) =>
          share >= DEFAULT_MIN_CONFIDENCE &&
          other.at + other.parts.length === at &&
          !isOrdinary(this.catalogue.spellingOf(other.terms[other.terms.length - 1]), this.#model),
      )
    const edits: Correction[] = []
    for (const [reading, share] of ranked) {
      const { parts, at } = reading
      const span = { start: parts[0].start, end: parts[parts.length - 1].end }
      const original = draft.text.slice(span.start, span.end)
      const replacement = this.#replacementOf(reading, draft.text, followsName(at))
      const confidence = rounded(share)
      const rival = edits.find(({ start, end }) => start < span.end && span.start < end)
      if (!rival && confidence >= DEFAULT_MIN_CONFIDENCE) draft.keep(span)
      if (keyOf(original) === keyOf(replacement)) continue
      if (!rival) {
        edits.push({
          ...span,
          original,
          replacement,
          confidence,
          kind: kindOf(original, replacement, parts),
          alternatives: [],
        })
      } else if (rival.original === original && confidence >= ALTERNATIVES.lowestConfidence) {
        if (rival.alternatives.length < ALTERNATIVES.most) rival.alternatives.push({ word: replacement, confidence })
      }
    }
    return edits.sort((a, b) => a.start - b.start)
  }
}
