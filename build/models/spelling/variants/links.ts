/** The words that each word may derive from, with all that can be known of the pair before anything is learned. */
import { editChoices } from '../../../../functions/engine/spelling/variants/choices.ts'
import { spell } from '../../../../functions/engine/spelling/variants/letters.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import type { ChoiceList } from './choice-list.ts'
import type { Contexts } from './contexts.ts'
import { type Estimate, type Evidence, evidenceOfCounts, evidenceOfFit } from './evidence.ts'
import { findSources } from './pairs.ts'

const SOURCES_PER_WORD = 16

export interface Link {
  word: number
  source: number
  /** In a `ChoiceList`. */
  edits: number[]
  /** The edits' probability if none is regular. */
  prior: number
  /** From the two words' neighbours and counts. */
  evidence: Evidence
  /** The probabilities, as of the last round, that the word is the source's variant and that it is its relative. */
  variant: number
  relative: number
}

/** How well each word's places suit its source, and less if the source's places do not suit the word. */
function mutualFits(sources: number[][], contexts: Contexts): Estimate[][] {
  const derived = sources.map((): number[] => [])
  for (const [word, own] of sources.entries()) for (const source of own) derived[source].push(word)
  const inSource = derived.map((words, source) => contexts.fits(source, words).reverse())
  return sources.map((own, word) =>
    contexts.fits(word, own).map((back, at) => {
      const forth = inSource[own[at]].pop() as Estimate
      const value = Math.min(forth.value, (forth.value + back.value) / 2)
      return { value, variance: (forth.variance + back.variance) / 2 }
    }),
  )
}

export function linkWords(corpus: Corpus, vowels: string, contexts: Contexts, editList: ChoiceList): Link[][] {
  const { counts } = corpus
  const spellings = corpus.words.map(spell)
  const spelt = findSources(corpus, vowels).map((sources, word) =>
    sources
      .map((source) => {
        const choices = editChoices(spellings[source], spellings[word])
        return { source, choices, prior: choices.reduce((product, { prior }) => product * prior, 1) }
      })
      .sort((a, b) => b.prior * counts[b.source] - a.prior * counts[a.source])
      .slice(0, SOURCES_PER_WORD)
      .map(({ source, choices, prior }) => ({ word, source, prior, edits: editList.idsOf(choices) })),
  )
  const sources = spelt.map((links) => links.map(({ source }) => source))
  const fits = mutualFits(sources, contexts)
  return spelt.map((links, word) =>
    links.map((link, at) => {
      const byFit = evidenceOfFit(fits[word][at])
      const byCounts = evidenceOfCounts(counts[word], counts[link.source], counts[counts.length - 1])
      const evidence = { variant: byFit.variant * byCounts, relative: byFit.relative * byCounts }
      return { ...link, evidence, variant: 0, relative: 0 }
    }),
  )
}
