/** Finds what an unknown word may stand for, out of context. Each step keeps fewer words and looks at them harder. */
import { EditDistance, MAX_COMPARED_LENGTH } from '../../structures/edit-distance.ts'
import { MAX_EDITS } from '../../structures/edit-index.ts'
import { hashText } from '../../structures/hash.ts'
import { postingsOf } from '../../structures/posting-table.ts'
import { best, Candidate, LISTED, NEAR_SOUND, SAME_SOUND, SQUEEZED, withOthers } from '../candidate.ts'
import { isStretched, isStretchedSlang, shorten, squeezedIds } from '../elongation.ts'
import type { Speller } from '../speller.ts'
import { ERROR_COST, LOWEST_EDIT_COST } from './edit-costs.ts'
import { nearSounds } from './sound-key.ts'
import { findSplits } from './splits.ts'
import type { Vocabulary } from './vocabulary.ts'

/** How hard to look. */
export interface Effort {
  /** How many edits away to look, for a word of this length. */
  edits(length: number): number
  /** The score of a candidate at which each further step is skipped. */
  enough: { splits: number; edits: number; sounds: number }
  /** How many words get a channel cost. */
  costed: number
  /** How far a candidate's score may lie below the best. */
  margin: number
  kept: number
}

export const QUICK: Effort = {
  edits: (length) => (length <= 4 ? 1 : 2),
  enough: { splits: -14, edits: -16, sounds: -21 },
  costed: 8,
  margin: 6.5,
  kept: 8,
}

/** In a passage of a model's own domain, whose n-grams can tell many candidates apart. */
export const WIDE: Effort = {
  edits: (length) => (length <= 2 ? 1 : 2),
  enough: { splits: -12, edits: 0, sounds: -20 },
  costed: 40,
  margin: 12,
  kept: 16,
}

export const THOROUGH: Effort = {
  edits: (length) => (length <= 3 ? 2 : length <= 6 ? 3 : length <= 9 ? 4 : 5),
  enough: { splits: 0, edits: 0, sounds: 0 },
  costed: 80,
  margin: 14,
  kept: 24,
}

/** Context often overturns frequency, so frequency counts for less until context has spoken. */
const PRIOR_WEIGHT = 0.7
const ELONGATION_COST = 5
/** The most that it costs to spell a word as it sounds, however unlike the letters are. */
const BY_EAR = { cost: 10, perEdit: 1.5 }
const SHORTEST_SOUNDED_OUT = 5

interface Match {
  id: number
  distance: number
  origins: number
}

/** A guess at the channel cost, for choosing the words whose cost is worth computing. */
const roughCost = ({ distance, origins }: Match) =>
  origins & (LISTED | SQUEEZED) ? -5 : 3.5 * distance - (origins & SAME_SOUND ? 3 : origins & NEAR_SOUND ? 1 : 0)

const scoreOutOfContext = ({ prior, cost }: Candidate) => PRIOR_WEIGHT * prior - cost

export class Search {
  readonly #speller: Speller
  readonly #distance = new EditDistance()
  /** Each match's place among `#matches`, from 1, by its id. */
  readonly #places: Uint16Array
  #matches: Match[] = []
  /** How many of the matches have been through `#costNewMatches`. */
  #considered = 0
  #found: Candidate[] = []
  #bestScore = -Infinity

  constructor(speller: Speller) {
    this.#speller = speller
    this.#places = new Uint16Array(speller.lexicon.size)
  }

