/** The kinds of text that the ranker is fitted for. The rates are per word, and are estimates. */

export interface Genre {
  name: string
  /** Its part of the synthetic texts, and of the loss. */
  share: number
  /** Texts are made from the corrected labelled texts or from the plain ones; this is the chance of a plain one. */
  plain: number
  /** The chances that a text is reduced to one clause, or to keywords. */
  clauses: number
  keywords: number
  lowerCase: number
  upperCase: number
  /** The chance that a text loses its last stop. */
  unpunctuated: number
  /** The chance of a handle, and again of a hashtag or link. */
  social: number
  /** The chance that a name has its capital. */
  capitalNames: number
  /** The chance that a possessive without its apostrophe is the genre's convention, and no error. */
  bareByCustom: number
  slang: number
  foreign: number
  /** Of content words: the chance to become a rare word that some list has, or one that none has. */
  seenStrangers: number
  unseenStrangers: number
  /** By ignorance, as learners misspell. */
  misspellings: number
  /** By the fingers. */
  slips: number
  /** Times the recipe's rates for words that differ by an apostrophe, and for the other confusions. */
  apostrophes: number
  confusions: number
  lostSpaces: number
  straySpaces: number
  elongations: number
}

const PLAIN = {
  plain: 0,
  clauses: 0,
  keywords: 0,
  lowerCase: 0,
  upperCase: 0,
  unpunctuated: 0,
  social: 0,
  capitalNames: 0,
  bareByCustom: 0,
  slang: 0,
  foreign: 0,
  seenStrangers: 0,
  unseenStrangers: 0,
  elongations: 0,
}

// biome-ignore format: a line for each sort of rate
export const GENRES: Genre[] = [
  {
    ...PLAIN, name: 'web', share: 0.25, capitalNames: 0.9,
    seenStrangers: 0.012, unseenStrangers: 0.008,
    misspellings: 0.0013, slips: 0.0008, apostrophes: 0.8, confusions: 0.8, lostSpaces: 0.0002, straySpaces: 0.0003,
    elongations: 0.0001,
  },
  {
    ...PLAIN, name: 'essays', share: 0.12, capitalNames: 0.85, lowerCase: 0.1,
    seenStrangers: 0.003, unseenStrangers: 0.002,
    misspellings: 0.04, slips: 0.01, apostrophes: 0.6, confusions: 3, lostSpaces: 0.0008, straySpaces: 0.0003,
  },
  {
    ...PLAIN, name: 'requests', share: 0.13, plain: 1,
    seenStrangers: 0.01, unseenStrangers: 0.004,
    misspellings: 0.0005, slips: 0.0005, apostrophes: 1.5, confusions: 1, lostSpaces: 0.0001, straySpaces: 0.0001,
  },
  {
    ...PLAIN, name: 'chat', share: 0.1, capitalNames: 0.3, plain: 0.6, clauses: 0.8, lowerCase: 0.3, upperCase: 0.03, unpunctuated: 0.6,
    social: 0.03, slang: 0.02, foreign: 0.002, seenStrangers: 0.02, unseenStrangers: 0.015,
    misspellings: 0.015, slips: 0.025, apostrophes: 3, confusions: 3, lostSpaces: 0.004, straySpaces: 0.0012,
    elongations: 0.005,
  },
  {
    ...PLAIN, name: 'posts', share: 0.22, capitalNames: 0.6, plain: 0.2, clauses: 0.7, lowerCase: 0.35, upperCase: 0.05, unpunctuated: 0.6,
    social: 0.55, slang: 0.06, foreign: 0.008, seenStrangers: 0.12, unseenStrangers: 0.16,
    misspellings: 0.001, slips: 0.0015, apostrophes: 2.5, confusions: 0.1, lostSpaces: 0.0015, straySpaces: 0.0005,
    elongations: 0.004,
  },
  {
    ...PLAIN, name: 'queries', share: 0.18, plain: 0.3, clauses: 1, keywords: 0.85, lowerCase: 1, unpunctuated: 1,
    bareByCustom: 0.7, foreign: 0.002, seenStrangers: 0.16, unseenStrangers: 0.025,
    misspellings: 0.012, slips: 0.01, apostrophes: 1, confusions: 1, lostSpaces: 0.004, straySpaces: 0.005,
  },
]
