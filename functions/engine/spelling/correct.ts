/** How a text is corrected, from top to bottom. Each stage takes what the one before it made, and changes none of it. */
import { apostropheOf } from '../text/casing.ts'
import type { Budget } from './budget.ts'
import { proposeByContext, proposeBySpelling } from './candidates/propose.ts'
import { Context } from './context/context.ts'
import {
  applyCorrections,
  type Corrected,
  type Correction,
  type CorrectOptions,
  DEFAULT_MIN_CONFIDENCE,
  overlap,
} from './correction.ts'
import { chooseEdits, type Edit } from './edits/choose.ts'
import { Draft } from './edits/draft.ts'
import { correctionOf, mergeEdits, revise } from './edits/write.ts'
import type { Site } from './evidence/site.ts'
import { weighCandidates } from './evidence/weigh.ts'
import { isGardenPath } from './guards/garden-path.ts'
import { freezeOtherLanguages } from './guards/other-language.ts'
import { isVerbatim } from './guards/verbatim.ts'
import type { Bias, Ranker } from './ranker/ranker.ts'
import { type Passage, readPassages } from './reading/passage.ts'
import { frozen, type KnownWords } from './reading/words.ts'

/** Doubtful edits are worth a "did you mean" from here up. */
const LOWEST_SUGGESTED = 0.15
/** Nearly every passage settles in two. This only bounds the time. */
const MOST_ROUNDS = 8

/** Finds the owner's words in a draft. It keeps those that it finds, and gives its edits in order. */
export type OwnStage = (draft: Draft) => Correction[]

/** What the texts of one call share. */
export interface Job extends KnownWords {
  readonly ranker: Ranker
  readonly bias?: Bias
  /** Most calls have none. */
  readonly ownStages: readonly OwnStage[]
  readonly options: CorrectOptions
  readonly budget: Budget
}

export function correctText(text: string, job: Job): Corrected {
  const { kinds, minConfidence = DEFAULT_MIN_CONFIDENCE } = job.options
  // The options only sort what was found, so an edit has the same confidence whatever they are.
  const all = (job.ownStages.length > 0 ? correctWithOwnWords(text, job) : correctWords(text, job)).filter(
    ({ kind }) => !kinds || kinds.includes(kind) || kind === 'rewrite',
  )
  const corrections = all.filter(({ confidence }) => confidence >= minConfidence)
  const suggestions = all.filter(({ confidence }) => confidence < minConfidence)
  return { corrected: applyCorrections(text, corrections), corrections, suggestions }
}

const lowestSuggested = ({ options }: Job) => Math.min(LOWEST_SUGGESTED, options.minConfidence ?? 1)

/** The owner's words come first. A typo may hide one of them, so they are looked for again once typos are mended. */
function correctWithOwnWords(text: string, job: Job): Correction[] {
  const draft = new Draft(text)
  let doubtful: Correction[] = []
  let doubtfulWords: Correction[] = []
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const before = draft.text
    draft.beginRound()
    doubtful = job.ownStages.flatMap((stage) => draft.apply(stage(draft)))
    const withOwnWords = draft.text
    if (round > 1 && withOwnWords === before) break
    doubtfulWords = draft.apply(correctWords(withOwnWords, job, draft))
    if (draft.text === before) break
  }
  return draft.corrections(
    [...doubtful, ...doubtfulWords].filter(({ confidence }) => confidence >= lowestSuggested(job)),
  )
}

/** Corrects all that a draft of the text does not keep. */
function correctWords(text: string, job: Job, draft?: Draft): Correction[] {
  let found: string | undefined
  const apostrophe = () => (found ??= apostropheOf(text))
  return readPassages(text, job, job.options.before).flatMap((passage) => {
    const words = draft && passage.words.map((word) => (draft.isKept(word) ? frozen(word) : word))
    const corrections = correctPassage(text, words ? { ...passage, words } : passage, job, apostrophe)
    return draft ? corrections.filter((correction) => !draft.isKept(correction)) : corrections
  })
}

/** An edit changes its neighbours' context, so the passage is read again until a reading changes nothing. */
function correctPassage(text: string, asTyped: Passage, job: Job, apostrophe: () => string): Correction[] {
  const made: Edit[] = []
  let passage = asTyped
  let last: Context | undefined
  for (let round = 1; ; round++) {
    const { context, sites } = findSites(passage, job.budget, last)
    if (sites.length === 0 && made.length === 0) return []
    const verdicts = sites.map((site) => ({ site, ranked: job.ranker.rank(site, job.bias) }))
    const edits = round < MOST_ROUNDS ? chooseEdits(verdicts, DEFAULT_MIN_CONFIDENCE, apostrophe) : []

    if (edits.length === 0) {
      const doubtful = chooseEdits(verdicts, lowestSuggested(job), apostrophe).filter(
        (edit) => !made.some((other) => overlap(edit, other)),
      )
      const corrections = [...mergeEdits(text, passage, made), ...doubtful.map((edit) => correctionOf(text, edit))]
      return corrections.sort((a, b) => a.start - b.start)
    }
    passage = revise(passage, edits, made)
    made.push(...edits)
    last = context
  }
}

/** The words that may be wrong, each with its candidates and the evidence for them. `nearword fit` learns from these too. */
export function findSites(given: Passage, budget: Budget, last?: Context): { context: Context; sites: Site[] } {
  const passage = freezeOtherLanguages(given)
  const { search } = passage.model
  const stepsBefore = search.steps

  const bySpelling = proposeBySpelling(passage)
  const context = new Context(passage, bySpelling, last)
  const candidates = proposeByContext(context, bySpelling)
  const sites = weighCandidates(context, candidates).filter((site) => !isVerbatim(site) && !isGardenPath(site))

  budget.spend('word', passage.words.length)
  budget.spend('networkWord', context.network?.hasRead ? passage.words.length : 0)
  budget.spend('searchStep', search.steps - stepsBefore)
  budget.spend(
    'hypothesis',
    sites.reduce((count, { hypotheses }) => count + 1 + hypotheses.length, 0),
  )
  if (passage.model.orthography) {
    budget.spend('orthographicStep', search.steps - stepsBefore)
    budget.spend('orthographicSite', sites.length)
  }
  return { context, sites }
}
