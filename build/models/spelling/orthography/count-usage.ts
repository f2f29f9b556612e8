/** Joins a frequency list with what a text shows: the words that the list lacks, capitals and hyphens. */
import { UNSEEN_LOG_PROB, type Usage } from '../../../../functions/engine/spelling/lexicon/usage.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { CorpusSettings } from '../../../recipes/sections/corpus.ts'
import { readDocuments } from '../../../sources/corpus/documents.ts'
import type { Frequencies } from '../../../sources/frequencies.ts'
import { STANDARD_INPUT } from '../../../sources/text-file.ts'
import type { WordUsage } from '../../../sources/word-usage.ts'
import { isHeldOut } from '../../network/held-out.ts'
import { CapitalCounter, foreignFrequencies } from '../lexicon/usage.ts'
import { HyphenCounter } from './hyphens.ts'

/** Hunspell judges this many words in well under a minute, and their table takes about a megabyte. */
export const DEFAULT_MAX_WORDS = 250_000
/** A list comes from far more text than the corpus has. */
const CORPUS_SHARE = 0.15
/**
 * A list may cut words otherwise, and count an elision as a word. So no word is taken to be more than `times` as common
 * as the corpus makes it with `extraUses` more.
 */
const CEILING = { times: 20, extraUses: 3 }
/** A foreign word that the list lacks is kept if it is at least this common in its own language. */
const LOWEST_FOREIGN_LOG_PROB = Math.log(2e-5)
/** A word that is this much rarer elsewhere is simply the language's own. */
const FOREIGN_MARGIN = 1

export interface UsageInputs {
  own: Frequencies
  others: Frequencies[]
  corpus: Pick<Corpus, 'words' | 'counts' | 'tokens'>
  /** The corpus's files, which are read again. */
  settings: CorpusSettings
  maxWords: number
}

function blend(own: Frequencies, { words, counts, tokens }: UsageInputs['corpus']): Frequencies {
  if (tokens === 0) return own
  const uses = new Map(words.map((word, id) => [word, counts[id]]))
  const blended: Frequencies = new Map()
  for (const word of new Set([...own.keys(), ...words])) {
    const count = uses.get(word) ?? 0
    // Where the list could not have had the word, its silence says nothing.
    const listed = own.get(word) ?? (own.size === 0 || word.includes("'") ? Math.log(count / tokens) : -Infinity)
    const ceiling = (CEILING.times * (count + CEILING.extraUses)) / tokens
    const probability = (1 - CORPUS_SHARE) * Math.min(Math.exp(listed), ceiling) + (CORPUS_SHARE * count) / tokens
    blended.set(word, Math.log(probability))
  }
  return blended
}

export async function countWordUsage({ own, others, corpus, settings, maxWords }: UsageInputs): Promise<WordUsage> {
  const [capitals, hyphens] = [new CapitalCounter(), new HyphenCounter(settings.minCount)]
  // Standard input cannot be read again.
  const files = settings.files.filter((file) => file !== STANDARD_INPUT)
  const read = (add: (text: string, author?: string) => void) =>
    readDocuments(files, settings, { add: (text, author) => isHeldOut(text) || add(text, author) })
  await read((text) => {
    capitals.add(text)
    hyphens.findPairs(text)
  })
  await read((text, author) => hyphens.countUses(text, author))

  const kept = new Map([...blend(own, corpus)].sort(([, a], [, b]) => b - a).slice(0, maxWords))
  const foreign = foreignFrequencies(kept, others, LOWEST_FOREIGN_LOG_PROB)
  const words = new Map<string, Usage>()
  for (const word of new Set([...kept.keys(), ...foreign.keys()])) {
    const [logProb, elsewhere] = [kept, foreign].map((frequencies) => frequencies.get(word) ?? UNSEEN_LOG_PROB)
    const foreignLogProb = elsewhere > logProb - FOREIGN_MARGIN ? elsewhere : UNSEEN_LOG_PROB
    words.set(word, { logProb, foreignLogProb, capitalShare: capitals.shareOf(word) })
  }
  return { words, hyphens: hyphens.logOdds() }
}