  /** Best first, and never the word itself. */
  find(typed: string, effort: Effort, vocabulary?: Vocabulary): Candidate[] {
    const word = isStretched(typed) ? shorten(typed) : typed
    if (word !== typed && isStretchedSlang(this.#speller, typed)) return []
    this.#reset()
    if (word.length <= MAX_COMPARED_LENGTH) this.#findWords(typed, word, effort)
    else this.#findSplits(typed)

    const all = vocabulary ? withOthers(vocabulary.candidatesFor(word, this.#speller), this.#found) : this.#found
    const lowest = this.#bestScore - effort.margin
    return best(
      all.filter((candidate) => scoreOutOfContext(candidate) >= lowest),
      effort.kept,
      scoreOutOfContext,
    )
  }

  #reset() {
    for (const { id } of this.#matches) this.#places[id] = 0
    this.#matches = []
    this.#considered = 0
    this.#found = []
    this.#bestScore = -Infinity
  }

  #findWords(typed: string, word: string, effort: Effort) {
    const { lexicon, soundKeys, words, errors } = this.#speller
    const sound = soundKeys.of(word)
    const edits = effort.edits(word.length)
    const add = (id: number, distance: number) => this.#add(id, 0, distance)
    this.#distance.from(word)

    lexicon.within(word, 1, add)
    this.#addAlike(postingsOf(errors.listed, [hashText(typed)]), LISTED, word)
    this.#addAlike(postingsOf(words.bySound, [hashText(sound)]), SAME_SOUND, word)
    for (const id of word === typed ? [] : squeezedIds(lexicon, typed))
      if (lexicon.isOffered(id)) this.#add(id, SQUEEZED, 1)
    this.#costNewMatches(typed, word, effort)

    if (this.#bestScore < effort.enough.splits) this.#findSplits(typed)
    if (this.#bestScore < effort.enough.edits && edits > 1) {
      lexicon.within(word, MAX_EDITS, add)
      if (edits > MAX_EDITS) lexicon.index.withSameInitial(word, edits, add)
      this.#costNewMatches(typed, word, effort)
    }
    if (this.#bestScore < effort.enough.sounds && word.length >= SHORTEST_SOUNDED_OUT) {
      this.#addAlike(postingsOf(words.bySound, nearSounds(sound, soundKeys.sounds)), NEAR_SOUND, word)
      this.#costNewMatches(typed, word, effort)
    }
  }

  #findSplits(typed: string) {
    for (const split of findSplits(this.#speller, typed)) this.#keep(split)
  }

  #keep(candidate: Candidate) {
    this.#found.push(candidate)
    this.#bestScore = Math.max(this.#bestScore, scoreOutOfContext(candidate))
  }

  #add(id: number, origins: number, distance: number) {
    const place = this.#places[id]
    if (place > 0) this.#matches[place - 1].origins |= origins
    else if (this.#matches.length < 0xffff) this.#places[id] = this.#matches.push({ id, distance, origins })
  }

  /** Postings are not exact, and words that sound alike can look nothing alike. */
  #addAlike(ids: number[], origins: number, word: string) {
    const furthest = (word.length >> 1) + (origins === NEAR_SOUND ? 0 : 1)
    for (const id of ids) {
      const distance = this.#places[id] > 0 ? 0 : this.#speller.lexicon.distanceTo(id, this.#distance)
      if (distance <= furthest) this.#add(id, origins, distance)
    }
  }

  #costNewMatches(typed: string, word: string, effort: Effort) {
    const { lexicon, model, editCosts } = this.#speller
    const matches = this.#matches.slice(this.#considered)
    this.#considered = this.#matches.length
    const stretchCost = word === typed ? 0 : ELONGATION_COST
    const roughScore = (match: Match) => PRIOR_WEIGHT * model.unigram(match.id) - roughCost(match)

    for (const { id, origins, distance } of best(matches, effort.costed, roughScore)) {
      const prior = model.unigram(id)
      const limit = PRIOR_WEIGHT * prior - this.#bestScore + effort.margin
      if (limit < LOWEST_EDIT_COST * distance + ERROR_COST) continue
      const text = lexicon.at(id)
      if (text === typed) continue
      const byEar = origins & SAME_SOUND ? BY_EAR.cost + BY_EAR.perEdit * distance : Infinity
      const cost = stretchCost + (origins & SQUEEZED ? 0 : Math.min(byEar, editCosts.of(word, text, distance, limit)))
      if (cost < Infinity) this.#keep(new Candidate(text, [id], origins, distance, cost, prior))
    }
  }
}
