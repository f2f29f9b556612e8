/** Keeps a correction from changing a prefix, suffix or clitic, which may be the word's negation, number or owner. */
import { isSubsequence, squeeze } from '../../text/letters.ts'
import { alignmentCost } from './alignment.ts'
import { abbreviates, skeletonOf } from './skeleton.ts'

/** The pieces that a corpus's words have at one end. */
export interface AffixList {
  /** Those that join far more stems than chance would have them. */
  productive: string[]
  /** Single letters that are common words, and are joined to some stems, though no more than by chance. */
  clitics: string[]
}

/** No learned or searched correction removes more letters than this. */
const LONGEST_AFFIX = 6
/** Nearly any letter or two is a word in a large corpus, so a shorter stem is no sign that a word has two parts. */
export const SHORTEST_STEM = 3

const STRETCHED_RUNS = /(.)\1{2,}/gu

export type WordEnd = 'prefixes' | 'suffixes'

interface Split {
  piece: string
  stem: string
  /** Whether the piece only repeats the stem's nearest letter, as an elongation does. */
  isRepeat: boolean
}

/** Each way to cut a word into a piece at one end and a stem of at least `shortestStem` letters. */
export function splitsOf(word: string, end: WordEnd, shortestStem: number): Split[] {
  const splits: Split[] = []
  for (let length = 1; length <= Math.min(LONGEST_AFFIX, word.length - shortestStem); length++) {
    const [piece, stem, nearest] =
      end === 'prefixes'
        ? [word.slice(0, length), word.slice(length), word[length]]
        : [word.slice(-length), word.slice(0, -length), word[word.length - length - 1]]
    splits.push({ piece, stem, isRepeat: piece === nearest.repeat(length) })
  }
  return splits
}

/** The affixes of one end of a word. */
class EndAffixes {
  readonly #end: WordEnd
  readonly #productive: Set<string>
  readonly #clitics: Set<string>
  readonly #vowels: string

  constructor(end: WordEnd, { productive, clitics }: AffixList, vowels: string) {
    this.#end = end
    this.#productive = new Set(productive)
    this.#clitics = new Set(clitics)
    this.#vowels = vowels
  }

  differ(typed: string, meant: string): boolean {
    const splits = splitsOf(typed, this.#end, 1)
    const isNew = ({ piece, stem }: Split) =>
      this.#productive.has(piece) &&
      (stem === typed || splits.some((own) => own.stem === stem && this.#isOtherAffix(own.piece, piece)))
    return (
      splits.some((split) => this.#isRemoved(split, typed, meant)) ||
      splitsOf(meant, this.#end, SHORTEST_STEM).some(isNew)
    )
  }

  /** The surer it is that a piece is an affix, the less like `meant` its stem need be. */
  #isRemoved({ piece, stem, isRepeat }: Split, typed: string, meant: string): boolean {
    const isInPlace = this.#end === 'prefixes' ? meant.startsWith(piece) : meant.endsWith(piece)
    const isGone = !isInPlace && !isSubsequence(typed, meant)
    if (this.#productive.has(piece)) {
      const costOf = (spelling: string) => alignmentCost([...meant], [...spelling])
      return stem === meant || (isGone && costOf(stem) < costOf(typed))
    }
    if (isRepeat) return false
    if (this.#clitics.has(piece)) return stem === meant || (isGone && abbreviates(squeeze(stem), meant))
    // A respelling adds one sound at most, so two different letters count as a piece with no other evidence.
    return stem === meant && squeeze(piece).length > 1
  }

  /** Two spellings of one affix, such as a full and a shortened one, have the same first consonant. */
  #isOtherAffix(piece: string, affix: string): boolean {
    return this.#productive.has(piece) && skeletonOf(piece, this.#vowels)[0] !== skeletonOf(affix, this.#vowels)[0]
  }
}

export class Affixes {
  readonly #ends: EndAffixes[]

  constructor({ prefixes, suffixes, vowels }: Record<WordEnd, AffixList> & { vowels: string }) {
    this.#ends = [new EndAffixes('prefixes', prefixes, vowels), new EndAffixes('suffixes', suffixes, vowels)]
  }

  /** Whether `meant` is `typed` with an affix removed, exchanged or added. Respelling an affix is none of these. */
  differ(typed: string, meant: string): boolean {
    // A stretched letter stands for one or two, and is never an affix.
    const [single, double] = ['$1', '$1$1'].map((run) => typed.replace(STRETCHED_RUNS, run))
    return single !== meant && double !== meant && this.#ends.some((end) => end.differ(single, meant))
  }
}
