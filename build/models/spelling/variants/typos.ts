/**
 * Which of the words that a base model lacks are typos, and which are a domain's terms. The base's corrector would
 * change many of both. But the word that a typo stands for is in the corpus too: commoner, and in the same places.
 */

import type { Model } from '../../../../functions/engine/model.ts'
import type { Corrector } from '../../../../functions/engine/spelling/corrector.ts'
import { loadCorrector } from '../../../../functions/engine/spelling/load.ts'
import { likeliestStandard, type Respelling } from '../../../../functions/engine/spelling/variants/noisy-channel.ts'
import { EditIndex, packEditIndex } from '../../../../functions/engine/structures/edit-index.ts'
import { power } from '../../../../functions/engine/structures/power.ts'
import { packStringList, StringList } from '../../../../functions/engine/structures/string-table.ts'
import type { Corpus } from '../../../counts/corpus.ts'
import { clamp } from '../../../support/arithmetic.ts'
import { concordance, countPhrases } from './concordance.ts'
import type { Contexts } from './contexts.ts'
import { evidenceOfFit } from './evidence.ts'
import type { Variants } from './learned.ts'

/** The corrector has never seen the domain, so its confidence is clamped, and the corpus can overrule it. */
const CONFIDENCE = { lowest: 0.05, highest: 0.995 }
/** As a rule, a word is at least this many times as common as any one typo of it. */
const RIGHT_PER_TYPO = 2
/** Above 1, so that a word as common as its supposed correction is clearly taken for a term. */
const STEEPNESS = 1.5
/**
 * A misspelling that the base lists stays one, even if nobody in the corpus spells the word rightly. The upper bound
 * is there because a rare term can also be one edit from a common word.
 */
const EVIDENCE_OF_COUNTS = { lowestIfListed: 1, highest: 4 }
/** A small corpus can lack the right spelling by chance. */
const UNSEEN_COUNT = 0.5
/** Most unknown words of up to three letters are abbreviations, and all are one edit from some common word. */
const SHORT_WORD = { letters: 3, odds: 0.1 }
/** In a shorter term, one edit is as likely to make another term. */
const SHORTEST_MISTYPED_TERM = 5
/** Being one edit from a commoner term is weak evidence, so the counts and the contexts must agree. */
const MISTYPED_TERM_CONFIDENCE = 0.2

/** What the corrector makes of a word, over some of the places where it is used. */
function usualCorrection(corrector: Corrector, word: string, lines: string[]): Respelling | undefined {
  const corrections = lines.flatMap((line) => corrector.intended(word, line) ?? [])
  return likeliestStandard(corrections.map(({ word, confidence }) => [word, confidence / lines.length]))
}

/** For each of `unknown` (commonest first), a commoner one that is one edit away, unless the edit may be an ending. */
function mistypedTerms(unknown: string[]): Variants {
  const index = new EditIndex(new StringList(packStringList(unknown)), packEditIndex(unknown))
  const terms: Variants = new Map()
  unknown.forEach((word, place) => {
    let commonest = place
    index.within(word, 1, (id) => {
      const term = unknown[id]
      if (term.length >= SHORTEST_MISTYPED_TERM && term.at(-1) === word.at(-1)) commonest = Math.min(commonest, id)
    })
    if (commonest < place) terms.set(word, { standard: unknown[commonest], confidence: MISTYPED_TERM_CONFIDENCE })
  })
  return terms
}

export async function findTypos(base: Model, corpus: Corpus, contexts: Contexts, kept: Set<string>): Promise<Variants> {
  const corrector = await base.part(loadCorrector)
  const idOf = new Map(corpus.words.map((word, id) => [word, id]))
  const unknown = corpus.words.filter((word) => !corrector.knows(word))
  const terms = mistypedTerms(unknown)
  const suspects = Array.from(concordance(corpus, unknown), ([word, lines]) => ({
    word,
    guesses: [usualCorrection(corrector, word, lines), terms.get(word)].flatMap((guess) => guess ?? []),
  }))
  const countOf = countPhrases(
    corpus,
    suspects.flatMap(({ guesses }) => guesses.map(({ standard }) => standard)),
  )

  function oddsOfTypo(word: number, { standard, confidence }: Respelling): number {
    const trusted = clamp(confidence, CONFIDENCE.lowest, CONFIDENCE.highest)
    const rightPerWrong = ((countOf.get(standard) ?? 0) + UNSEEN_COUNT) / corpus.counts[word]
    const lowest = corrector.isListedMisspelling(corpus.words[word], standard) ? EVIDENCE_OF_COUNTS.lowestIfListed : 0
    const byCounts = clamp(power(rightPerWrong / RIGHT_PER_TYPO, STEEPNESS), lowest, EVIDENCE_OF_COUNTS.highest)
    const source = idOf.get(standard)
    const byFit = source === undefined ? 1 : evidenceOfFit(contexts.fits(source, [word])[0]).variant
    const byLength = corpus.words[word].length <= SHORT_WORD.letters ? SHORT_WORD.odds : 1
    return (trusted / (1 - trusted)) * byCounts * byFit * byLength
  }

  const typos: Variants = new Map()
  for (const { word, guesses } of suspects) {
    const odds = guesses.map((guess) => [guess.standard, oddsOfTypo(idOf.get(word) as number, guess)] as const)
    const likeliest = likeliestStandard(odds)
    if (likeliest && likeliest.confidence > 1 && !kept.has(word)) {
      typos.set(word, { ...likeliest, confidence: likeliest.confidence / (1 + likeliest.confidence) })
    }
  }
  return typos
}
