import { type DetectorTables, STEPS_PER_NAT } from '../../../functions/engine/language/format.ts'
import { trainNgramCosts } from './letters.ts'
import { addTypos, withBareForms } from './typed-words.ts'
import { type Language, packWords } from './words.ts'

/** With 32 languages, these make a file of 1 MB. */
const SIZES = { words: 125_000, rows: 5000, examples: 5_000_000 }

/** Each language's words come commonest first. */
export function trainDetector(
  written: Record<string, Language>,
  sizes = SIZES,
): Omit<DetectorTables, 'command' | 'sources'> {
  const languages = Object.values(written).map(({ shares, prior }) => ({ shares: withBareForms(shares), prior }))
  const ngramCosts = trainNgramCosts(
    languages.map(({ shares }) => shares),
    sizes.examples,
  )
  for (const { shares } of languages) addTypos(shares)
  const highest = Math.max(...languages.map(({ prior }) => prior))
  return {
    languages: Object.keys(written),
    priors: Uint8Array.from(languages, ({ prior }) => Math.round(STEPS_PER_NAT * Math.log(highest / prior))),
    ngramCosts,
    ...packWords(languages, ngramCosts, sizes),
  }
}
