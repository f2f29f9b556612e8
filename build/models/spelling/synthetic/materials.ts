/** Gathers what synthetic texts are made from. */
import type { Speller } from '../../../../functions/engine/spelling/speller.ts'
import { INFORMAL, LEVEL } from '../../../../functions/engine/spelling/traits.ts'
import { NOT_FOUND } from '../../../../functions/engine/structures/string-table.ts'
import { isWord, keyOf } from '../../../../functions/engine/text/tokenize.ts'
import type { FittingData } from '../../../cli/fitting-data.ts'
import { countEdits } from '../../../counts/edits.ts'
import type { Confusion } from '../../../sources/confusions.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'
import { keyboardEdits } from '../pack/keyboard.ts'
import type { Draft } from './draft.ts'
import { Strangers } from './strangers.ts'
import { TypoMaker } from './typos.ts'

export interface Materials {
  speller: Speller
  logProbOf(word: string): number
  strangers: Strangers
  /** Real misspellings by the word meant, and how many there are for each use of that word in the clean texts. */
  attested: Map<string, { typed: string[]; perUse: number }>
  confusions: Map<string, Confusion[]>
  misspeller: TypoMaker
  slipper: TypoMaker
  slang: string[]
  foreign: string[]
}

/** Words above this are mostly misspellings that no list has. */
const SURE_SUSPICION = 0.65

function groupBy<Item>(items: Item[], keyOfItem: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) if (!groups.get(keyOfItem(item))?.push(item)) groups.set(keyOfItem(item), [item])
  return groups
}

function attestedIn(drafts: Draft[], pairs: Misspelling[]): Materials['attested'] {
  const words = drafts.flatMap(({ pieces }) => pieces)
  const uses = groupBy(words, ({ word }) => keyOf(word))
  const usable = pairs.filter(([, meant]) => uses.has(meant))
  return new Map(
    Array.from(
      groupBy(usable, ([, meant]) => meant),
      ([meant, group]) => {
        const perUse = group.length / usable.length / ((uses.get(meant)?.length ?? 0) / words.length)
        return [meant, { typed: group.map(([typed]) => typed), perUse }]
      },
    ),
  )
}

/** The words that may be offered, commonest first. */
export function offeredWords({ lexicon, model }: Speller): string[] {
  const ids = Array.from({ length: lexicon.size }, (_, id) => id).filter((id) => lexicon.isOffered(id))
  return ids.sort((a, b) => model.unigram(b) - model.unigram(a)).map((id) => lexicon.at(id))
}

export function gatherMaterials(speller: Speller, drafts: Draft[], { pairs, background }: FittingData): Materials {
  const { lexicon } = speller
  const offered = offeredWords(speller)
  const misspelt = new Set([...pairs, ...background.misspellings].map(([typed]) => typed))
  for (const { typed } of background.confusions) misspelt.add(typed)
  const written = background.writtenWords.filter(
    (word) => isWord(word) && !misspelt.has(word) && speller.suspicionOf(word) < SURE_SUSPICION,
  )
  const common = offered.filter((word) => LEVEL.of(lexicon.traitsOf(word)) > 0 && !word.includes("'"))
  const slips = keyboardEdits(background.keyboard, [...speller.words.alphabet.replace("'", '')])
  const misspeller = new TypoMaker(pairs.length > 0 ? countEdits(pairs) : slips)
  return {
    speller,
    logProbOf(word) {
      const id = lexicon.idOf(keyOf(word))
      return id === NOT_FOUND ? -Infinity : speller.model.unigram(id)
    },
    strangers: new Strangers(speller, { ranked: written.length > 0 ? written : offered, common, misspelt }, misspeller),
    attested: attestedIn(drafts, pairs),
    confusions: groupBy(background.confusions, ({ meant }) => meant),
    misspeller,
    slipper: new TypoMaker(slips),
    slang: Array.from({ length: lexicon.size }, (_, id) => id).flatMap((id) =>
      lexicon.traitsAt(id) & INFORMAL ? lexicon.at(id) : [],
    ),
    foreign: background.foreign,
  }
}
