import { isWord } from '../../../functions/engine/text/tokenize.ts'
import { blend } from '../../../functions/engine/vectors/arithmetic.ts'
import type { Entry } from '../../../functions/engine/vectors/partition.ts'
import { faultAt } from '../../sources/text-file.ts'
import type { WordLists } from './lists.ts'
import type { Term } from './vocabulary.ts'

/** If a defined word already has a vector, that is added to the definition's with this weight. */
const EARLIER_WEIGHT = 0.5
/** A new word is taken to be this many times rarer than the rarest word of its definition. */
const RARITY = 2

/** Places each defined word among the words of its meaning, which `known` or an earlier definition must have. */
export function defineTerms(lists: WordLists, known: (word: string) => Entry | undefined): Term[] {
  const defined = new Map<string, Term>()
  const entryOf = (word: string) => defined.get(word) ?? known(word)
  for (const { word, meaning, path, line } of lists.glossary) {
    const entries = meaning.flatMap((other) => entryOf(other) ?? [])
    if (entries.length === 0) throw faultAt(path, line, `the model knows none of the words that define "${word}"`)
    const earlier = entryOf(word)
    const meant = blend(entries.map(({ vector }) => [vector, 1]))
    const vector = earlier
      ? blend([
          [meant, 1],
          [earlier.vector, EARLIER_WEIGHT],
        ])
      : meant
    const rank = Math.min(earlier?.rank ?? Infinity, RARITY * Math.max(...entries.map(({ rank }) => rank)))
    defined.set(word, { word, vector, rank, offered: isWord(word) && !lists.isWithheld(word) })
  }
  return [...defined.values()]
}
