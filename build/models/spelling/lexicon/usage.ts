/** Counts how words are used: how common they are in the language and in others, and how often they have a capital. */
import { packUsage, UNSEEN_LOG_PROB } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import { packTextTable } from '../../../../functions/engine/structures/fingerprint-table.ts'
import { casingOf } from '../../../../functions/engine/text/casing.ts'
import { withoutAccents } from '../../../../functions/engine/text/letters.ts'
import { tokenize } from '../../../../functions/engine/text/tokenize.ts'
import type { Frequencies } from '../../../sources/frequencies.ts'
import { isHeldOut } from '../../network/held-out.ts'

/** A foreign word rarer than two in a million is not worth its four bytes. */
const LOWEST_FOREIGN_LOG_PROB = Math.log(2e-6)
/** Fewer uses say little about a word's capital. */
const FEWEST_USES = 3
/** A line with more capitals than this is a title or a list. */
const HIGHEST_CAPITAL_SHARE = 0.6

/** Counts the capitals of words inside sentences, in the lines whose writers use capitals at all. */
export class CapitalCounter {
  readonly #counts = new Map<string, { uses: number; capitals: number }>()

  add(line: string) {
    // The ranker is fitted on held-out lines, whose names must be as new to it as a user's will be.
    if (line === line.toLowerCase() || isHeldOut(line)) return
    const tokens = tokenize(line)
    const inside = tokens.filter(({ kind }, at) => kind === 'word' && tokens[at - 1]?.kind === 'word')
    const hasCapital = inside.map(
      ({ start, end, key }) => !line.startsWith(key, start) && casingOf(line.slice(start, end)) !== 'lower',
    )
    if (hasCapital.filter(Boolean).length > HIGHEST_CAPITAL_SHARE * inside.length) return
    inside.forEach(({ key }, at) => {
      const counts = this.#counts.get(key)
      if (counts) {
        counts.uses++
        counts.capitals += Number(hasCapital[at])
      } else this.#counts.set(key, { uses: 1, capitals: Number(hasCapital[at]) })
    })
  }

  shareOf(key: string): number | undefined {
    const counts = this.#counts.get(key)
    return counts && counts.uses >= FEWEST_USES ? counts.capitals / counts.uses : undefined
  }
}

/** How common each word is where it is commonest, for those of `own` and those that reach `lowestLogProb`. */
export function foreignFrequencies(own: Frequencies, others: Frequencies[], lowestLogProb: number): Frequencies {
  const foreign: Frequencies = new Map()
  for (const [word, logProb] of others.flatMap((frequencies) => [...frequencies])) {
    // With its accents, a word is known to be foreign by its letters.
    const key = own.has(word) ? word : withoutAccents(word)
    if (logProb >= lowestLogProb || own.has(key)) foreign.set(key, Math.max(logProb, foreign.get(key) ?? -Infinity))
  }
  return foreign
}

/** Only words of the frequency lists enter the table, so nothing private to the corpus does. */
export function packUsageTable(own: Frequencies, others: Frequencies[], capitals: CapitalCounter): Uint16Array {
  const foreign = foreignFrequencies(own, others, LOWEST_FOREIGN_LOG_PROB)
  const keys = [...new Set([...own.keys(), ...foreign.keys()])]
  return packTextTable(
    keys.map((key) => [
      key,
      packUsage({
        logProb: own.get(key) ?? UNSEEN_LOG_PROB,
        foreignLogProb: foreign.get(key) ?? UNSEEN_LOG_PROB,
        capitalShare: capitals.shareOf(key),
      }),
    ]),
  )
}
