/** Rewrites a clean text in a genre's manner, with its slang, names and habits, but with no errors yet. */
import { FUNCTION_WORD_LOG_PROB } from '../../../../functions/engine/ngrams/language-model.ts'
import { capitalise, restyle } from '../../../../functions/engine/spelling/casing.ts'
import { LEVEL } from '../../../../functions/engine/spelling/traits.ts'
import type { Random } from '../../../support/random.ts'
import type { Draft, Piece } from './draft.ts'
import type { Genre } from './genres.ts'
import type { Materials } from './materials.ts'

const CONTENT_WORD_LOG_PROB = -8.5
const MOST_KEYWORDS = 5
const LINKED_KEYWORDS = 0.4
const CLAUSE_END = /[,;:.!?] /

export class Rewriter {
  readonly #materials: Materials
  readonly #random: Random

  constructor(materials: Materials, random: Random) {
    this.#materials = materials
    this.#random = random
  }

  /** `isNovel` says that it has a word that the clean text lacked. */
  rewrite(draft: Draft, genre: Genre): Draft & { isNovel: boolean } {
    const random = this.#random
    const isKeywords = random.chance(genre.keywords)
    const kept = isKeywords
      ? this.#keywordsOf(draft.pieces)
      : random.chance(genre.clauses)
        ? this.#clauseOf(draft.pieces)
        : draft.pieces
    let isNovel = false
    let pieces = kept.flatMap((piece) => {
      const written = this.#vary(piece, genre)
      isNovel ||= written[0] !== piece
      return written
    })
    if (pieces.length > 0 && (kept.length < draft.pieces.length || random.chance(genre.unpunctuated))) {
      pieces = pieces.with(-1, { word: pieces[pieces.length - 1].word, gap: '' })
    }
    if (random.chance(genre.lowerCase)) pieces = pieces.map(({ word, gap }) => ({ word: word.toLowerCase(), gap }))
    else if (random.chance(genre.upperCase)) pieces = pieces.map(({ word, gap }) => ({ word: word.toUpperCase(), gap }))
    if (random.chance(genre.social)) pieces.push({ word: '', gap: random.pick([' #tag', ' https://example.com/a']) })
    const handle = random.chance(genre.social) ? '@someone ' : ''
    return { lead: handle + (kept === draft.pieces ? draft.lead : ''), pieces, isNovel }
  }

  /** A few content words, with the odd function word between two of them. */
  #keywordsOf(pieces: Piece[]): Piece[] {
    const random = this.#random
    const isContent = pieces.map(({ word }) => this.#materials.logProbOf(word) < FUNCTION_WORD_LOG_PROB)
    const places = [...pieces.keys()].filter((at) => isContent[at])
    const length = 2 + random.below(MOST_KEYWORDS - 1)
    const start = random.below(Math.max(1, places.length - length + 1))
    return places.slice(start, start + length).flatMap((at, index) => {
      const isLinked = index > 0 && !isContent[at - 1] && isContent[at - 2] && random.chance(LINKED_KEYWORDS)
      return pieces.slice(isLinked ? at - 1 : at, at + 1).map(({ word }) => ({ word, gap: ' ' }))
    })
  }

  /** The words between two punctuation marks, since a text cut anywhere else would read as an error. */
  #clauseOf(pieces: Piece[]): Piece[] {
    const ends = pieces.flatMap(({ gap }, at) => (CLAUSE_END.test(gap) || at === pieces.length - 1 ? at + 1 : []))
    const clause = this.#random.below(ends.length)
    return pieces.slice(ends[clause - 1], ends[clause])
  }

  #vary(piece: Piece, genre: Genre): Piece[] {
    const random = this.#random
    const { strangers, slang, foreign } = this.#materials
    if (slang.length > 0 && random.chance(genre.slang)) return [{ word: random.pick(slang), gap: ' ' }, piece]
    if (foreign.length > 0 && random.chance(genre.foreign)) {
      const word = () => (random.chance(0.5) ? random.pick(foreign) : strangers.name(random))
      return [...Array.from({ length: 1 + random.below(5) }, () => ({ word: word(), gap: ' ' })), piece]
    }
    const draw = random.next()
    if (
      draw >= genre.seenStrangers + genre.unseenStrangers ||
      this.#materials.logProbOf(piece.word) > CONTENT_WORD_LOG_PROB
    ) {
      return [piece]
    }
    const stranger = draw < genre.seenStrangers ? strangers.seen(random) : strangers.unseen(random)
    const isName = LEVEL.of(this.#materials.speller.lexicon.traitsOf(stranger)) === 0
    const word = isName && random.chance(genre.capitalNames) ? capitalise(stranger) : restyle(stranger, piece.word, "'")
    return [{ word, gap: piece.gap }]
  }
}
