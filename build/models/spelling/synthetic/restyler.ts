/** Rewrites a clean text in a style's manner, with its slang, names and habits, but with no errors yet. */
import { FUNCTION_WORD_LOG_PROB } from '../../../../functions/engine/ngrams/language-model.ts'
import { INFORMAL, LEVEL } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import { capitalise, casingOf, restyle } from '../../../../functions/engine/text/casing.ts'
import { keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { Random } from '../../../support/random.ts'
import type { Draft, Piece } from './draft.ts'
import type { NovelWords } from './novel-words.ts'
import type { Style } from './styles.ts'

/** A rarer word than this is one that a name or a term could stand in for. */
const CONTENT_WORD_LOG_PROB = -8.5
/** For each word of a post: slang before it, and a run of words from another language. */
const IN_POSTS = { slang: 0.05, foreign: 0.008 }
/** For each text or word that could have it. */
const CHANCES = {
  handle: 0.6,
  tag: 0.5,
  shouting: 0.05,
  fullName: 0.06,
  slash: 0.03,
  unspacedStop: 0.02,
  keywords: 0.85,
  secondPhrase: 0.5,
}
const MOST_KEYWORDS = 6
/** Commoner words are verbs and the like, which searchers leave out. */
const KEYWORD_LOG_PROB = -7
/** A model that knows a whole frequency list and its language's inflections meets fewer new words. */
const JUDGED_NOVELTY = 0.25

export function logProbOf({ lexicon, ngrams }: SpellingModel, word: string): number {
  const id = lexicon.idOf(keyOf(word))
  return id === NOT_FOUND ? -Infinity : ngrams.unigram(id)
}

export class Restyler {
  readonly #model: SpellingModel
  readonly #novel: NovelWords
  readonly #foreign: string[]
  readonly #slang: string[] = []
  readonly #random: Random

  constructor(model: SpellingModel, novel: NovelWords, foreign: string[], random: Random) {
    this.#model = model
    this.#novel = novel
    this.#foreign = foreign
    this.#random = random
    const { lexicon } = model
    for (let id = 0; id < lexicon.size; id++) if (lexicon.traitsAt(id) & INFORMAL) this.#slang.push(lexicon.at(id))
  }

  restyle([lead, ...all]: Draft, style: Style): Draft {
    const random = this.#random
    const isKeywords = style.name === 'query' && random.chance(CHANCES.keywords)
    const pieces = (isKeywords ? this.#keywordsOf(all) : all).flatMap((piece, at) => this.#vary(piece, at, style))
    for (const [at, piece] of pieces.slice(0, -1).entries()) {
      const areContent = [piece, pieces[at + 1]].every(
        ({ word }) => logProbOf(this.#model, word) < FUNCTION_WORD_LOG_PROB,
      )
      if (piece.gap === ', ' && areContent && random.chance(10 * CHANCES.slash)) piece.gap = '/'
      if (piece.gap === '. ' && random.chance(CHANCES.unspacedStop)) piece.gap = '.'
    }
    if (pieces.length > 0 && random.chance(style.casualness)) pieces[pieces.length - 1].gap = ''
    if (random.chance(style.casualness)) {
      const isShouting = style.name !== 'query' && random.chance(CHANCES.shouting)
      for (const piece of pieces) piece.word = isShouting ? piece.word.toUpperCase() : piece.word.toLowerCase()
    }

    const isPost = style.name === 'post'
    if (isPost && random.chance(CHANCES.tag))
      pieces.push({ word: '', gap: random.pick([' #tag', ' https://example.com/a']) })
    const handle = isPost && random.chance(CHANCES.handle) ? '@someone ' : ''
    return [{ word: '', gap: handle + (isKeywords ? '' : lead.gap) }, ...pieces]
  }

  /** One or two runs of content words, which are mostly noun phrases, with the odd function word between them. */
  #keywordsOf(pieces: Piece[]): Piece[] {
    const random = this.#random
    const runs: [start: number, end: number][] = []
    pieces.forEach(({ word }, at) => {
      if (logProbOf(this.#model, word) > KEYWORD_LOG_PROB) return
      const last = runs.at(-1)
      if (last?.[1] === at && pieces[at - 1].gap.length === 1) last[1]++
      else runs.push([at, at + 1])
    })
    if (runs.length === 0) return []
    const index = random.weighted(runs.map(([start, end], place) => [place, (end - start) ** 3] as const))
    const [run, next = runs[index - 1]] = runs.slice(index)
    const goesOn = next !== undefined && (run[1] - run[0] === 1 || random.chance(CHANCES.secondPhrase))
    const isLinked = goesOn && next[0] === run[1] + 1 && random.chance(CHANCES.secondPhrase)
    const kept = [...pieces.slice(run[0], run[1] + Number(isLinked)), ...(goesOn ? pieces.slice(...next) : [])]
    return kept.slice(0, MOST_KEYWORDS).map(({ word }) => ({ word, gap: ' ' }))
  }

  /** A copy of the piece, or the pieces that take its place. */
  #vary({ word, gap }: Piece, at: number, style: Style): Piece[] {
    const random = this.#random
    const novel = (words: string[], last = ' ') =>
      words.map((word, place) => ({ word, gap: place === words.length - 1 ? last : ' ', isNovel: true }))
    if (style.name === 'post' && this.#slang.length > 0 && random.chance(IN_POSTS.slang))
      return [...novel([random.pick(this.#slang)]), { word, gap }]
    if (style.name === 'post' && this.#foreign.length > 0 && random.chance(IN_POSTS.foreign)) {
      const foreignWord = () => (random.chance(0.5) ? random.pick(this.#foreign) : this.#novel.madeUp())
      return [...novel(Array.from({ length: 1 + random.below(5) }, foreignWord)), { word, gap }]
    }
    if (logProbOf(this.#model, word) > CONTENT_WORD_LOG_PROB) return [{ word, gap }]

    const isInDictionary = (key: string) => LEVEL.of(this.#model.lexicon.traitsOf(key)) > 0
    const isName = casingOf(word) === 'capital' && !isInDictionary(keyOf(word))
    if (isName && random.chance(CHANCES.fullName * (at === 0 ? 3 : 1))) return novel(this.#novel.fullName(), gap)
    if (!random.chance(style.novelty * (this.#model.orthography ? JUDGED_NOVELTY : 1))) return [{ word, gap }]
    const other = this.#novel.any()
    return novel([!isInDictionary(other) && random.chance(0.5) ? capitalise(other) : restyle(other, word, "'")], gap)
  }
}
