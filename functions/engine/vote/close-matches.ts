/**
 * Python's `difflib.get_close_matches`, from an index. A word's length, the letters that it shares with the query and
 * their longest common subsequence each bound its ratio. The ratio itself is computed only where all three allow a match.
 */

import { bucketByLength, type LengthBucket, Query, type WordList } from './length-buckets.ts'
import { codePointsOf, ratio, ratioOf } from './ratio.ts'

/** The candidates of the embedding vote. */
const MATCHES = 7
/** Python's default. */
const CUTOFF = 0.6

interface Match {
  word: string
  points: number[]
  ratio: number
}

/** Python takes the largest `(ratio, word)` tuples, so among equals the word that sorts last comes first. */
function compareMatches(a: Match, b: Match): number {
  if (a.ratio !== b.ratio) return b.ratio - a.ratio
  const at = a.points.findIndex((point, at) => point !== b.points[at])
  return at < 0 ? b.points.length - a.points.length : (b.points[at] ?? -1) - a.points[at]
}

export class CloseMatches {
  readonly #words: WordList
  readonly #buckets: LengthBucket[]

  constructor(words: WordList) {
    this.#words = words
    this.#buckets = bucketByLength(words)
  }

  /** The same as `get_close_matches(word, words, n=7)`, for a word that is not empty. */
  of(word: string): string[] {
    const points = codePointsOf(word)
    const query = new Query(points)
    const best: Match[] = []
    const threshold = () => best[MATCHES - 1]?.ratio ?? CUTOFF
    const ratioAtMost = ({ length }: LengthBucket) => ratioOf(Math.min(length, points.length), length + points.length)

    for (const bucket of this.#buckets.toSorted((a, b) => ratioAtMost(b) - ratioAtMost(a))) {
      if (ratioAtMost(bucket) < threshold()) break
      let needed = 1
      const lettersNeeded = () => {
        while (ratioOf(needed, bucket.length + points.length) < threshold()) needed++
        return needed
      }
      bucket.search(query, lettersNeeded(), (id) => {
        const match = this.#measure(id, points)
        if (match.ratio >= threshold()) {
          best.push(match)
          best.sort(compareMatches).splice(MATCHES)
        }
        return lettersNeeded()
      })
    }
    return best.map((match) => match.word)
  }

  #measure(id: number, typed: number[]): Match {
    const word = this.#words.at(id)
    const points = codePointsOf(word)
    return { word, points, ratio: ratio(points, typed) }
  }
}
