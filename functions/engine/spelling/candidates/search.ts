/** Finds what an unknown word may stand for, out of context. Each step keeps fewer words and looks at them harder. */
import { EditDistance, MAX_COMPARED_LENGTH } from '../../structures/edit-distance.ts'
import { MAX_EDITS } from '../../structures/edit-index.ts'
import { hashText } from '../../structures/hash.ts'
import { postingsOf } from '../../structures/posting-table.ts'
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import { isStretched, shorten, squeeze, squeezedForms, withoutApostrophes } from '../../text/letters.ts'
import { Candidate, LISTED, NEAR_SOUND, SAME_SOUND, SQUEEZED } from '../candidate.ts'
import { ERROR_COST, LOWEST_EDIT_COST } from '../channel/edit-costs.ts'
import { nearSounds } from '../channel/sound-key.ts'
import { INFORMAL, OBSCENE } from '../lexicon/traits.ts'
import type { SpellingModel } from '../spelling-model.ts'
import { findSplits, findSplitsAtLetter, type Setting } from './splits.ts'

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

/** Nearly every word within one edit, since context decides among them, and farther words only if those are poor. */
export const IN_TEXT: Effort = {
  edits: (length) => (length <= 4 ? 1 : 2),
  enough: { splits: -14, edits: -16, sounds: -21 },
  costed: 20,
  margin: 9,
  kept: 16,
}

/** In a passage of a model's own domain, whose n-grams can tell many candidates apart. */
export const IN_DOMAIN: Effort = {
  edits: (length) => (length <= 2 ? 1 : 2),
  enough: { splits: -12, edits: 0, sounds: -20 },
  costed: 40,
  margin: 12,
  kept: 16,
}

/** For a word alone, which is looked up because it is hard to spell. */
export const ALONE: Effort = {
  edits: (length) => (length <= 3 ? 2 : length <= 6 ? 3 : length <= 9 ? 4 : 5),
  enough: { splits: -13, edits: 0, sounds: -16 },
  costed: 30,
  margin: 12,
  kept: 24,
}

/** Words more than two edits away take a scan, which is made only if nothing nearer scores this well. */
const ENOUGH_FOR_FAR_WORDS = -19
/** Context often overturns frequency, so frequency counts for less until context has spoken. */
const PRIOR_WEIGHT = 0.7
/** Stretching a word is about as likely as its commonest misspelling. */
const ELONGATION_COST = 5
/** On top of any other slip in a word: one contraction in ten loses its apostrophe. */
export const LOST_APOSTROPHE_COST = Math.log(10)
/** Longer words with an apostrophe are found among those two edits away. */
const LONGEST_CONTRACTION = 6
/** The most that it costs to spell a word as it sounds, however unlike the letters are. */
const BY_EAR = { cost: 10, perEdit: 1.5 }
/** A shorter word's sound key is near almost every other. */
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

/** What each part of a search takes, in steps: the time to find one word's channel cost, with its share of the rest. */
const STEPS = { oneEdit: 3, twoEdits: 6, nearSounds: 4, splitPerLetter: 0.3 }

export class WordSearch {
  /** The work of all searches so far, for a request's budget. */
  steps = 0
  readonly #model: SpellingModel
  readonly #distance = new EditDistance()
  /** Each match's place among `#matches`, from 1, by its id. */
  readonly #places: Uint16Array
  #matches: Match[] = []
  /** How many of the matches have been through `#costNewMatches`. */
  #considered = 0
  #found: Candidate[] = []
  #bestScore = -Infinity

  constructor(model: SpellingModel) {
    this.#model = model
    this.#places = new Uint16Array(model.lexicon.size)
  }

  /** Best first, and never the word itself. */
  find(typed: string, effort: Effort, setting: Setting): Candidate[] {
    const { lexicon } = this.#model
    const squeezed = isStretched(typed) ? squeezedForms(typed).map((form) => lexicon.idOf(form)) : []
    const meant = squeezed.filter((id) => id !== NOT_FOUND)
    // One letter over and over is a noise, and stretched slang is still slang.
    if (squeezed.length > 0 && squeeze(typed).length === 1) return []
    if (topK(meant, 1, (id) => setting.ngrams.unigram(id)).some((id) => lexicon.traitsAt(id) & (INFORMAL | OBSCENE)))
      return []

    this.#reset()
    for (const id of meant) if (lexicon.isOffered(id)) this.#add(id, SQUEEZED, 1)
    const word = squeezed.length > 0 ? shorten(typed) : typed
    if (word.length <= MAX_COMPARED_LENGTH) this.#findWords(typed, word, effort, setting)
    else this.#findSplits(typed, setting)

    const lowest = this.#bestScore - effort.margin
    const plausible = this.#found.filter((candidate) => scoreOutOfContext(candidate) >= lowest)
    return topK(plausible, effort.kept, scoreOutOfContext)
  }

