/**
 * Python's `difflib.get_close_matches`, from an index. A word's ratio cannot pass what its length, the letters that it
 * shares and its longest common subsequence allow, so few words are looked at and fewer are measured.
 */
import { codePointsOf, ratio, ratioOf } from './ratio.ts'
import { Probe, type Shelf, shelve, type Vocabulary } from './shelves.ts'

const MATCHES = 7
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
  readonly #vocabulary: Vocabulary
  readonly #shelves: Shelf[]

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary
    this.#shelves = shelve(vocabulary)
  }

  /** The same as `get_close_matches(word, vocabulary, n=7)`, for a word that is not empty. */
  of(word: string): string[] {
    const points = codePointsOf(word)
    const probe = new Probe(points)
    const best: Match[] = []
    const floor = () => best[MATCHES - 1]?.ratio ?? CUTOFF
    const ratioAtMost = ({ length }: Shelf) => ratioOf(Math.min(length, points.length), length + points.length)

    for (const shelf of this.#shelves.toSorted((a, b) => ratioAtMost(b) - ratioAtMost(a))) {
      if (ratioAtMost(shelf) < floor()) break
      let needed = 1
      const lettersNeeded = () => {
        while (ratioOf(needed, shelf.length + points.length) < floor()) needed++
        return needed
      }
      shelf.search(probe, lettersNeeded(), (id) => {
        const match = this.#measure(id, points)
        if (match.ratio >= floor()) {
          best.push(match)
          best.sort(compareMatches).splice(MATCHES)
        }
        return lettersNeeded()
      })
    }
    return best.map((match) => match.word)
  }

  #measure(id: number, typed: number[]): Match {
    const word = this.#vocabulary.at(id)
    const points = codePointsOf(word)
    return { word, points, ratio: ratio(points, typed) }
  }
}
