import {
  type Collocation,
  collocationsFormat,
  MAX_COUNT,
  SCORE_STEPS,
} from '../../../functions/engine/relevance/collocations.ts'
import { power } from '../../../functions/engine/structures/power.ts'
import { packStringList } from '../../../functions/engine/structures/string-table.ts'
import { forEachContextRow } from '../../counts/cooccurrences.ts'
import type { Corpus } from '../../counts/corpus.ts'
import type { RelevanceSection } from '../../recipes/sections/relevance.ts'
import type { Advance } from '../../support/progress.ts'

/** More than a reader looks through. Weaker ones are mostly chance. */
const MAX_PER_WORD = 25
/** Two words must meet this many times as often as they would by chance. */
const MIN_LIFT = 2

/** Rychlý's scale for Dice's coefficient. Unlike mutual information, it means the same in a corpus of any size. */
const LOG_DICE_MAX = 14
const logDice = (dice: number) => LOG_DICE_MAX + Math.log2(Math.min(dice, 1))
const diceOf = (score: number) => power(2, score - LOG_DICE_MAX)

const strongest = (collocations: Collocation[]) => collocations.sort((a, b) => b.score - a.score).slice(0, MAX_PER_WORD)

/** Each word's collocations in the corpus. Two words that stand `d` apart add 1/d to their score. */
export function findCollocations(
  corpus: Corpus,
  mayCollocate: (word: string) => boolean,
  { window, minCount }: RelevanceSection,
  advance: Advance,
): Map<string, Collocation[]> {
  const { words, counts, tokens } = corpus
  const isNeighbour = Uint8Array.from(words, (word) => (mayCollocate(word) ? 1 : 0))
  const found = new Map<string, Collocation[]>()
  let tokensDone = 0
  forEachContextRow(corpus, { window, isNeighbour }, (word, row, isShared) => {
    const collocations: Collocation[] = []
    for (const other of row.columns) {
      const count = row.counts[other]
      const byChance = (2 * window * counts[word] * counts[other]) / tokens
      if (other === word || count < minCount || !isShared(other) || count < MIN_LIFT * byChance) continue
      const score = logDice((2 * row.nearness[other]) / (counts[word] + counts[other]))
      if (score > 0) collocations.push({ word: words[other], score, count })
    }
    found.set(words[word], strongest(collocations))
    tokensDone += counts[word]
    advance(tokensDone / tokens)
  })
  return found
}

/** One word's collocations in two corpora. `ownWeight` is the share of its uses that the first accounts for. */
export function blendCollocations(own: Collocation[], inherited: Collocation[], ownWeight: number): Collocation[] {
  if (own.length === 0 || inherited.length === 0) return [...own, ...inherited]
  const sums = new Map<string, { dice: number; count: number }>()
  const add = (collocations: Collocation[], weight: number) => {
    for (const { word, score, count } of collocations) {
      const sum = sums.get(word) ?? { dice: 0, count: 0 }
      sums.set(word, { dice: sum.dice + weight * diceOf(score), count: sum.count + count })
    }
  }
  add(own, ownWeight)
  add(inherited, 1 - ownWeight)
  const blended = Array.from(sums, ([word, { dice, count }]) => ({ word, score: logDice(dice), count }))
  return strongest(blended.filter(({ score }) => score > 0))
}

/** Cuts the longest lists to one length, so that `limit` collocations or fewer are left in all. */
function cutToFit(lists: Collocation[][], limit: number): Collocation[][] {
  let length = MAX_PER_WORD
  while (lists.reduce((sum, list) => sum + Math.min(list.length, length), 0) > limit) length--
  return lists.map((list) => list.slice(0, length))
}

/** `lists` has the collocations of each word in `ids`, in the same order. */
export function packCollocations(lists: Collocation[][], ids: Map<string, number>, withheld: string[], limit: number) {
  const kept = cutToFit(lists, limit)
  const starts = new Uint32Array(kept.length + 1)
  for (const [id, list] of kept.entries()) starts[id + 1] = starts[id] + list.length
  const all = kept.flat()
  return collocationsFormat.encode({
    starts,
    collocates: new Uint16Array(all.flatMap(({ word }) => ids.get(word) ?? [])),
    scores: Uint8Array.from(all, ({ score }) => Math.round(score * SCORE_STEPS)),
    counts: Uint16Array.from(all, ({ count }) => Math.min(count, MAX_COUNT)),
    withheld: packStringList(withheld),
  })
}