  #reset() {
    for (const { id } of this.#matches) this.#places[id] = 0
    this.#matches = []
    this.#considered = 0
    this.#found = []
    this.#bestScore = -Infinity
  }

  /** `word` is `typed` without its stretched letters. */
  #findWords(typed: string, word: string, effort: Effort, setting: Setting) {
    const { lexicon, soundKeys, words, errors } = this.#model
    const sound = soundKeys.of(word)
    const edits = effort.edits(word.length)
    const add = (id: number, distance: number) => this.#add(id, 0, distance)
    this.#distance.from(word)

    this.steps += STEPS.oneEdit
    lexicon.within(word, 1, add)
    this.#addAlike(postingsOf(errors.listed, [hashText(typed)]), LISTED, word)
    this.#addAlike(postingsOf(words.bySound, [hashText(sound)]), SAME_SOUND, word)
    this.#addContractions(word)
    this.#costNewMatches(typed, word, effort, setting)

    if (this.#bestScore < effort.enough.splits) this.#findSplits(typed, setting)
    if (this.#bestScore < effort.enough.edits && edits > 1) {
      this.steps += STEPS.twoEdits
      lexicon.within(word, MAX_EDITS, add)
      this.#costNewMatches(typed, word, effort, setting)
    }
    if (this.#bestScore < effort.enough.sounds && word.length >= SHORTEST_SOUNDED_OUT) {
      this.steps += STEPS.nearSounds
      this.#addAlike(postingsOf(words.bySound, nearSounds(sound, soundKeys.sounds)), NEAR_SOUND, word)
      this.#costNewMatches(typed, word, effort, setting)
    }
    if (this.#bestScore < ENOUGH_FOR_FAR_WORDS && edits > MAX_EDITS) {
      lexicon.index.withSameInitial(word, edits, add)
      this.#costNewMatches(typed, word, effort, setting)
    }
  }

  #findSplits(typed: string, setting: Setting) {
    this.steps += STEPS.splitPerLetter * typed.length
    for (const split of findSplits(setting, typed)) this.#keep(split)
    for (const split of findSplitsAtLetter(setting, typed)) this.#keep(split)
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
      const distance = this.#places[id] > 0 ? 0 : this.#model.lexicon.distanceTo(id, this.#distance)
      if (distance <= furthest) this.#add(id, origins, distance)
    }
  }

  /** A lost apostrophe is too common to use up the one edit that a short word is allowed. */
  #addContractions(word: string) {
    const { lexicon } = this.#model
    if (word.length < 3 || word.length > LONGEST_CONTRACTION || word.includes("'")) return
    lexicon.within(`${word.slice(0, -1)}'${word.slice(-1)}`, 1, (id) => {
      const text = this.#places[id] > 0 ? '' : lexicon.at(id)
      if (text.includes("'") && !lexicon.cliticOf(text)) this.#add(id, 0, 1)
    })
  }

  #costNewMatches(typed: string, word: string, effort: Effort, { ngrams }: Setting) {
    const matches = this.#matches.slice(this.#considered)
    this.#considered = this.#matches.length
    const stretchCost = word === typed ? 0 : ELONGATION_COST
    const roughScore = (match: Match) => PRIOR_WEIGHT * ngrams.unigram(match.id) - roughCost(match)

    for (const match of topK(matches, effort.costed, roughScore)) {
      const { id, origins, distance } = match
      const prior = ngrams.unigram(id)
      const limit = PRIOR_WEIGHT * prior - this.#bestScore + effort.margin
      if (limit < LOWEST_EDIT_COST * distance + ERROR_COST) continue
      const text = this.#model.lexicon.at(id)
      if (text === typed) continue
      this.steps += distance / 2
      const cost = stretchCost + (origins & SQUEEZED ? 0 : this.#channelCost(word, text, match, limit))
      if (cost < Infinity) this.#keep(new Candidate(text, [id], origins, distance, cost, prior))
    }
  }

  /** The cheapest way in which `meant` comes out as `typed`. */
  #channelCost(typed: string, meant: string, { origins, distance }: Match, limit: number): number {
    const { editCosts } = this.#model
    const byEar = origins & SAME_SOUND ? BY_EAR.cost + BY_EAR.perEdit * distance : Infinity
    const byEdits = Math.min(byEar, editCosts.of(typed, meant, distance, limit))
    const bare = withoutApostrophes(meant)
    if (bare === meant || bare === typed || typed.includes("'")) return byEdits
    return Math.min(byEdits, LOST_APOSTROPHE_COST + editCosts.of(typed, bare, distance, limit))
  }
}
