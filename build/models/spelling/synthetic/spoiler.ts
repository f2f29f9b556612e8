/** Gives a text its genre's errors, and labels them. */
import {
  casingOf,
  differByApostrophes,
  restyle,
  withoutApostrophes,
} from '../../../../functions/engine/spelling/casing.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { LabelledText } from '../../../sources/labelled.ts'
import type { Random } from '../../../support/random.ts'
import { BARE_CLITIC_RATE } from '../pack/confusions.ts'
import type { Draft } from './draft.ts'
import type { Genre } from './genres.ts'
import type { Materials } from './materials.ts'
import { stretch } from './typos.ts'

/** Writers differ: a text's error rates are the genre's, times one of these. They average 1. */
// biome-ignore format: a table
const CARELESSNESS = [[0.3, 0.6], [1.3, 0.32], [5, 0.08]] as const
// biome-ignore format: a table
const EDIT_COUNTS = { misspelling: [[1, 0.76], [2, 0.2], [3, 0.04]], slip: [[1, 0.93], [2, 0.07]] } as const
/** The share of misspellings that are real ones rather than made up. */
const ATTESTED_SHARE = 0.55
const USUAL_WORD_LENGTH = 4.5
/** After one lost space. */
const NEXT_SPACE_LOST = 0.15
/** People take more care over a word that they give a capital. */
const CARE_WITH_NAMES = 0.5
/** How much likelier a compound is to be typed apart than another word. */
const COMPOUND_BOOST = 25
/** By its length, how common a word must be to count as part of a compound. */
const LOWEST_PART_LOG_PROB = [0, 0, -6, -9.5, -12]
/** Contractions are commoner than this. */
const POSSESSIVE_LOG_PROB = -9.8

export class Spoiler {
  readonly #materials: Materials
  readonly #random: Random

  constructor(materials: Materials, random: Random) {
    this.#materials = materials
    this.#random = random
  }

  spoil({ lead, pieces }: Draft, genre: Genre): LabelledText {
    const random = this.#random
    const carelessness = random.weighted(CARELESSNESS)
    const labelled: LabelledText = { text: lead, edits: [], ignore: [] }
    for (let at = 0; at < pieces.length; at++) {
      let meant = pieces[at].word
      const care = at > 0 && casingOf(meant) === 'capital' && meant.length > 4 ? CARE_WITH_NAMES : 1
      let typed = meant && this.#mistype(meant, genre, carelessness * care)
      if (typed === meant) {
        let lossRate = genre.lostSpaces * carelessness
        for (; pieces[at].gap === ' ' && pieces[at + 1]?.word && random.chance(lossRate); lossRate = NEXT_SPACE_LOST) {
          meant += ` ${pieces[++at].word}`
        }
        if (meant !== typed) typed = meant.replaceAll(' ', '')
      }
      const start = labelled.text.length
      const isCustom =
        withoutApostrophes(keyOf(meant)) === keyOf(typed) &&
        this.#materials.logProbOf(meant) < POSSESSIVE_LOG_PROB &&
        random.chance(genre.bareByCustom)
      if (keyOf(typed) !== keyOf(meant) && !isCustom)
        labelled.edits.push({ start, end: start + typed.length, replacement: meant })
      labelled.text += typed + pieces[at].gap
    }
    return labelled
  }

  #mistype(word: string, genre: Genre, carelessness: number): string {
    const key = keyOf(word)
    const typed = this.#confuse(key, genre, carelessness) ?? this.#misspell(key, genre, carelessness)
    return typed ? restyle(typed, word, "'") : word
  }

  #confuse(key: string, genre: Genre, carelessness: number): string | undefined {
    const possessive = this.#materials.speller.lexicon.cliticLength(key) > 0
    const bare = possessive ? [{ typed: withoutApostrophes(key), rate: BARE_CLITIC_RATE }] : []
    const confusions = this.#materials.confusions.get(key) ?? bare
    return confusions.find(({ typed, rate }) => {
      const scale = differByApostrophes(typed, key) ? genre.apostrophes : genre.confusions
      return this.#random.chance(Math.min(0.9, rate * scale * carelessness))
    })?.typed
  }

  #misspell(key: string, genre: Genre, carelessness: number): string | undefined {
    const random = this.#random
    const { attested, misspeller, slipper } = this.#materials
    if (key.length < 2) return undefined
    const happens = (rate: number) => random.chance(Math.min(0.8, rate * carelessness))
    // Longer words go wrong more often, above all by ignorance.
    const size = key.length / USUAL_WORD_LENGTH
    const known = attested.get(key)
    if (known && happens(genre.misspellings * ATTESTED_SHARE * known.perUse)) return random.pick(known.typed)
    if (happens(genre.misspellings * (1 - ATTESTED_SHARE) * 0.7 * size ** 2.5)) {
      return misspeller.misspell(key, key.length > 4 ? random.weighted(EDIT_COUNTS.misspelling) : 1, random)
    }
    if (happens(genre.slips * size ** 1.3)) return slipper.misspell(key, random.weighted(EDIT_COUNTS.slip), random)
    if (happens(genre.elongations) && !key.includes("'")) return stretch(key, random)
    return key.length > 4 && happens(genre.straySpaces * COMPOUND_BOOST) ? this.#breakUp(key) : undefined
  }

  /** A compound always, and another word sometimes. */
  #breakUp(key: string): string | undefined {
    const random = this.#random
    const cut = 2 + random.below(key.length - 3)
    const cuts = Array.from({ length: key.length - 3 }, (_, at) => [key.slice(0, at + 2), key.slice(at + 2)])
    const compound = cuts.find((parts) =>
      parts.every((part) => this.#materials.logProbOf(part) > LOWEST_PART_LOG_PROB[Math.min(part.length, 4)]),
    )
    if (compound) return compound.join(' ')
    return random.chance(1 / COMPOUND_BOOST) ? `${key.slice(0, cut)} ${key.slice(cut)}` : undefined
  }
}
