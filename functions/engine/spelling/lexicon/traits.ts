/** What the word lists say about a word, in 16 bits. A word that no list has seen has the traits 0. */
import { BitField } from '../../structures/bit-field.ts'

export const NAME = 1 << 0
/** Slang and interjections, which are left as they are. */
export const INFORMAL = 1 << 1
/** Common in another language. */
export const FOREIGN = 1 << 2
export const OBSCENE = 1 << 3
/** Never taken for a slip, as one region's spelling or a unit might be. */
export const FIXED = 1 << 15
export const FLAGS = NAME | INFORMAL | FOREIGN | OBSCENE | FIXED

/** The first dictionary that has the word, from 1 for the commonest words. In each field, 0 means "not listed". */
export const LEVEL = new BitField(4, 3)
/** The band of its rank in a large, uncleaned vocabulary of writing. */
export const WRITTEN = new BitField(7, 4)
/** The same for speech. */
export const SPOKEN = new BitField(11, 4)

/** The traits of a word that is in no list, but is formed by the language's rules. */
export const WELL_FORMED = LEVEL.set(0, LEVEL.max)

/** So fifteen bands reach a rank of 360,000, about the size of the largest vocabularies. */
const FIRST_BAND_RANKS = 2000
const BAND_RATIO = 1.45

export const bandOfRank = (rank: number) =>
  1 + Math.max(0, Math.ceil(Math.log(rank / FIRST_BAND_RANKS) / Math.log(BAND_RATIO)))

/** The natural logarithm of the highest rank in a band. */
const logRankOfBand = (band: number) => Math.log(FIRST_BAND_RANKS) + (band - 1) * Math.log(BAND_RATIO)

export const isAccepted = (traits: number) => LEVEL.of(traits) > 0 || (traits & (NAME | INFORMAL)) !== 0

/** A word that is rare enough to need this estimate lies between these. */
const RARE_LOG_PROBS = { highest: -13, lowest: -19 }

/** By Zipf's law, with the steeper tail that real vocabularies have. */
export const logProbOfTraits = (traits: number) =>
  WRITTEN.of(traits) > 0
    ? Math.min(RARE_LOG_PROBS.highest, 1 - 1.45 * logRankOfBand(WRITTEN.of(traits)))
    : RARE_LOG_PROBS.lowest
