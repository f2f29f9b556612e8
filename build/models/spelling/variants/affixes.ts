/** Finds a language's prefixes, suffixes and clitics from its vocabulary alone. */
import {
  type AffixList,
  SHORTEST_STEM,
  splitsOf,
  type WordEnd,
} from '../../../../functions/engine/spelling/variants/affixes.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import { sum } from '../../../support/arithmetic.ts'

/** With fewer stems, a piece is not a pattern. */
const FEWEST_STEMS = 5
/** A productive piece joins this many times as many stems as chance would give it. Mere letters join about half as many. */
const LEAST_LIFT = 1.2
/** The surplus must also be this many standard deviations, since thousands of pieces are tested. */
const LEAST_DEVIATIONS = 2
/** If more stems than this are words, the affixes themselves have raised the share. Only the shortest can by chance. */
const HIGHEST_CHANCE = 0.5
/** Clitics are function words, which are at least this share of a text. */
const LEAST_CLITIC_SHARE = 1e-4
/**
 * Nearly every letter is a common word, and writers often add a mere sound to the end of a word. So a last letter is a
 * clitic only if it is also written apart from this share of its stems. An added sound reaches about half that.
 */
const LEAST_SHARE_APART = 0.1

/**
 * Taking a true affix off a word leaves another word far more often than taking off any letters does. Rare words count
 * too, because they are where a productive affix shows most.
 */
function findAt(end: WordEnd, { words, counts, rare }: Corpus): AffixList {
  const idOf = new Map(words.map((word, id) => [word, id]))
  const forEachSplit = (spellings: Iterable<string>, visit: (piece: string, stem: string) => void) => {
    for (const word of spellings) {
      for (const { piece, stem, isRepeat } of splitsOf(word, end, SHORTEST_STEM)) if (!isRepeat) visit(piece, stem)
    }
  }

  // A piece enters the model, so it must be a word of the model or part of one, and never of rare words alone.
  const pieces = new Map(words.map((word) => [word, { stems: 0, byChance: 0 }]))
  forEachSplit(words, (piece) => pieces.set(piece, { stems: 0, byChance: 0 }))

  const spellings = [...words, ...rare.keys()]
  const byStemLength: { stems: number; words: number }[] = []
  forEachSplit(spellings, (_, stem) => {
    byStemLength[stem.length] ??= { stems: 0, words: 0 }
    byStemLength[stem.length].stems++
    if (idOf.has(stem)) byStemLength[stem.length].words++
  })
  forEachSplit(spellings, (piece, stem) => {
    const tally = pieces.get(piece)
    if (!tally) return
    if (idOf.has(stem)) tally.stems++
    const { words, stems } = byStemLength[stem.length]
    tally.byChance += Math.min(words / stems, stem.length > SHORTEST_STEM ? HIGHEST_CHANCE : 1)
  })

  const list: AffixList = { productive: [], clitics: [] }
  const leastCliticCount = LEAST_CLITIC_SHARE * sum(counts)
  for (const [piece, { stems, byChance }] of pieces) {
    if (stems < FEWEST_STEMS) continue
    if (stems > LEAST_LIFT * byChance + LEAST_DEVIATIONS * Math.sqrt(byChance)) list.productive.push(piece)
    else if (piece.length === 1 && counts[idOf.get(piece) ?? -1] >= leastCliticCount) list.clitics.push(piece)
  }
  return list
}

/** Those of `letters` that also follow, as words of their own, enough of the stems that they are joined to. */
function writtenApart({ words, rare, blocks }: Corpus, letters: string[]): string[] {
  const known = new Set(words)
  const wordsBefore = letters.map(() => new Set<string>())
  const wordsBeforeById = words.map((word) => wordsBefore[letters.indexOf(word)])
  for (const block of blocks()) {
    for (let at = 1; at < block.length; at++) {
      if (block[at] >= 0 && block[at - 1] >= 0) wordsBeforeById[block[at]]?.add(words[block[at - 1]])
    }
  }
  return letters.filter((letter, at) => {
    const stems = words.filter(
      (stem) =>
        stem.length >= SHORTEST_STEM && !stem.endsWith(letter) && (known.has(stem + letter) || rare.has(stem + letter)),
    )
    const apart = stems.filter((stem) => wordsBefore[at].has(stem))
    return apart.length >= Math.max(FEWEST_STEMS, LEAST_SHARE_APART * stems.length)
  })
}

export function findAffixes(corpus: Corpus): Record<WordEnd, AffixList> {
  const { productive, clitics } = findAt('suffixes', corpus)
  return {
    prefixes: findAt('prefixes', corpus),
    suffixes: { productive, clitics: writtenApart(corpus, clitics) },
  }
}
