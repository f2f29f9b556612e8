/** Derived words and phrases have no frequency rank, and count as rare words. */
export const RARE_RANK = 100_000
/** The word of this rank counts for half of what a rare word does. */
const HALF_WEIGHT_RANK = 150

/** How much a word says about its text, from 0 to 1: smooth inverse frequency, under Zipf's law. */
export const weightOf = (rank: number, halfWeightRank = HALF_WEIGHT_RANK) => (rank + 1) / (rank + 1 + halfWeightRank)
